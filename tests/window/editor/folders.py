"""Folders for the window to open, and the label files that it writes there."""

import json
import shutil
from pathlib import Path
from typing import Any

from PIL import Image
from rind_test import BUILD
from rind_window import Point, Window

Labels = dict[str, Any]

NO_MODEL = ("--model", "none")
SIZE = (800, 600)
SQUARE = [[100, 100], [300, 100], [300, 300], [100, 300]]
IN_SQUARE = (200, 200)


def add_photos(folder: Path, *names: str) -> None:
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", SIZE, "darkgreen").save(folder / name)


def add_sample(folder: Path) -> list[Path]:
    """Copies the sample's photos, in which the bundled model finds fruit."""
    return [Path(shutil.copy(photo, folder)) for photo in sorted((BUILD / "data/sample").glob("*.png"))]


def add_labels(photo: Path, label: str = "fruit") -> Path:
    """Labels PHOTO with a square, as LabelMe would."""
    shape = {"label": label, "points": SQUARE, "group_id": None, "shape_type": "polygon", "flags": {}}
    labels = {"version": "5.1.1", "flags": {}, "shapes": [shape], "imagePath": photo.name, "imageData": None}
    photo.with_suffix(".json").write_text(json.dumps(labels | {"imageWidth": SIZE[0], "imageHeight": SIZE[1]}))
    return photo.with_suffix(".json")


def read_labels(photo: Path) -> Labels:
    """The label file beside PHOTO, which counts as empty while there is none."""
    path = photo.with_suffix(".json")
    return json.loads(path.read_text()) if path.exists() else {"shapes": [], "flags": {}}


def label_names(photo: Path) -> list[str]:
    return [shape["label"] for shape in read_labels(photo)["shapes"]]


def draw_box(window: Window, corner: Point = (400, 350)) -> None:
    window.key("b")
    window.wait_for_state("tool", "box")
    window.drag(corner, (corner[0] + 50, corner[1] + 50), (corner[0] + 150, corner[1] + 100))
    window.wait_until_enabled("undo")


def select_square(window: Window) -> None:
    window.click(IN_SQUARE)
    window.wait_until_enabled("delete")


def export(window: Window, output: Path, *keys: str) -> list[Labels]:
    """The fruit that the export dialog writes to OUTPUT, the folder that it suggests, after KEYS."""
    window.activate("export")
    window.focus("^Export$")
    window.key(*keys, "alt+e")
    window.wait(output.exists, "the export")
    return [
        fruit for part in output.glob("annotations/*.json") for fruit in json.loads(part.read_text())["annotations"]
    ]
