ui_sources += files('rind-extract-dialog.c', 'rind-stage-view.c')
ui_sources += gnome.compile_resources('extract-resources', '../../resources/extract/extract.gresource.xml',
  source_dir: '../../resources/extract',
  c_name: 'rind_extract',
)
