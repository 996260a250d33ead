app_sources += files('rind-feedback.c', 'rind-outline.c', 'rind-palette.c', 'rind-view.c')
app_deps += dependency('pangocairo')
