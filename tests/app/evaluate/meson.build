tests += {'evaluation': files('test-evaluation.c')}
scripts += {
  'coco-figures': files('test_coco_figures.py'),
  'evaluate': files('test_evaluate.py'),
}
