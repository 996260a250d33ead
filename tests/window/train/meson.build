# Alone, because training gives way to every other process.
test('window-train', find_program('test_train.py'),
  env: {'RIND_BUILD': meson.project_build_root(), 'PYTHONPATH': meson.project_source_root() / 'tests/support'},
  protocol: 'tap',
  depends: programs,
  is_parallel: false,
  timeout: 900,
)
