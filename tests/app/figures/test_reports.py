#!/usr/bin/env python3
"""The page, the figures and the sweep that rind-cli evaluate writes."""

import base64
import csv
import io
import json
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from rind_discs import disc, write_photo
from rind_test import cli, main, shared


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.texts: list[str] = []
        self.bold: list[str] = []
        self.plots: list[str] = []
        self.crops: list[Image.Image] = []
        self.feed(path.read_text())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        self.tags.add(tag)
        assert "href" not in values
        if "src" not in values:
            return
        kind, content = values["src"].split(";base64,")
        if kind == "data:image/svg+xml":
            assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("svg")
            self.plots.append(values["alt"])
        else:
            self.crops.append(Image.open(io.BytesIO(base64.b64decode(content))))

    def handle_data(self, data: str) -> None:
        if data.strip():
            self.texts.append(data.strip())
            self.bold += [data] * (self.get_starttag_text() == "<b>")


def tint(crop: Image.Image, x: float, y: float) -> str:
    red, _, blue = np.asarray(crop, int)[int(y * crop.height), int(x * crop.width)]
    return "blue" if blue - red > 20 else "orange" if red - blue > 20 else "grey"


def test_page(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(70, 70), disc(220, 150))
    predictions = write_photo(scratch / "model", "a", disc(85, 70, score=0.9))
    run = cli("evaluate", truth, predictions, "--html", scratch / "new/report.html", "--json")
    assert json.loads(run.stdout)["fruit"] == 2

    page = Page(scratch / "new/report.html")
    assert any("A model drew 0 of them" in text for text in page.texts)
    assert {"AP · Occlusion", "Recall · Occlusion", "Precision against recall"} < set(page.plots)
    assert page.texts.index("Missed") < next(i for i, text in enumerate(page.texts) if "IoU 0.5" in text)
    missed, shifted = page.crops
    assert [tint(missed, *place) for place in ((0.5, 0.5), (0.05, 0.05))] == ["blue", "grey"]
    assert [tint(shifted, x, 0.5) for x in (0.23, 0.5, 0.77)] == ["blue", "grey", "orange"]
    assert abs(np.asarray(shifted, int)[160, 160] - 120).max() < 6


def test_text_stays_text(scratch: Path) -> None:
    text = "<i x='\"'>&amp;%s"
    truth = write_photo(scratch / "truth", text, disc(70, 70, label=text), disc(220, 150))
    empty = write_photo(scratch / f"empty{text}", text)
    cli("evaluate", truth, truth, empty, "--html", scratch / "report.html", "--figures", scratch, "--format", "svg")
    page = Page(scratch / "report.html")
    assert not page.tags & {"i", "script", "link"}
    assert {f"{text}.png", f"empty{text}", f"Label: {text}"} < set(page.texts)
    for figure in ("ap-label", "table", "comparison", "failures-2"):
        assert ElementTree.parse(scratch / f"{figure}.svg").getroot().tag.endswith("svg")


def test_many_models(scratch: Path) -> None:
    fruit = [disc(20 + 40 * (i % 8), 20 + 40 * (i // 8), 15) for i in range(48)]
    truth = write_photo(scratch / "truth", "a", *fruit)
    models = [write_photo(scratch / f"m{i}", "a", *fruit[i : 2 + 5 * i]) for i in range(10)]
    cli("evaluate", truth, *models, "--html", scratch / "report.html")
    page = Page(scratch / "report.html")
    assert {"▲ Better by 1.00", "▼ Worse by 1.00", "m0: 36 of 46 failures, worst first"} < set(page.texts)
    assert f"{100 * 38 / 48:.1f}" in page.bold
    assert len(page.crops) == 8 * 12 + sum(min(36, 46 - 4 * i) for i in range(10))


def test_figures(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(70, 70), disc(220, 150))
    predictions = write_photo(scratch / "model", "a", disc(70, 70))
    cli("evaluate", truth, predictions, "--figures", scratch / "figures", "--view", "a.png")
    assert {path.stem for path in (scratch / "figures").glob("*.png")} == {
        *("table", "ap-occlusion", "recall-occlusion", "precision-recall", "cost", "failures-1"),
        *("view-occlusion", "view-difference-1"),
    }
    view = Image.open(scratch / "figures/view-difference-1.png")
    assert [tint(view, x / 320, y / 240) for x, y in ((70, 70), (220, 150))] == ["grey", "blue"]

    cli("evaluate", truth, predictions, "--figures", scratch / "boxes", "--metrics", "bbox")
    assert [path.name for path in (scratch / "boxes").iterdir()] == ["table.png"]


def test_without_photos(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(70, 70), disc(220, 150))
    predictions = write_photo(scratch / "model", "a", disc(70, 70))
    cli("convert", truth, "--to", "coco", "--output", scratch / "far/truth.json")
    (truth / "a.png").unlink()
    cli("evaluate", scratch / "far/truth.json", predictions, "--html", scratch / "report.html")
    assert [tint(crop, 0.5, 0.5) for crop in Page(scratch / "report.html").crops] == ["blue"]


def test_corrections_replace_ap(scratch: Path) -> None:
    photo = sorted(shared("photos/tomato-laboro/images").iterdir())[0]
    (scratch / photo.name).write_bytes(photo.read_bytes())
    cli("segment", scratch / photo.name)
    path = scratch / f"{photo.stem}.json"
    labels = json.loads(path.read_text())
    path.write_text(json.dumps({**labels, "shapes": labels["shapes"][1:], "flags": {"checked": True}}))
    cli("evaluate", scratch, "--html", scratch / "report.html")
    page = Page(scratch / "report.html")
    assert {"Accepted · Occlusion", "Corrections", "Failures by kind"} < set(page.plots)
    assert "AP" not in page.texts
    assert any("(100.0%)" in text for text in page.texts)


def test_sweep(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(70, 70, 8), disc(315, 150, 8))
    for choice, least in ((("--probe-count", "5"), 0.0), (("--probe-photo", "a.png", "--probe-fruit", "2"), 0.13)):
        cli("evaluate", truth, truth, "--probe", scratch / "sweep.csv", *choice, "--html", scratch / "report.html")
        rows = list(csv.DictReader((scratch / "sweep.csv").read_text(encoding="utf-8-sig").splitlines()))
        hidden = [float(row["hidden"]) for row in rows]
        assert {(row["model"], row["fruit"]) for row in rows} == {("strawsnake", "1")}
        assert np.allclose(hidden, least + (1 - least) * np.arange(9) / 10, atol=0.06), hidden
        assert "A leaf over 1 fruit" in Page(scratch / "report.html").plots


def test_wrong_use(scratch: Path) -> None:
    truth = write_photo(scratch / "truth", "a", disc(70, 70))
    sweep = ("--probe", scratch / "sweep.csv")
    for options in (
        ("--html", truth / "a.json"),
        ("--format", "svg"),
        ("--view", "a.png"),
        ("--figures", scratch, "--format", "gif"),
        ("--figures", scratch, "--view", "a.png", "--metrics", "bbox"),
        ("--probe", scratch / "sweep.txt"),
        (*sweep, "--probe-count", "0"),
        (*sweep, "--metrics", "segm"),
    ):
        cli("evaluate", truth, truth, *options, status=2)
    for options, cause in (
        ((*sweep, "--probe-photo", "b.png"), "b.png"),
        ((*sweep, "--probe-photo", "a.png", "--probe-fruit", "2"), "only 1 fruit"),
        (("--html", truth / "a.png/report.html"), "a.png"),
    ):
        run = cli("evaluate", truth, truth, *options, status=1)
        assert cause in run.stderr
        assert "1 photo with 1 fruit" in run.stdout


main(
    test_page,
    test_text_stays_text,
    test_many_models,
    test_figures,
    test_without_photos,
    test_corrections_replace_ap,
    test_sweep,
    test_wrong_use,
)
