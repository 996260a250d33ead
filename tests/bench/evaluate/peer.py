"""Times one COCO library from files to the figures for masks and boxes: peer.py NAME TRUTH RESULTS."""

import contextlib
import importlib
import io
import json
import sys
import time

CLASSES = {
    "pycocotools": ("pycocotools.coco.COCO", "pycocotools.cocoeval.COCOeval"),
    "faster-coco-eval": ("faster_coco_eval.COCO", "faster_coco_eval.COCOeval_faster"),
    "hotcoco": ("hotcoco.COCO", "hotcoco.COCOeval"),
}

name, truth_path, results_path = sys.argv[1:]
dataset_class, evaluation_class = (
    getattr(importlib.import_module(module), member)
    for module, member in (path.rsplit(".", 1) for path in CLASSES[name])
)
figures = {}
start, cpu_start = time.perf_counter(), time.process_time()
with contextlib.redirect_stdout(io.StringIO()):
    truth = dataset_class(truth_path)
    results = truth.loadRes(results_path)
    for kind in ("segm", "bbox"):
        evaluation = evaluation_class(truth, results, kind)
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()
        figures[kind] = 100 * float(evaluation.stats[0])
print(json.dumps({"wall": time.perf_counter() - start, "cpu": time.process_time() - cpu_start, **figures}))
