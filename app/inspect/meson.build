app_sources += files(
  'rind-findings.c',
  'rind-insight.c',
  'rind-inspection.c',
  'rind-legend.c',
  'rind-occlusion-edits.c',
  'rind-overlay.c',
  'rind-study.c',
  'rind-whole-tool.c',
)
