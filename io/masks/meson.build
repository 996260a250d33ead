io_sources += files('rind-mask-picture.c', 'rind-mask-png.c')
io_deps += [dependency('libpng'), dependency('zlib')]
