io_sources += files('rind-model-file.c', 'rind-safetensors.c')
io_deps += [dependency('libcjson'), dependency('libxxhash')]
