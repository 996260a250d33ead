io_sources += files('rind-dataset.c')
