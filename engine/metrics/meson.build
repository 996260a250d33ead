engine_sources += files ('rind-band.c', 'rind-boundary.c', 'rind-ellipse.c', 'rind-failures.c', 'rind-fruit.c',
                         'rind-groups.c', 'rind-judgement.c', 'rind-light.c', 'rind-occlusion.c', 'rind-ranking.c',
                         'rind-scoreboard.c', 'rind-whole.c', )
