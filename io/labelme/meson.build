io_sources += files(
  'rind-labelme-dataset.c',
  'rind-labelme-members.c',
  'rind-labelme-own.c',
  'rind-labelme-paths.c',
  'rind-labelme-read.c',
  'rind-labelme-record.c',
  'rind-labelme-shape.c',
  'rind-labelme-write.c',
)
