"""Seeded COCO truth and results files, and the figures that COCOeval gives for such files."""

import contextlib
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

# COCOeval's twelve figures, in its order, as `rind-cli evaluate --json` names them.
KEYS = ("AP", "AP50", "AP75", "small", "medium", "large", "AR1", "AR10", "AR", "AR_small", "AR_medium", "AR_large")

Json = dict[str, Any]


@dataclass
class Recipe:
    """What a random set is like. Fruit and strays are means for a photo."""

    photos: int = 30
    labels: int = 3
    fruit: float = 6
    strays: float = 4
    width: int = 320
    height: int = 240
    crowds: float = 0.08  # of the truth
    empty: float = 0.15  # of the photos
    score_decimals: int = 1  # few, for ties
    shuffled_truth: bool = True  # as COCO's own is; labelling tools write photo by photo
    shuffled_results: bool = True  # detectors write photo by photo
    boxy: bool = False  # boxes on a coarse grid, for ties of IoU and for areas and IoUs right on a limit
    with_boxes: bool = False  # results have a bbox too, which then gives their area


def outline(random: np.random.Generator, recipe: Recipe, x: float, y: float, radius: float) -> list[float]:
    if recipe.boxy:
        x0, y0, x1, y1 = (
            16.0 * round(max(0, value) / 16) for value in (x - radius, y - radius, x + radius, y + radius)
        )
        return [x0, y0, x1 + 16, y0, x1 + 16, y1 + 16, x0, y1 + 16]
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    radii = radius * (1 + 0.08 * np.sin(2 * angles + random.uniform(0, 6)) + random.normal(0, 0.02, len(angles)))
    xs = np.clip(x + radii * np.cos(angles), 0, recipe.width)
    ys = np.clip(y + radii * np.sin(angles), 0, recipe.height)
    return list(np.stack([xs, ys], 1).round(2).ravel().tolist())


def encode(recipe: Recipe, rings: list[list[float]]) -> Json:
    rle = coco_mask.merge(coco_mask.frPyObjects(rings, recipe.height, recipe.width))
    return {"size": rle["size"], "counts": rle["counts"].decode()}


def place(random: np.random.Generator, recipe: Recipe) -> tuple[float, float, float]:
    return random.uniform(0, recipe.width - 16), random.uniform(0, recipe.height - 16), np.exp(random.uniform(1.5, 4.4))


def make_truth(random: np.random.Generator, recipe: Recipe, where: tuple[float, float, float]) -> Json:
    rings = [outline(random, recipe, *where)]
    if random.random() < 0.1:
        rings.append(outline(random, recipe, where[0], where[1] + where[2] / 2, where[2] / 2))
    rle = encode(recipe, rings)
    is_crowd = random.random() < recipe.crowds
    return {
        "segmentation": rle if is_crowd else rings,
        "iscrowd": int(is_crowd),
        "area": max(1, float(coco_mask.area(rle))) * (1 if recipe.boxy else random.uniform(0.9, 1.1)),
        "bbox": np.maximum(coco_mask.toBbox(rle), [0, 0, 1, 1]).tolist(),
    }


def make_result(random: np.random.Generator, recipe: Recipe, where: tuple[float, float, float], score: float) -> Json:
    x, y, radius = np.array(where) + random.normal(0, random.uniform(0.02, 0.2), 3) * where[2]
    rle = encode(recipe, [outline(random, recipe, x, y, abs(radius))])
    result = {"segmentation": rle, "score": round(score, recipe.score_decimals)}
    if recipe.with_boxes:
        result["bbox"] = (coco_mask.toBbox(rle) + (0 if recipe.boxy else random.uniform(0, 2, 4).round(1))).tolist()
    return result


def shuffle(random: np.random.Generator, items: list[Json]) -> list[Json]:
    return [items[i] for i in random.permutation(len(items))]


def write_set(folder: Path, recipe: Recipe, seed: int) -> tuple[Path, Path]:
    """Returns the truth and the results. Ids are sparse, and not listed in their order."""
    random = np.random.default_rng(seed)
    labels = (random.permutation(recipe.labels) * 3 + 1).tolist()
    photos = (random.permutation(recipe.photos) * 7 + 2).tolist()
    truths: list[Json] = []
    results: list[Json] = []
    for photo in photos:
        for _ in range(random.poisson(recipe.fruit) if random.random() > recipe.empty else 0):
            where, ids = place(random, recipe), {"image_id": photo, "category_id": int(random.choice(labels))}
            truths.append({"id": len(truths) + 1, **ids, **make_truth(random, recipe, where)})
            for _ in range(random.choice([0, 1, 1, 1, 1, 2, 3])):
                if random.random() < 0.1:
                    ids = {**ids, "category_id": int(random.choice(labels))}
                results.append({**ids, **make_result(random, recipe, where, random.uniform(0.2, 1))})
        for _ in range(random.poisson(recipe.strays) if random.random() > recipe.empty else 0):
            ids = {"image_id": photo, "category_id": int(random.choice(labels))}
            results.append({**ids, **make_result(random, recipe, place(random, recipe), random.uniform(0, 0.6))})

    truth = {
        "info": {},
        "images": [{"id": i, "file_name": f"{i}.jpg", "width": recipe.width, "height": recipe.height} for i in photos],
        "categories": [{"id": i, "name": f"kind {i}"} for i in labels],
        "annotations": shuffle(random, truths) if recipe.shuffled_truth else truths,
    }
    (folder / "truth.json").write_text(json.dumps(truth))
    (folder / "results.json").write_text(json.dumps(shuffle(random, results) if recipe.shuffled_results else results))
    return folder / "truth.json", folder / "results.json"


def run_cocoeval(truth: Path, results: Path, kind: str, **parameters: object) -> COCOeval:
    with contextlib.redirect_stdout(io.StringIO()):
        labels = COCO(truth)
        labels.dataset.setdefault("info", {})
        evaluation = COCOeval(labels, labels.loadRes(str(results)), kind)
        vars(evaluation.params).update(parameters)
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()
    return evaluation
