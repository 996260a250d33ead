scripts += {
  'window-lenses': files('test_lenses.py'),
  'window-overview': files('test_overview.py'),
}
