#!/usr/bin/env python3
"""Times `rind-cli extract` beside an OpenCV and pycocotools script, and measures how true their outlines are.

The id maps are painted from the training labels of ../shared/photos. RIND_PEERS_PYTHON names a Python with OpenCV,
Pillow and pycocotools.
"""

import argparse
import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools import mask as coco_mask

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "support"))
from rind_test import BUILD, shared

Json = dict[str, Any]


def to_runs(segmentation: list[list[float]] | Json, height: int, width: int) -> Json:
    if isinstance(segmentation, list):
        return coco_mask.merge(coco_mask.frPyObjects(segmentation, height, width))
    is_compressed = isinstance(segmentation["counts"], str)
    return segmentation if is_compressed else coco_mask.frPyObjects(segmentation, height, width)


def labelled_photos(labels: Path) -> Iterator[tuple[Path, Json, list[Json]]]:
    coco = json.loads(labels.read_text())
    outlines = defaultdict(list)
    for fruit in coco["annotations"]:
        if fruit["segmentation"]:
            outlines[fruit["image_id"]].append(fruit["segmentation"])
    for image in coco["images"]:
        yield labels.parent / "images" / Path(image["file_name"]).name, image, outlines[image["id"]]


def make_dataset(folder: Path, n_photos: int, scale: int) -> None:
    """Takes the sets of fruit in turn, so that a small trial has all kinds too."""
    sets = [path for path in sorted(shared("photos").glob("*/train.json")) if path.parent.name != "objects"]
    mixed = filter(None, itertools.chain(*itertools.zip_longest(*map(labelled_photos, sets))))
    (folder / "images").mkdir()
    (folder / "masks").mkdir()
    for number, (photo, image, outlines) in enumerate(itertools.islice(itertools.cycle(mixed), n_photos)):
        width, height = image["width"] * scale, image["height"] * scale
        ids = np.zeros((height, width), np.uint8, order="F")
        for value, rings in enumerate(outlines[:255], 1):
            scaled = [[scale * coordinate for coordinate in ring] for ring in rings]
            ids[coco_mask.decode(to_runs(scaled, height, width)).view(bool)] = value
        Image.fromarray(ids).save(folder / f"masks/{number:05}.png")
        if scale == 1:
            (folder / f"images/{number:05}.jpg").symlink_to(photo)
        else:
            Image.open(photo).resize((width, height)).save(folder / f"images/{number:05}.jpg")


def measure(command: list[str | Path], n_runs: int) -> tuple[float, float]:
    """The least wall time and the least CPU time, in seconds."""
    times = []
    for _ in range(n_runs):
        start, cpu_before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True)
        times.append((time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before))
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def judge(path: Path, truth: list[Json]) -> tuple[float, float, float]:
    """Of the single-piece fruit: mean IoU with the mask, mean area as a share of the mask's, and mean vertices."""
    rows = []
    for fruit, true in zip(json.loads(path.read_text())["annotations"], truth, strict=True):
        if true["is_single"]:
            filled = to_runs(fruit["segmentation"] or [[0] * 6], *true["mask"]["size"])
            iou = coco_mask.iou([filled], [true["mask"]], [0])[0, 0]
            rows.append((iou, coco_mask.area(filled) / true["area"], sum(map(len, fruit["segmentation"])) / 2))
    return tuple(np.mean(rows, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=1000)
    parser.add_argument("--scale", type=int, default=1, help="enlarges the photos and their masks")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    n_cores = len(os.sched_getaffinity(0))

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_dataset(folder, options.photos, options.scale)
        masks, images = folder / "masks", folder / "images"
        rind = [BUILD / "rind-cli", "extract", masks, "--images", images, "--quiet", "--replace", "--output"]
        peer = [os.environ["RIND_PEERS_PYTHON"], Path(__file__).with_name("opencv_extract.py"), masks, images]
        contenders = {
            f"OpenCV and pycocotools, {n_cores} processes": (peer, [str(n_cores)]),
            "OpenCV and pycocotools, 1 process": (peer, ["1"]),
            "Rind, exact": (rind, []),
            "Rind, tolerance 1": (rind, ["--tolerance", "1"]),
            "Rind, 128 vertices": (rind, ["--outline", "128"]),
        }
        outputs = {name: folder / f"{i}.json" for i, name in enumerate(contenders)}
        times = {name: measure([*a, outputs[name], *b], options.runs) for name, (a, b) in contenders.items()}

        # The pixels are those that pycocotools encoded for the script.
        truth = json.loads((folder / "0.json").read_text())["annotations"]
        for true, exact in zip(truth, json.loads(outputs["Rind, exact"].read_text())["annotations"], strict=True):
            true["is_single"] = len(exact["segmentation"]) == 1
        best_peer = min(wall for name, (wall, _) in times.items() if not name.startswith("Rind"))

        print(f"{options.photos} photos, {len(truth)} fruit, {sum(true['is_single'] for true in truth)} in one piece\n")
        print("| | Wall, s | CPU, s | Speed against the faster script | Mean IoU | Area kept | Vertices |")
        print("| --- | --- | --- | --- | --- | --- | --- |")
        for name, (wall, cpu) in times.items():
            iou, area, vertices = judge(outputs[name], truth)
            speed = f"{wall:.2f} | {cpu:.2f} | {best_peer / wall:.1f}x"
            print(f"| {name} | {speed} | {iou:.4f} | {area:.2%} | {vertices:.0f} |")


if __name__ == "__main__":
    main()
