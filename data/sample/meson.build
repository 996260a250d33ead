sample_renderer = executable('render-sample', 'rind-sample-paint.c', 'rind-sample-render.c',
  include_directories: root,
  dependencies: [base_deps, dependency('cairo')],
)

sample_photos = custom_target('sample',
  output: ['1-red-apples.png', '2-green-apples.png', '3-tomatoes.png'],
  command: [sample_renderer, '@OUTDIR@'],
  install: true,
  install_dir: data_dir / 'sample',
)
