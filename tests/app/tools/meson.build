tests += {
  'gestures': files('desk.c', 'test-gestures.c'),
  'selection': files('desk.c', 'test-selection.c'),
}
