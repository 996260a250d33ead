#!/usr/bin/env python3
"""The cases of all four formats, and the public files, through rind-cli convert."""

import shutil
from pathlib import Path

import numpy as np
from rind_datasets import Json, iou, list_fruit, read, refusal, snapshot, to_coco
from rind_test import cli, main, shared


def count_pieces(pixels: np.ndarray) -> int:
    left = {(int(y), int(x)) for y, x in np.argwhere(pixels)}
    n_pieces = 0
    while left:
        n_pieces += 1
        front = [left.pop()]
        while front:
            y, x = front.pop()
            near = {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)} & left
            left -= near
            front += near
    return n_pieces


def fits(fruit: Json, expected: Json) -> bool:
    def edges(box: list[float]) -> list[float]:
        return [box[0], box[1], box[0] + box[2], box[1] + box[3]]

    segmentation = fruit["segmentation"]
    return (
        all(fruit[key] == expected[key] for key in ("image", "width", "height"))
        and expected["label"] in (None, fruit["label"])
        and np.allclose(edges(fruit["bbox"]), edges(expected["bbox"]), rtol=0, atol=0.5)
        and abs(fruit["area"] - expected["area"]) <= max(1, 0.03 * expected["area"])
        and fruit["area"] == fruit["pixels"].sum()
        and expected["rings"]
        == (len(segmentation) if isinstance(segmentation, list) else count_pieces(fruit["pixels"]))
    )


def assert_same_fruit(before: list[Json], after: list[Json], least_iou: float) -> None:
    assert len(before) == len(after)
    for fruit in before:
        namesakes = [f for f in after if Path(f["image"]).stem == Path(fruit["image"]).stem]
        best = max(iou(fruit["pixels"], f["pixels"]) for f in namesakes if f["label"] == fruit["label"])
        assert best >= least_iou, f"{fruit['image']}: IoU {best}"


def travel(source: Path, scratch: Path, to: str, *options: str | Path) -> list[Json]:
    """The fruit of SOURCE after an export as TO."""
    shutil.rmtree(scratch / to, ignore_errors=True)
    cli("convert", source, "--to", to, "--output", scratch / to, *options)
    return list_fruit(to_coco(scratch / to, scratch))


def check_case(case: Path, scratch: Path) -> None:
    expected = read(case / "expected.json")
    source = case / expected["source"]
    options = ["--images", case / expected["images"]] if expected.get("images") else []
    before = snapshot(case)
    if expected["outcome"] == "refuse":
        messages = refusal(source, scratch, *options).lower()
        assert all(part.lower() in messages for part in expected["mentions"]), messages
    else:
        found = list_fruit(to_coco(source, scratch, *options))
        unmatched = list(expected["instances"])
        for fruit in found:
            match = next((instance for instance in unmatched if fits(fruit, instance)), None)
            assert match is not None, {key: value for key, value in fruit.items() if key != "pixels"}
            unmatched.remove(match)
        assert not unmatched, unmatched
        for to, least_iou in (("labelme", 1), ("coco", 1), ("yolo", 0.97)):
            assert_same_fruit(found, travel(source, scratch, to, *options), least_iou)
    assert snapshot(case) == before


def check_cases(kind: str, scratch: Path) -> None:
    cases = sorted(shared("formats/cases").glob(f"{kind}-*"))
    failures = []
    for case in cases:
        try:
            check_case(case, scratch)
        except (AssertionError, ValueError) as failure:
            failures.append(f"{case.name}: {failure!r}")
    assert cases and not failures, "\n".join(failures)


def labelme_cases(scratch: Path) -> None:
    check_cases("labelme", scratch)


def coco_cases(scratch: Path) -> None:
    check_cases("coco", scratch)


def yolo_cases(scratch: Path) -> None:
    check_cases("yolo", scratch)


def masks_cases(scratch: Path) -> None:
    check_cases("masks", scratch)


def coco_2014_keeps_its_pixels_and_ids(scratch: Path) -> None:
    source = shared("formats/public/coco-eval/instances_val2014_100.json")
    original, written = read(source), to_coco(source, scratch)
    assert sum(a["area"] for a in written["annotations"] if not a["iscrowd"]) == 8_892_095
    assert sum(a["area"] for a in written["annotations"] if a["iscrowd"]) == 252_741
    assert written["categories"] == original["categories"]
    assert written["licenses"] == original["licenses"]

    def essence(dataset: Json) -> list[tuple[object, ...]]:
        keys = ("image_id", "category_id", "iscrowd", "segmentation")
        return sorted((tuple(a[key] for key in keys) for a in dataset["annotations"]), key=lambda a: a[0])

    assert essence(written) == essence(original)


def coco_2014_results_are_read_beside_their_truth(scratch: Path) -> None:
    folder = shared("formats/public/coco-eval")
    for kind in ("segm", "bbox"):
        source = folder / f"instances_val2014_fake{kind}100_results.json"
        written = to_coco(source, scratch, "--truth", folder / "instances_val2014_100.json")
        assert len(written["annotations"]) == 734
        assert all(0 <= annotation["score"] <= 1 for annotation in written["annotations"])
        assert "truth" in refusal(source, scratch)


def five_photos_survive_each_format(scratch: Path) -> None:
    folder = shared("formats/public/five-photos")
    options = ("--images", folder / "images")
    for name, n_fruit in (("coco_tiny.json", 63), ("labelme", 18), ("yolo", 61)):
        found = list_fruit(to_coco(folder / name, scratch, *options))
        assert len(found) == n_fruit
        for to, least_iou in (("labelme", 1), ("coco", 1), ("yolo", 0.95)):
            assert_same_fruit(found, travel(folder / name, scratch, to, *options), least_iou)
    written = to_coco(folder / "coco_tiny.json", scratch)
    assert sum(annotation["area"] for annotation in written["annotations"]) == 232_981 + 42_733


def palette_masks_survive_each_format(scratch: Path) -> None:
    folder = shared("formats/public/palette-masks")
    found = list_fruit(to_coco(folder, scratch))
    assert (len(found), sum(fruit["area"] for fruit in found)) == (42, 791_038)
    for to, least_iou in (("labelme", 1), ("coco", 1), ("masks", 1), ("yolo", 0.98)):
        assert_same_fruit(found, travel(folder, scratch, to), least_iou)


def cvat_folders_keep_their_split(scratch: Path) -> None:
    written = to_coco(shared("formats/public/datumaro/coco_instances"), scratch)
    roles = {image["file_name"]: image["rind"]["role"] for image in written["images"]}
    assert roles == {"train/a.jpg": "train", "val/b.jpg": "val"}
    assert sorted(a["bbox"] for a in written["annotations"]) == [[0, 0, 1, 2], [0, 0, 2, 10], [2, 2, 3, 1]]
    found = list_fruit(to_coco(shared("formats/public/datumaro/yolov8_segmentation"), scratch))
    assert [fruit["label"] for fruit in found] == ["label_2", "label_4"]


main(
    labelme_cases,
    coco_cases,
    yolo_cases,
    masks_cases,
    coco_2014_keeps_its_pixels_and_ids,
    coco_2014_results_are_read_beside_their_truth,
    five_photos_survive_each_format,
    palette_masks_survive_each_format,
    cvat_folders_keep_their_split,
)
