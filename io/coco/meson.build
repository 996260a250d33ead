io_sources += files(
  'rind-coco-entry.c',
  'rind-coco-fields.c',
  'rind-coco-file.c',
  'rind-coco-parts.c',
  'rind-coco-photos.c',
  'rind-coco-read.c',
  'rind-coco-write.c',
  'rind-rle.c',
)
