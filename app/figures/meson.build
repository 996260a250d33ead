app_sources += files(
  'rind-charts.c',
  'rind-crop.c',
  'rind-difference.c',
  'rind-pixels.c',
  'rind-plot-frame.c',
  'rind-plot-paint.c',
  'rind-plot.c',
  'rind-sheet.c',
  'rind-text.c',
)
