programs += sample_photos

tests += {
  'folder': files('test-folder.c'),
  'pyramid': files('test-pyramid.c') + test_images,
  'photo-cache': files('test-photo-cache.c') + test_images,
  'sample': files('test-sample.c'),
}
