"""Plain photos with round fruit, as LabelMe files, whose figures are known."""

import json
import math
from pathlib import Path
from typing import Any

from PIL import Image

Json = dict[str, Any]
WIDTH, HEIGHT = 320, 240


def disc(x: float, y: float, radius: float = 30, label: str = "apple", **more: object) -> Json:
    points = [[x + radius * math.cos(i * math.pi / 16), y + radius * math.sin(i * math.pi / 16)] for i in range(32)]
    return {"label": label, "points": points, "shape_type": "polygon", "group_id": None, "flags": {}, **more}


def write_photo(folder: Path, name: str, *shapes: Json, grey: int = 120, width: int = WIDTH, **more: object) -> Path:
    folder.mkdir(exist_ok=True)
    Image.new("RGB", (width, HEIGHT), (grey,) * 3).save(folder / f"{name}.png")
    sizes = {"imagePath": f"{name}.png", "imageData": None, "imageWidth": width, "imageHeight": HEIGHT}
    (folder / f"{name}.json").write_text(
        json.dumps({"version": "5.1.1", "flags": {}, "shapes": shapes, **sizes, **more})
    )
    return folder
