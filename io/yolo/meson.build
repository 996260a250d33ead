io_sources += files(
  'rind-lines.c',
  'rind-yolo-config.c',
  'rind-yolo-files.c',
  'rind-yolo-labels.c',
  'rind-yolo-layout.c',
  'rind-yolo.c',
)
io_deps += dependency('yaml-0.1')
