engine_sources += files('rind-segmenter.c')
