engine_sources += files(
  'rind-colour-jitter.c',
  'rind-feeder.c',
  'rind-mosaic.c',
  'rind-occluders.c',
  'rind-photo-pool.c',
  'rind-single-ring.c',
  'rind-specimen.c',
  'rind-tile.c',
)
