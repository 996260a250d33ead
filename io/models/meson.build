io_sources += files(
  'rind-ablation.c',
  'rind-checkpoint.c',
  'rind-model-file.c',
  'rind-model-history.c',
  'rind-safetensors.c',
)
io_deps += [dependency('libcjson'), dependency('libxxhash')]
