ui_sources += files(
  'rind-table-view.c',
)
ui_sources += gnome.compile_resources('inspector-resources', '../../resources/inspector/inspector.gresource.xml',
  source_dir: '../../resources/inspector',
  c_name: 'rind_inspector',
)
