tests += {'drawing': files('test-drawing.c')}
