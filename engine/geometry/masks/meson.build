engine_sources += files(
  'rind-mask-fill.c',
  'rind-mask-outline.c',
  'rind-mask-pixels.c',
  'rind-mask-scanner.c',
  'rind-mask-trace.c',
  'rind-mask.c',
  'rind-simplify.c',
  'rind-spans.c',
)
