"""Plain photos of 800×600 with round fruit, as truth and as predictions, and the window on them."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from rind_window import Point, Window

Shape = dict[str, Any]

BACKGROUND = (40, 90, 40)
RADIUS = 80


def make_fruit(x: float, y: float, seen: float = 1, **others: object) -> Shape:
    """A disc, of whose width the share SEEN is left after a straight cut on the right."""
    angles = [2 * math.pi * i / 128 for i in range(128)]
    points = [(x + RADIUS * math.sin(a), y - RADIUS * math.cos(a)) for a in angles]
    kept = [point for point, a in zip(points, angles, strict=True) if math.sin(a) <= 2 * seen - 1]
    return {"label": "apple", "points": kept, "group_id": None, "shape_type": "polygon", "flags": {}, **others}


def write_labels(folder: Path, **photos: list[Shape]) -> Path:
    folder.mkdir(exist_ok=True)
    for name, shapes in photos.items():
        Image.new("RGB", (800, 600), BACKGROUND).save(folder / f"{name}.png")
        labels = {"version": "5.1.1", "flags": {}, "shapes": shapes, "imagePath": f"{name}.png", "imageData": None}
        (folder / f"{name}.json").write_text(json.dumps(labels | {"imageWidth": 800, "imageHeight": 600}))
    return folder


def read_labels(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text()))


def as_bytes(path: Path) -> str:
    """PATH as an action's parameter."""
    return f"b'{path}'"


class Inspector(Window):
    def look(self, scratch: Path) -> np.ndarray:
        self.screenshot(scratch / "screen.bmp")
        with Image.open(scratch / "screen.bmp") as screen:
            return np.asarray(screen.convert("RGB")).astype(int)

    def get_colour(self, scratch: Path, point: Point) -> tuple[int, ...]:
        x, y = self.to_screen(point)
        return tuple(self.look(scratch)[y, x])

    def evaluate(self, *contenders: Path) -> None:
        """Opens the overview, and evaluates CONTENDERS and the window's model."""
        self.key("ctrl+i")
        self.wait_for_state("overview", True)
        for contender in contenders:
            self.activate("add-contender", as_bytes(contender))
        self.activate("evaluate")
        self.wait(lambda: self.state("figures"), "the figures")

    def save(self, action: str, path: Path) -> bytes:
        self.wait_until_enabled(action)
        self.activate(action, as_bytes(path))
        self.wait_for_message("Saved", path.name)
        return path.read_bytes()

    def wait_for_text(self, action: str, part: str) -> str:
        return str(self.wait(lambda: part in (text := self.state(action)) and text, f"{action} to say {part!r}"))
