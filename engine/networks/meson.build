engine_sources += files(
  'rind-centres.c',
  'rind-dla.c',
  'rind-green-fruit.c',
  'rind-layers.c',
  'rind-network.c',
  'rind-pab-fpn.c',
  'rind-snake.c',
  'rind-strawsnake.c',
  'rind-yolo.c',
)
