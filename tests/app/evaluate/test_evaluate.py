#!/usr/bin/env python3
"""rind-cli evaluate as people use it: any sources, side by side, with overrides, and with wrong input."""

import csv
import io
import json
from pathlib import Path

from coco_sets import Json, Recipe, write_set
from rind_discs import disc, write_photo
from rind_test import cli, main


def evaluate(*arguments: str | Path, status: int = 0) -> Json:
    return dict(json.loads(cli("evaluate", *arguments, "--json", status=status).stdout))


def test_every_format(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(60, 60), disc(200, 150, 50))
    write_photo(truth, "b", disc(100, 100))
    for kind, name in (("coco", "set.json"), ("yolo", "yolo"), ("labelme", "copy"), ("masks", "masks")):
        cli("convert", truth, "--to", kind, "--output", scratch / name)
        for pair in ((truth, scratch / name), (scratch / name, truth)):
            figures = evaluate(*pair, "--ignore-labels", *(("--images", truth) if kind in ("coco", "masks") else ()))
            assert (figures["fruit"], figures["segm"]["AP"], figures["counts"]["recall"]) == (3, 100, 100), kind
            assert figures["boundary"]["FG"] > 99


def test_side_by_side(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(60, 60), disc(200, 60), disc(200, 170))
    old = write_photo(scratch / "old", "a", disc(60, 60, score=0.9), disc(200, 60, score=0.9))
    new = write_photo(
        scratch / "new", "a", disc(60, 60, score=0.9), disc(200, 170, score=0.9), disc(200, 60, score=0.1)
    )
    other = evaluate(truth, old, new)["others"][0]
    assert [round(change["bbox"][1]) for change in other["better"] + other["worse"]] == [140, 30]
    assert (other["segm"]["AP"], other["failures"]["missed"]) == (100, 1)
    assert evaluate(truth, new, "--min-score", "0.05")["counts"]["recall"] == 100

    text = cli("evaluate", truth, old, new).stdout
    assert "1 photo with 3 fruit. A model drew 0 of them" in text
    assert ["AP", "66.3", "100.0"] in [line.split() for line in text.splitlines()]


def test_labels(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(60, 60, label="ripe"), disc(200, 60, label="green"))
    predictions = write_photo(scratch / "predictions", "a", disc(60, 60, label="fruit"))
    run = cli("evaluate", truth, predictions, "--json")
    assert "“fruit”" in run.stderr
    assert {"truth": "ripe", "predicted": "fruit", "count": 1} in json.loads(run.stdout)["confusion"]
    labels = evaluate(truth, predictions, "--ignore-labels")["splits"]["label"]
    assert {name: figures["counts"]["recall"] for name, figures in labels.items()} == {"ripe": 100, "green": 0}


def test_conditions(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "night", disc(60, 60), grey=10)
    write_photo(truth, "lamp", disc(60, 60), grey=10, flags={"poor-light": False, "droplets": True})
    write_photo(truth, "day", disc(60, 60, flags={"bag": True}), disc(200, 60))
    splits = evaluate(truth, truth)["splits"]
    assert {name: group["fruit"] for name, group in splits["condition"].items()} == {
        "poor-light": 1,
        "bag": 1,
        "droplets": 1,
    }
    assert {name: group["photos"] for name, group in splits["scene"].items()} == {"single": 2, "multiple": 1}


def test_csv(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(60, 60, label='=1,"苹果"'), disc(200, 60))
    predictions = write_photo(scratch / "predictions", "a", disc(204, 60))
    rows = list(csv.DictReader(io.StringIO(cli("evaluate", truth, predictions, "--csv").stdout)))
    assert abs(float(rows[0]["boundary_FG"]) - evaluate(truth, predictions)["boundary"]["FG"]) < 1e-6
    recalls = {row["group"]: row["counts_recall"] for row in rows if row["split"] == "label"}
    assert recalls == {'\'=1,"苹果"': "0", "apple": "100"}


def test_metrics(scratch: Path) -> None:
    files = write_set(scratch, Recipe(), 0)
    everything = evaluate(*files)
    sections = {"segm", "bbox", "boundary", "counts", "failures"}
    for section in sections:
        figures = evaluate(*files, "--metrics", section)
        assert sections & set(figures) == {section}
        assert figures[section] == everything[section]


def test_roles(scratch: Path) -> None:
    for number in range(12):
        truth = write_photo(scratch / "truth", f"photo{chr(97 + number)}", disc(60, 60), grey=100 + number)
    counts = [evaluate(truth, truth, "--role", role)["photos"] for role in ("training", "validation")]
    assert sum(counts) == 12 and min(counts) > 0


def test_photos_that_differ(scratch: Path) -> None:
    for name in "abc":
        truth = write_photo(scratch / "truth", name, disc(60, 60))
    predictions = write_photo(scratch / "predictions", "a", disc(60, 60))
    write_photo(predictions, "b", disc(60, 60), width=300)
    write_photo(predictions, "z", disc(60, 60))
    run = cli("evaluate", truth, scratch / "absent.json", predictions, "--json", status=1)
    assert json.loads(run.stdout)["counts"]["found"] == 1
    for part in ("absent.json", "b.png is 300×240", "1 photo of the truth is not there", "1 photo is not in the truth"):
        assert part in run.stderr, run.stderr

    run = cli("evaluate", truth, write_photo(scratch / "others", "z"), status=1)
    assert "none of the truth’s photos" in run.stderr and not run.stdout


def test_no_fruit(scratch: Path) -> None:
    truth, _ = write_set(scratch, Recipe(), 0)
    (scratch / "none.json").write_text("[]")
    assert evaluate(truth, scratch / "none.json")["segm"]["AP"] == 0
    bare = write_photo(scratch / "bare", "a")
    for options in ((), ("--ignore-labels",)):
        figures = evaluate(bare, write_photo(scratch / "eager", "a", disc(60, 60)), *options)
        assert (figures["segm"]["AP"], figures["failures"]["false"]) == (None, 1)
    assert "0 fruit" in cli("evaluate", bare, bare).stdout


def test_misuse(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(60, 60))
    cli("evaluate", status=2)
    cli("evaluate", truth, status=2)
    for options in (
        ("--metrics", "segm,masks"),
        ("--metrics", ""),
        ("--role", "x"),
        ("--min-score", "2"),
        ("--json", "--csv"),
    ):
        cli("evaluate", truth, truth, *options, status=2)


main(
    test_every_format,
    test_side_by_side,
    test_labels,
    test_conditions,
    test_csv,
    test_metrics,
    test_roles,
    test_photos_that_differ,
    test_no_fruit,
    test_misuse,
)
