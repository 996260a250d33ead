app_sources += files(
  'rind-clicks.c',
  'rind-editor.c',
  'rind-figure.c',
  'rind-hint.c',
  'rind-revision.c',
  'rind-scene.c',
  'rind-selection.c',
  'rind-shape-edits.c',
  'rind-stroke-edits.c',
  'rind-stroke.c',
)
