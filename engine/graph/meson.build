# A library of its own, because the back ends' modules need it too.
graph_library = static_library('graph',
  'rind-arena.c',
  'rind-fusion.c',
  'rind-graph.c',
  'rind-model.c',
  'rind-ops.c',
  'rind-plan.c',
  include_directories: root,
  dependencies: base_deps,
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=3'],
)
