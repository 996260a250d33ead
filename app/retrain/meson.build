app_sources += files('rind-curve-plot.c', 'rind-model-library.c', 'rind-retrain.c', 'rind-train-plan.c',
  'rind-train-preview.c')
