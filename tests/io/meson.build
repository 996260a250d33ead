tests += {'files': files('test-files.c')}
