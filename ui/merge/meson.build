ui_sources += files('rind-merge-dialog.c')
ui_sources += gnome.compile_resources('merge-resources', '../../resources/merge/merge.gresource.xml',
  source_dir: '../../resources/merge',
  c_name: 'rind_merge',
)
