tests += {'segmenter': files('test-segmenter.c')}
