tests += {
  'booleans': files('test-booleans.c'),
  'curves': files('test-curves.c'),
}
