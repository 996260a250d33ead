#!/usr/bin/env python3
"""Folders that hold several formats, a dataset's edits, and the limits on what is read."""

import json
import resource
import subprocess
from pathlib import Path

from rind_datasets import blob, coco, list_fruit, make_labelme, make_photo, refusal, shape, to_coco, write
from rind_test import BUILD, Skip, cli, main

MEMORY_CAP = 400 << 20


def labels_of(source: Path, scratch: Path, *options: str) -> list[str]:
    return sorted(fruit["label"] for fruit in list_fruit(to_coco(source, scratch, *options)))


def labelme_files_win_over_their_conversions(scratch: Path) -> None:
    folder = scratch / "set"
    make_labelme(folder / "b.jpg", [shape(blob(40, 30, 10), "pear")])
    make_photo(folder / "a.jpg")
    write(folder / "converted.json", coco())
    write(folder / "a.txt", "0 0.1 0.1 0.5 0.1 0.5 0.5")
    assert labels_of(folder, scratch) == ["pear"]


def an_export_does_not_hide_the_folder_that_holds_it(scratch: Path) -> None:
    for i, (to, output) in enumerate(
        (("yolo", ""), ("coco", ""), ("masks", ""), ("coco", "all.json"), ("coco", "out"))
    ):
        folder = scratch / str(i)
        make_labelme(folder / "a.jpg", [shape(blob(40, 30, 10))], flags={"checked": True})
        cli("convert", folder, "--to", to, "--output", folder / output)
        make_labelme(folder / "a.jpg", [shape(blob(40, 30, 10), "pear")], flags={"checked": True})
        assert labels_of(folder, scratch) == ["pear"], (to, output)


def one_edit_does_not_hide_a_flat_dataset(scratch: Path) -> None:
    for name, content in (("set.json", coco()), ("a.txt", "0 0.1 0.1 0.5 0.1 0.5 0.5")):
        folder = write(scratch / name / name, content).parent
        make_photo(folder / "a.jpg")
        make_labelme(folder / "b.jpg", [shape(blob(40, 30, 10), "pear")], flags={"checked": True})
        assert len(labels_of(folder, scratch)) == 2


def edits_win_over_a_dataset(scratch: Path) -> None:
    folder = scratch / "set"
    dataset = coco()
    dataset["images"].append({"id": 9, "file_name": "b.jpg", "width": 80, "height": 60})
    dataset["annotations"].append(coco(image_id=9)["annotations"][0])
    source = write(folder / "annotations/instances.json", dataset)
    make_photo(folder / "images/a.jpg")
    make_labelme(folder / "images/b.jpg", [shape(blob(40, 30, 10), "pear")])
    make_labelme(folder / "images/c.jpg", [shape(blob(40, 30, 10), "plum")])
    assert labels_of(source, scratch) == ["apple", "apple"]
    assert labels_of(source, scratch, "--with-edits") == labels_of(folder, scratch) == ["apple", "pear", "plum"]


def what_is_no_source_is_named(scratch: Path) -> None:
    (scratch / "empty").mkdir()
    for source in (write(scratch / "a.zip", "PK"), write(scratch / "b.json", {}), scratch / "gone", scratch / "empty"):
        assert source.name in refusal(source, scratch)


def limits_refuse_under_a_memory_cap(scratch: Path) -> None:
    if b"__asan_init" in (BUILD / "rind-cli").read_bytes():
        raise Skip("the address sanitizer needs more address space than the cap")

    def sparse(path: Path, size: int) -> None:
        with write(path, "").open("r+b") as file:
            file.truncate(size)

    make_photo(scratch / "yolo/images/a.jpg")
    sparse(scratch / "yolo/labels/a.txt", 1 << 30)
    sparse(scratch / "large.yaml", 1 << 30)
    sparse(scratch / "large.json", 20 << 30)
    write(scratch / "deep.yaml", "names: " + "[" * 1_000_000)
    write(scratch / "deep.json", json.dumps(coco(extra="@")).replace('"@"', "[" * 1_000_000))
    write(scratch / "wide.json", coco() | {"images": [{"id": 1, "width": 60000, "height": 60000}]})
    write(scratch / "runs.json", coco(segmentation={"size": [60000, 60000], "counts": [0, 3_600_000_000]}))
    for source in sorted(scratch.iterdir()):
        run = subprocess.run(
            [BUILD / "rind-cli", "convert", source, "--to", "masks", "--output", scratch / "out"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
            env={"OMP_NUM_THREADS": "2"},
            capture_output=True,
            text=True,
            check=False,
        )
        assert run.returncode == 1 and source.name in run.stderr, (source, run.stderr)
    assert not (scratch / "out").exists()


def far_vertices_do_no_harm(scratch: Path) -> None:
    make_photo(scratch / "a.jpg")
    source = write(scratch / "set.json", coco(segmentation=[[-9e8, -9e8, 9e8, 0, 5, 9e8], [1, 1, 9, 1, 5, 9e8]]))
    for to in ("coco", "yolo", "masks", "labelme"):
        cli("convert", source, "--to", to, "--output", scratch / to, "--csv", "--augment", "flip")
        to_coco(scratch / to, scratch)


main(
    labelme_files_win_over_their_conversions,
    an_export_does_not_hide_the_folder_that_holds_it,
    one_edit_does_not_hide_a_flat_dataset,
    edits_win_over_a_dataset,
    what_is_no_source_is_named,
    limits_refuse_under_a_memory_cap,
    far_vertices_do_no_harm,
)
