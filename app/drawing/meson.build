app_sources += files('rind-feedback.c', 'rind-outline.c', 'rind-palette.c', 'rind-viewport.c')
app_deps += dependency('pangocairo')
