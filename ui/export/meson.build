ui_sources += files('rind-export-dialog.c')
ui_sources += gnome.compile_resources('export-resources', '../../resources/export/export.gresource.xml',
  source_dir: '../../resources/export',
  c_name: 'rind_export',
)
