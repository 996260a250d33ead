#!/usr/bin/env python3
"""Rind's COCO figures against pycocotools'."""

import json
import os
from pathlib import Path

import numpy as np
from coco_sets import KEYS, Json, Recipe, run_cocoeval, write_set
from pycocotools import mask as coco_mask
from rind_test import cli, main, shared


def evaluate(*arguments: str | Path) -> Json:
    figures: Json = json.loads(cli("evaluate", *arguments, "--json").stdout)
    return figures


def assert_same(percent: float | None, share: float, what: str) -> None:
    assert percent is None if share == -1 else percent is not None and abs(percent - 100 * share) < 1e-6, (
        f"{what}: {percent} against {100 * share}"
    )


def mean_of_known(values: np.ndarray) -> float:
    return float(values[values > -1].mean()) if (values > -1).any() else -1


def assert_figures(figures: Json, truth: Path, results: Path, *, by_label: bool = True) -> None:
    for kind in {"segm", "bbox"} & set(figures):
        expected = run_cocoeval(truth, results, kind, useCats=by_label)
        for key, share in zip(KEYS, expected.stats, strict=True):
            assert_same(figures[kind][key], share, f"{kind} {key}")
        for index, label in enumerate(expected.params.catIds if by_label else []):
            name = expected.cocoGt.cats[label]["name"]
            percent = figures["splits"]["label"].get(name, {}).get(kind, {}).get("AP")
            assert_same(percent, mean_of_known(expected.eval["precision"][:, :, index, 0, -1]), f"{kind} {name}")


def test_public_files(_: Path) -> None:
    folder = shared("formats/public/coco-eval")
    truth = folder / "instances_val2014_100.json"
    for name in ("fakesegm100", "fakebbox100"):
        results = folder / f"instances_val2014_{name}_results.json"
        assert_figures(evaluate(truth, results), truth, results)


def test_random_sets(scratch: Path) -> None:
    for seed in range(12):
        recipe = Recipe(labels=1 + seed % 3, boxy=seed % 4 >= 2, with_boxes=seed % 2 == 1)
        truth, results = write_set(scratch, recipe, seed)
        metrics = ("segm,bbox,boundary,counts,failures,occlusion", "segm,bbox", "segm", "bbox", "segm,bbox")[seed % 5]
        assert_figures(evaluate(truth, results, "--metrics", metrics), truth, results)


def test_ignored_labels(scratch: Path) -> None:
    for seed in range(2):
        truth, results = write_set(scratch, Recipe(boxy=seed == 1), seed)
        assert_figures(evaluate(truth, results, "--ignore-labels"), truth, results, by_label=False)


def test_dense_photos(scratch: Path) -> None:
    truth, results = write_set(scratch, Recipe(photos=2, labels=1, fruit=160, width=1200, height=900, empty=0), 0)
    figures = evaluate(truth, results)
    assert_figures(figures, truth, results)
    uncapped = run_cocoeval(truth, results, "segm", maxDets=[1, 10, 10_000]).stats[8]
    assert_same(figures["segm"]["AR_uncapped"], uncapped, "AR without a cap")
    assert figures["segm"]["AR_uncapped"] > figures["segm"]["AR"] + 5


def test_long_results(scratch: Path) -> None:
    """A list of some megabytes is read in parts, which must not show, however it is laid out."""
    truth, results = write_set(scratch, Recipe(with_boxes=True), 0)
    plain = json.loads(results.read_text())
    rings = [[10, 10, 60, 10, 60, 50], [70, 70, 120, 70, 120, 110]]
    for result in plain[::5]:
        result["segmentation"] = rings
    results.write_text(json.dumps(plain))
    expected = evaluate(truth, results)

    for padding, indent in (("x" * 20_000, None), ("x" * 5000, 2), ("}, {" * 2000, None), ([{}] * 2000, None)):
        results.write_text(json.dumps([result | {"note": padding} for result in plain], indent=indent))
        assert results.stat().st_size > 1 << 20
        assert evaluate(truth, results) == expected

    del plain[-1]["image_id"]
    results.write_text("[" + ",\n".join(json.dumps(result | {"note": "x" * 9000}) for result in plain) + "]")
    assert f"line {len(plain)}:" in cli("evaluate", truth, results, status=1).stderr


def test_sizes_of_papers(scratch: Path) -> None:
    truth, results = write_set(scratch, Recipe(), 5)
    splits = evaluate(truth, results)["splits"]
    for side in (600, 1008):
        small, large = (32 * 320 / side) ** 2, (96 * 320 / side) ** 2
        ranges = [[0, 1e10], [0, small], [small, large], [large, 1e10]]
        expected = run_cocoeval(truth, results, "segm", areaRng=ranges).stats[3:6]
        for size, share in zip(("small", "medium", "large"), expected, strict=True):
            assert_same(splits[f"size_{side}"][size]["segm"]["AP"], share, f"{size} at {side}")


def write_results(truth: Json, folder: Path, path: Path) -> None:
    """The LabelMe files in FOLDER as a results file."""
    results = []
    for photo in truth["images"]:
        for shape in json.loads((folder / photo["file_name"]).with_suffix(".json").read_text())["shapes"]:
            points = np.array(shape["points"])
            rle = coco_mask.frPyObjects([points.ravel().tolist()], photo["height"], photo["width"])[0]
            results.append(
                {
                    "image_id": photo["id"],
                    "category_id": truth["categories"][0]["id"],
                    "score": shape["score"],
                    "segmentation": {"size": rle["size"], "counts": rle["counts"].decode()},
                }
            )
    path.write_text(json.dumps(results))


def test_predictions_of_models(scratch: Path) -> None:
    """Two photos of one set for each model; with RIND_ALL_PHOTOS set, every set's whole validation file."""
    is_thorough = "RIND_ALL_PHOTOS" in os.environ
    for source in sorted(shared("photos").glob("*/val.json" if is_thorough else "tomato-laboro/val.json")):
        labels = json.loads(source.read_text())
        labels["images"] = labels["images"] if is_thorough else labels["images"][:2]
        photos = {photo["id"]: source.parent / "images" / photo["file_name"] for photo in labels["images"]}
        labels["annotations"] = [fruit for fruit in labels["annotations"] if fruit["image_id"] in photos]
        truth, results = scratch / "truth.json", scratch / "results.json"
        truth.write_text(json.dumps(labels))
        for model in ("green-fruit", "strawsnake"):
            folder = scratch / source.parent.name / model
            cli("segment", *photos.values(), "--model", model, "--output", folder, "--min-score", "0.05")
            write_results(labels, folder, results)
            options = ("--images", source.parent / "images", "--ignore-labels", "--metrics", "segm")
            figures = evaluate(truth, folder, "--model", model, *options)
            assert figures["segm"]["AP"] > 0 or source.parent.name == "objects"  # which are no fruit
            for contender in (figures, figures["others"][0], evaluate(truth, results, "--ignore-labels")):
                assert_figures(contender, truth, results, by_label=False)


main(
    test_public_files,
    test_random_sets,
    test_ignored_labels,
    test_dense_photos,
    test_long_results,
    test_sizes_of_papers,
    test_predictions_of_models,
)
