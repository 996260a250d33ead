scripts += {
  'canvas-tools': files('test_tools.py'),
  'canvas-view': files('test_view.py'),
}
