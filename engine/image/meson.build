engine_sources += files('rind-image.c', 'rind-image-resize.c')
