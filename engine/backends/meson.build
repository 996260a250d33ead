engine_sources += files('rind-runtime.c')

# Each becomes a module that is loaded at run time.
backends = {
  'reference': {
    'sources': files('reference/rind-reference.c', 'rind-host-memory.c'),
    'dependencies': [],
  },
  'cpu': {
    'sources': files(
      'cpu/rind-cpu-conv.c',
      'cpu/rind-cpu-filters.c',
      'cpu/rind-cpu-rows.c',
      'cpu/rind-cpu-winograd.c',
      'cpu/rind-cpu.c',
      'cpu/rind-onednn.c',
      'cpu/rind-winograd-tiles.c',
      'rind-host-memory.c',
    ),
    'dependencies': [cc.find_library('dnnl', has_headers: 'dnnl.h')],
    # Lets the compiler vectorise sums and maxima.
    'c_args': ['-O3', '-ffast-math'],
  },
}

subdir('cuda')
