io_sources += files('rind-annotation-photo.c', 'rind-annotation.c', 'rind-proposals.c', 'rind-shape.c', 'rind-summary.c')
