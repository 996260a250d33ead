#!/usr/bin/env python3
"""Merging folders on the command line."""

import shutil
from pathlib import Path

from PIL import Image
from rind_datasets import blob, make_labelme, make_photo, read, shape, snapshot
from rind_test import cli, main

APPLE, PEAR = shape(blob(20, 25, 12)), shape(blob(55, 25, 12), "pear")


def labels_do_not_land_on_another_photo_of_the_same_name(scratch: Path) -> None:
    make_labelme(scratch / "helper/a.jpg", [APPLE])
    make_photo(scratch / "own/a.jpg")
    before = snapshot(scratch)
    assert "a.jpg shows something else" in cli("merge", scratch / "helper", scratch / "own", status=1).stderr
    assert snapshot(scratch) == before

    Image.open(scratch / "own/a.jpg").save(scratch / "helper/a.jpg", quality=40)
    cli("merge", scratch / "helper", scratch / "own")
    assert len(read(scratch / "own/a.json")["shapes"]) == 1


def a_shape_that_the_helper_lacks_stays_and_is_counted(scratch: Path) -> None:
    make_labelme(scratch / "own/a.jpg", [APPLE, PEAR])
    shutil.copytree(scratch / "own", scratch / "helper")
    assert "keeps shapes" not in cli("merge", scratch / "helper", scratch / "own").stderr
    make_labelme(scratch / "helper/a.jpg", [APPLE])
    assert "1 photo keeps shapes" in cli("merge", scratch / "helper", scratch / "own").stderr
    assert len(read(scratch / "own/a.json")["shapes"]) == 2


main(labels_do_not_land_on_another_photo_of_the_same_name, a_shape_that_the_helper_lacks_stays_and_is_counted)
