nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
cuda = dependency('cuda', version: '>= 12', modules: ['cudart', 'cublas', 'cudnn'], required: get_option('cuda'))

if nvcc.found() and cuda.found()
  # Meson's own CUDA support misses changes in headers. Newer GPUs compile the PTX when they first load it.
  cuda_rows = custom_target('cuda-rows',
    input: 'rind-cuda-rows.cu',
    output: 'rind-cuda-rows.o',
    depfile: 'rind-cuda-rows.d',
    command: [
      nvcc, '-c', '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@', '-I', meson.project_source_root(),
      '-O2', '-std=c++17', '--Werror=all-warnings', '-Xcompiler=-fPIC',
      '-gencode=arch=compute_75,code=sm_75',
      '-gencode=arch=compute_80,code=sm_80',
      '-gencode=arch=compute_90,code=[sm_90,compute_90]',
    ],
  )
  backends += {
    'cuda': {
      'sources': [files('rind-cuda-conv.c', 'rind-cuda-replay.c', 'rind-cuda.c', 'rind-cudnn.c'), cuda_rows],
      'dependencies': [cuda.as_system(), cc.find_library('stdc++')],
    },
  }
endif
