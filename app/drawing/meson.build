app_sources += files('rind-palette.c')
