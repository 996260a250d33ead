app_sources += files('rind-extract-stages.c', 'rind-extract.c')
app_deps += dependency('cairo')
