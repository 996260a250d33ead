engine_sources = files('rind-paths.c')
engine_deps = [base_deps, dependency('gmodule-no-export-2.0')]

subdir('geometry')
subdir('image')
subdir('graph')
subdir('backends')
subdir('networks')
subdir('inference')
subdir('metrics')
subdir('training')

engine_dep = declare_dependency(
  link_with: [
    static_library('engine', engine_sources, include_directories: root, dependencies: engine_deps),
    graph_library,
  ],
  include_directories: root,
  dependencies: engine_deps,
)
