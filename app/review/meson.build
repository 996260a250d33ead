app_sources += files('rind-review.c')
