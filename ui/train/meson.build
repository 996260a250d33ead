ui_sources += files('rind-curve-view.c', 'rind-train-button.c', 'rind-train-dialog.c', 'rind-train-form.c',
  'rind-train-outcome.c')
ui_sources += gnome.compile_resources('train-resources', '../../resources/train/train.gresource.xml',
  source_dir: '../../resources/train',
  c_name: 'rind_train',
)
