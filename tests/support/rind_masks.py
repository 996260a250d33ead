"""Writes masks and photos for tests, and reads extracted fruit back through pycocotools."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pycocotools import mask as coco_mask
from rind_test import cli

Pixels = NDArray[np.generic]


def save(path: Path, pixels: Pixels | Image.Image, **options: object) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(path, **options)
    return path


def save_photo(path: Path, like: Pixels) -> Path:
    return save(path, Image.new("RGB", like.shape[1::-1], "green"))


def three_fruit() -> NDArray[np.uint8]:
    """An id map: 1 and 2 touch, 2 has a hole, and 3 is in two pieces, one of them a corner pixel."""
    ids = np.zeros((60, 90), np.uint8)
    ids[10:40, 10:30] = 1
    ids[20:50, 30:60] = 2
    ids[30:36, 40:48] = 0
    ids[5:25, 70:85] = 3
    ids[-1, -1] = 3
    return ids


def split_ids(ids: Pixels) -> list[Pixels]:
    return [ids == value for value in np.unique(ids) if value != 0]


def fill(segmentation: object, height: int, width: int) -> Pixels:
    """The pixels of COCO polygons or of compressed RLE."""
    if isinstance(segmentation, list):
        segmentation = coco_mask.merge(coco_mask.frPyObjects(segmentation, height, width))
    return coco_mask.decode(segmentation).astype(bool)


def read_fruit(path: Path) -> dict[str, list[Pixels]]:
    """The fruit of each photo of a COCO file."""
    coco = json.loads(path.read_text())
    return {
        image["file_name"]: [
            fill(fruit["segmentation"], image["height"], image["width"])
            for fruit in coco["annotations"]
            if fruit["image_id"] == image["id"]
        ]
        for image in coco["images"]
    }


def extract(scratch: Path, *arguments: str | Path, status: int = 0) -> tuple[dict[str, list[Pixels]], str]:
    """The fruit that `rind-cli extract` finds, and what it says."""
    output = scratch / "extracted.json"
    output.unlink(missing_ok=True)
    run = cli("extract", *arguments, "--output", output, status=status)
    return read_fruit(output) if output.exists() else {}, run.stderr


def assert_same_fruit(actual: list[Pixels], expected: list[Pixels]) -> None:
    assert sorted(fruit.tobytes() for fruit in actual) == sorted(fruit.tobytes() for fruit in expected), (
        f"areas {[int(fruit.sum()) for fruit in actual]}, not {[int(fruit.sum()) for fruit in expected]}"
    )
