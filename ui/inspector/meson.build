ui_sources += files(
  'rind-case-tile.c',
  'rind-contender-chooser.c',
  'rind-gallery.c',
  'rind-inspect-page.c',
  'rind-occlusion-panel.c',
  'rind-overview.c',
  'rind-plot-view.c',
  'rind-probe-panel.c',
  'rind-save-as.c',
  'rind-summary-view.c',
  'rind-table-view.c',
  'rind-tables-view.c',
)
ui_sources += gnome.compile_resources('inspector-resources', '../../resources/inspector/inspector.gresource.xml',
  source_dir: '../../resources/inspector',
  c_name: 'rind_inspector',
)
