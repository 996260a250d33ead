ui_sources += files('rind-application.c')
