#!/usr/bin/env python3
"""LabelMe, pycocotools and Ultralytics read the exports, and see the masks that went in."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter
from pycocotools import mask as coco_mask
from rind_datasets import blob, coco, list_fruit, make_photo, write
from rind_test import Skip, cli, main

SIZE = (320, 240)
LOADER = Path(__file__).with_name("load_export.py")


def make_source(scratch: Path) -> tuple[Path, dict[str, np.ndarray]]:
    """Six photos, one of them turned by EXIF, each with a plain fruit, one in two pieces, one with a hole and one on
    the border. Also returns each fruit's pixels, by STEM/LABEL."""
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    labels = ["plain", "pieces", "hollow", "草莓"]
    dataset = coco() | {"images": [], "annotations": []}
    dataset["categories"] = [{"id": 3 * i + 2, "name": label} for i, label in enumerate(labels)]
    for i in range(6):
        make_photo(scratch / f"photo {i}.jpg", SIZE[::-1] if i == 0 else SIZE, orientation=8 if i == 0 else 1)
        dataset["images"].append({"id": i, "file_name": f"photo {i}.jpg", "width": SIZE[0], "height": SIZE[1]})
        ring = np.abs(np.hypot(x - 90 - i, y - 170) - 35) < 15
        runs = coco_mask.encode(np.asfortranarray(ring, dtype=np.uint8))
        segmentations = [
            [np.ravel(blob(60 + 3 * i, 60, 45, 128)).tolist()],
            [np.ravel(blob(centre, 50 + i, 30)).tolist() for centre in (180, 260)],
            {"size": runs["size"], "counts": runs["counts"].decode()},
            [np.ravel(blob(310, 200 - i, 60)).tolist()],
        ]
        for category, segmentation in zip(dataset["categories"], segmentations, strict=True):
            dataset["annotations"].append({"image_id": i, "category_id": category["id"], "segmentation": segmentation})
    pixels = {f"{Path(fruit['image']).stem}/{fruit['label']}": fruit["pixels"] for fruit in list_fruit(dataset)}
    return write(scratch / "set.json", dataset), pixels


def check(scratch: Path, to: str, python: str, margin_px: int) -> None:
    """LabelMe and Ultralytics also paint an outline and its bridges, so their masks may differ within MARGIN_PX."""
    source, expected = make_source(scratch)
    cli("convert", source, "--to", to, "--output", scratch / "made", "--split", "7:3")
    moved = (scratch / "made").rename(scratch / "moved")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "YOLO_OFFLINE": "true", "YOLO_CONFIG_DIR": str(scratch)}
    subprocess.run([python, LOADER, to, moved, scratch / "seen.npz"], env=environment, stdout=sys.stderr, check=True)
    seen = np.load(scratch / "seen.npz")
    assert sorted(seen) == sorted(expected)
    for name, pixels in expected.items():
        differing = Image.fromarray((seen[name] != pixels).astype(np.uint8))
        thick = differing.filter(ImageFilter.MinFilter(2 * margin_px + 1)) if margin_px else differing
        assert thick.getbbox() is None, name


def python_named_by(variable: str) -> str:
    if variable not in os.environ:
        raise Skip(f"{variable} is not set")
    return os.environ[variable]


def pycocotools_reads_coco(scratch: Path) -> None:
    check(scratch, "coco", sys.executable, 0)


def debians_labelme_reads_labelme(scratch: Path) -> None:
    check(scratch, "labelme", "/usr/bin/python3", 1)


def the_newest_labelme_reads_labelme(scratch: Path) -> None:
    check(scratch, "labelme", python_named_by("RIND_LABELME_PYTHON"), 1)


def ultralytics_reads_yolo(scratch: Path) -> None:
    check(scratch, "yolo", python_named_by("RIND_PEERS_PYTHON"), 1)


main(pycocotools_reads_coco, debians_labelme_reads_labelme, the_newest_labelme_reads_labelme, ultralytics_reads_yolo)
