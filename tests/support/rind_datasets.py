"""Makes small datasets for the tests, and reads what Rind wrote with pycocotools."""

import json
import math
import random
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools import mask as coco_mask
from rind_test import cli

Json = dict[str, Any]
Points = list[list[float]]

SQUARE = [10, 10, 30, 10, 30, 30, 10, 30]  # 400 pixels


def write(path: Path, content: str | Json | list[Json]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def read(path: Path) -> Json:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def make_photo(path: Path, size: tuple[int, int] = (80, 60), orientation: int = 1, taken: str | None = None) -> Path:
    """A picture that depends on PATH's last two parts. SIZE is as stored, before EXIF's turn."""
    pixels = random.Random("/".join(path.parts[-2:])).randbytes(8 * 6 * 3)
    exif = Image.Exif()
    exif[0x0112] = orientation
    if taken:
        exif[0x8769] = {0x9003: taken}
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGB", (8, 6), pixels).resize(size, Image.Resampling.BILINEAR).save(path, exif=exif)
    return path


def blob(x: float, y: float, radius: float, n_points: int = 24) -> Points:
    angles = [2 * math.pi * i / n_points for i in range(n_points)]
    return [[round(x + radius * math.cos(a), 2), round(y + 0.8 * radius * math.sin(a), 2)] for a in angles]


def shape(points: Points, label: str = "apple", **keys: object) -> Json:
    return {"label": label, "points": points, "group_id": None, "shape_type": "polygon", "flags": {}, **keys}


def make_labelme(photo: Path, shapes: list[Json], size: tuple[int, int] = (80, 60), **keys: object) -> Path:
    """Labels PHOTO, and makes it if it is not there."""
    if not photo.exists():
        make_photo(photo, size)
    top = {"version": "5.5.0", "flags": {}, "shapes": shapes, "imagePath": photo.name, "imageData": None}
    return write(photo.with_suffix(".json"), top | {"imageWidth": size[0], "imageHeight": size[1]} | keys)


def coco(name: str = "a.jpg", **keys: object) -> Json:
    """A set of one 80 by 60 photo with one square apple, whose annotation gets KEYS."""
    return {
        "images": [{"id": 1, "file_name": name, "width": 80, "height": 60}],
        "annotations": [{"id": 7, "image_id": 1, "category_id": 1, "segmentation": [SQUARE]} | keys],
        "categories": [{"id": 1, "name": "apple"}],
    }


def fill(segmentation: Json | list[list[float]], width: int, height: int) -> np.ndarray:
    if isinstance(segmentation, list):
        segmentation = coco_mask.merge(coco_mask.frPyObjects(segmentation, height, width))
    elif isinstance(segmentation["counts"], list):
        segmentation = coco_mask.frPyObjects(segmentation, height, width)
    return np.asarray(coco_mask.decode(segmentation), dtype=bool)


def list_fruit(dataset: Json) -> list[Json]:
    """Each annotation, with its photo's name and size, its label and its pixels."""
    images = {image["id"]: image for image in dataset["images"]}
    labels = {category["id"]: category["name"] for category in dataset["categories"]}
    fruit = []
    for annotation in dataset["annotations"]:
        image = images[annotation["image_id"]]
        pixels = fill(annotation["segmentation"], image["width"], image["height"])
        photo = {"image": Path(image["file_name"]).name, "width": image["width"], "height": image["height"]}
        fruit.append(annotation | photo | {"label": labels[annotation["category_id"]], "pixels": pixels})
    return fruit


def to_coco(source: Path, scratch: Path, *options: str | Path) -> Json:
    output = scratch / "read" / "set.json"
    output.unlink(missing_ok=True)
    cli("convert", source, "--to", "coco", "--output", output, *options)
    return read(output)


def refusal(source: Path, scratch: Path, *options: str | Path) -> str:
    """The messages of a conversion that must fail and write nothing."""
    before = snapshot(scratch)
    messages = cli("convert", source, "--to", "coco", "--output", scratch / "refused.json", *options, status=1).stderr
    assert snapshot(scratch) == before
    return messages


def snapshot(folder: Path) -> dict[str, bytes | None]:
    return {str(p.relative_to(folder)): p.read_bytes() if p.is_file() else None for p in folder.rglob("*")}


def iou(a: np.ndarray, b: np.ndarray) -> float:
    return float((a & b).sum() / (a | b).sum()) if (a | b).any() else 1.0
