scripts += {'coco': files('test_coco.py')}
