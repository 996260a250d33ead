staging = files('staging.c')
tests += {
  'boundary': [files('test-boundary.c'), staging],
  'failures': [files('test-failures.c'), staging],
  'occlusion': [files('test-occlusion.c'), staging],
  'whole': files('test-whole.c'),
}
