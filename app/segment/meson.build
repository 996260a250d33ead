app_sources += files('rind-pipeline.c', 'rind-segment.c', 'rind-segment-plan.c')
