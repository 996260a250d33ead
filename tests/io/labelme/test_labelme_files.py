#!/usr/bin/env python3
"""LabelMe files of every version lose nothing on their way through Rind, and real LabelMe opens the results."""

import json
from pathlib import Path

from rind_datasets import blob, make_labelme, make_photo, read, shape, to_coco, write
from rind_labelme import DEBIAN_PYTHON, newest_python, opened_by
from rind_test import cli, main, shared


def assert_kept(before: object, after: object, where: str) -> None:
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in before.items():
            assert key in after, f"{where}: {key} is lost"
            assert_kept(value, after[key], f"{where}.{key}")
    elif isinstance(before, list) and isinstance(after, list):
        for i, (old, new) in enumerate(zip(before, after, strict=True)):
            assert_kept(old, new, f"{where}[{i}]")
    else:
        assert before == after and (type(before) is type(after) or ".points" in where), f"{where}: {before} → {after}"


def rewrite_cases(scratch: Path) -> list[Path]:
    written = []
    for case in sorted(shared("formats/cases").glob("labelme-*")):
        expected = read(case / "expected.json")
        if expected["outcome"] == "ok":
            cli("convert", case / expected["source"], "--to", "labelme", "--output", scratch / case.name)
            written += (scratch / case.name).glob("*.json")
    assert len(written) >= 25
    return written


def nothing_is_lost(scratch: Path) -> None:
    for path in rewrite_cases(scratch):
        source = next(shared(f"formats/cases/{path.parent.name}/in").rglob(f"{path.stem}.[jJ][sS][oO][nN]"))
        before = json.loads(source.read_text(encoding="utf-8-sig"))
        del before["imagePath"]  # it must lead to the photo from the new place
        assert_kept(before, read(path), path.parent.name)


def debian_labelme_opens_them(scratch: Path) -> None:
    written = rewrite_cases(scratch)
    assert opened_by(DEBIAN_PYTHON, written) == set(written)


def newest_labelme_opens_them(scratch: Path) -> None:
    python = newest_python()
    written = rewrite_cases(scratch)
    refused = {path.parent.name for path in set(written) - opened_by(python, written)}
    # It refuses these before Rind saves them too: they have empty polygons, and types of another program.
    assert refused <= {"labelme-shapes-without-area", "labelme-x-anylabeling"}


def photos_are_found_in_another_folder(scratch: Path) -> None:
    for name, folder in (("a", "row"), ("b", "")):
        label_file = make_labelme(make_photo(scratch / "photos" / folder / f"{name}.JPG"), [shape(blob(30, 30, 9))])
        write(scratch / "labels" / folder / label_file.name, read(label_file) | {"imagePath": f"D:\\x\\{name}.jpg"})
        label_file.unlink()
    images = to_coco(scratch / "labels", scratch, "--images", scratch / "photos")["images"]
    assert sorted(image["file_name"] for image in images) == ["b.JPG", "row/a.JPG"]


def a_copied_file_is_named(scratch: Path) -> None:
    original = make_labelme(scratch / "in" / "a.jpg", [shape(blob(30, 30, 9))])
    write(scratch / "in" / "a - Copy.json", read(original))
    messages = cli("convert", scratch / "in", "--to", "coco", "--output", scratch / "out.json", status=1).stderr
    assert "a - Copy.json" in messages
    assert len(read(scratch / "out.json")["annotations"]) == 1


def a_photo_is_named_by_its_own_folder(scratch: Path) -> None:
    label_file = make_labelme(scratch / "in/images/a.jpg", [shape(blob(30, 30, 9))], imagePath="../images/a.jpg")
    write(scratch / "in/labels/a.json", read(label_file))
    label_file.unlink()
    assert [image["file_name"] for image in to_coco(scratch / "in", scratch)["images"]] == ["images/a.jpg"]


def a_photo_with_two_files_is_exported_once(scratch: Path) -> None:
    own = read(make_labelme(scratch / "in/z/a.jpg", [shape(blob(30, 30, 9))]))
    twin = own | {"imagePath": "../z/a.jpg", "shapes": []}
    write(scratch / "in/proposals/a.json", twin | {"flags": {"checked": False}})
    dataset = to_coco(scratch / "in", scratch, "--include-proposals")
    assert (len(dataset["images"]), len(dataset["annotations"])) == (1, 1)
    write(scratch / "in/old/a.json", twin)
    assert "old/a.json" in cli("convert", scratch / "in", "--to", "coco", "-o", scratch / "out.json", status=1).stderr
    assert read(scratch / "out.json") == dataset


main(
    nothing_is_lost,
    debian_labelme_opens_them,
    newest_labelme_opens_them,
    photos_are_found_in_another_folder,
    a_copied_file_is_named,
    a_photo_is_named_by_its_own_folder,
    a_photo_with_two_files_is_exported_once,
)
