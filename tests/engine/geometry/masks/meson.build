tests += {'mask': files('test-mask.c'), 'mask-outline': files('test-mask-outline.c')}
