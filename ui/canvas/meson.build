ui_sources += files(
  'rind-canvas-actions.c',
  'rind-canvas-input.c',
  'rind-canvas.c',
  'rind-picture.c',
  'rind-tile-cache.c',
)
ui_sources += gnome.compile_resources('rind-canvas-resources', '../../resources/canvas/canvas.gresource.xml',
  source_dir: '../../resources/canvas',
  c_name: 'rind_canvas',
)
