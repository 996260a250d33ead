test_images = files('../../support/rind-test-images.c')

tests += {'image': files('test-image.c') + test_images}
