#!/usr/bin/env python3
"""Every tool and command in the real window, judged by the file that is saved."""

import base64
import io
from pathlib import Path

from easel import area, has_bounds, make_round, make_shape, make_square, open_easel
from PIL import Image
from rind_test import main


def test_soft_drag(scratch: Path) -> None:
    with open_easel(scratch, make_round(300, 300)) as easel:
        easel.drag((300, 200), (300, 180), (300, 160))
        (wide,) = easel.expect("a bulge", lambda s: has_bounds(s[0], 200, 160, 400, 400))
        assert len(wide["points"]) == 128

        easel.key("ctrl+z")
        easel.expect("one undo to take it back", lambda s: has_bounds(s[0], 200, 200, 400, 400))
        easel.click((300, 200), button=5, times=2)
        easel.key("bracketleft")
        easel.drag((300, 200), (300, 180), (300, 160))
        (narrow,) = easel.expect("a bulge", lambda s: has_bounds(s[0], 200, 160, 400, 400))
        before = area(make_round(300, 300))
        assert 0.45 < (area(narrow) - before) / (area(wide) - before) < 0.6  # three steps halve the reach

        easel.move((300, 400))
        easel.xdotool("mousedown", 1)
        easel.move((300, 450))
        easel.wait(lambda: not easel.is_plain((300, 450)), "the outline to follow")
        easel.xdotool("key", "Escape", "mouseup", 1)
        with easel.holding("Shift_L"):
            easel.drag((400, 300), (450, 300))
        (spiked,) = easel.expect("a spike alone", lambda s: has_bounds(s[0], 200, 160, 450, 400))
        assert sum(a != b for a, b in zip(narrow["points"], spiked["points"], strict=True)) == 1


def test_drawing(scratch: Path) -> None:
    with open_easel(scratch) as easel:
        easel.key("ctrl+n")
        for point in (100, 100), (300, 100), (900, 700), None, (100, 300):
            easel.click(point) if point else easel.key("BackSpace")
        easel.key("Return")
        easel.expect("a triangle", lambda s: s and len(s[0]["points"]) == 3 and has_bounds(s[0], 100, 100, 300, 300))
        assert easel.state("photo") == "a.png"

        easel.drag((500, 100), (700, 100), (700, 300), (500, 300), (500, 110))
        easel.expect("a freehand ring", lambda s: len(s) == 2 and len(s[1]["points"]) == 128)
        easel.key("b")
        easel.drag((100, 500), (300, 700))
        shapes = easel.expect("a box", lambda s: len(s) == 3 and has_bounds(s[2], 100, 500, 300, 700))
        assert shapes[2]["shape_type"] == "rectangle"

        easel.key("Escape")
        easel.wait_for_state("tool", "edit")
        easel.click((200, 100), times=2)
        easel.expect("a fourth vertex", lambda s: len(s[0]["points"]) == 4)
        easel.move((300, 100))
        easel.key("BackSpace")
        easel.expect("a vertex less", lambda s: has_bounds(s[0], 100, 100, 200, 300))


def test_strokes(scratch: Path) -> None:
    with open_easel(scratch, make_square(100, 100, 400)) as easel:
        easel.key("r")
        easel.drag((200, 80), (200, 200), (300, 200), (300, 100))
        easel.expect("a notch", lambda s: abs(area(s[0]) - 150_000) < 500)
        easel.key("o")
        easel.drag((200, 300), (300, 300), (300, 400), (200, 400), (200, 310))
        easel.expect("a hole", lambda s: abs(area(s[0]) - 140_000) < 1000)
        easel.key("s")
        easel.drag((600, 600), (700, 700))
        easel.wait_for_message("Draw right across a shape")
        easel.drag((400, 50), (400, 550))
        easel.expect("two fruit", lambda s: len(s) == 2 and has_bounds(s[1], 400, 100, 500, 500))
        easel.key("m")
        easel.expect("one again", lambda s: len(s) == 1 and abs(area(s[0]) - 140_000) < 1000)


def test_selection(scratch: Path) -> None:
    with open_easel(scratch, make_square(100, 100), make_square(200, 200), make_round(700, 300)) as easel:
        easel.click((250, 250), times=2)
        easel.key("shift+m")
        easel.expect("the one beneath to give way", lambda s: [area(x) for x in s[:2]] == [40_000, 30_000])
        easel.drag((50, 50), (450, 450))
        easel.key("ctrl+g")
        easel.expect("a group", lambda s: s[0]["group_id"] == s[1]["group_id"] != s[2]["group_id"])
        easel.key("ctrl+shift+g", "shift+Down")
        easel.expect("a nudge", lambda s: s[0]["group_id"] is None and s[0]["points"][0][1] > 100)

        easel.drag((700, 300), (700, 500))
        easel.key("shift+f")
        easel.expect("fewer vertices", lambda s: len(s[2]["points"]) < 100 and has_bounds(s[2], 600, 400, 800, 600))
        easel.key("shift+r", "shift+s", "ctrl+d")
        easel.expect("a duplicate", lambda s: len(s) == 4 and len(s[3]["points"]) == 128)
        with easel.holding("Control_L"):
            easel.click((150, 200))
        easel.key("ctrl+c", "Delete", "d")
        easel.expect("two deleted", lambda s: len(s) == 2)
        easel.wait_for_photo("b.png")
        easel.key("ctrl+v")
        easel.expect("two pasted", lambda s: len(s) == 2, name="b")


def test_other_kinds(scratch: Path) -> None:
    pixels = io.BytesIO()
    Image.new("L", (51, 51), 255).save(pixels, "PNG")
    shapes = [
        make_shape("rectangle", (100, 100), (200, 200), depth_mm=[1, 2]),
        make_shape("circle", (400, 150), (450, 150)),
        make_shape("mask", (600, 100), (650, 150), mask=base64.b64encode(pixels.getvalue()).decode()),
        make_shape("point", (100, 400)),
        make_shape("linestrip", (300, 400), (400, 400), (400, 500)),
    ]
    with open_easel(scratch, *shapes) as easel:
        for point in (200, 150), (450, 150), (600, 125), (100, 400), (400, 500):
            easel.wait(lambda point=point: not easel.is_plain(point), f"the shape at {point} to show")
            easel.drag(point, (point[0] + 50, point[1]))
        saved = easel.expect("the last drag", lambda s: has_bounds(s[4], 300, 400, 450, 500))
    assert [shape["shape_type"] for shape in saved] == [shape["shape_type"] for shape in shapes]
    assert has_bounds(saved[0], 100, 100, 250, 200) and saved[0]["depth_mm"] == [1, 2]
    assert has_bounds(saved[1], 400, 150, 500, 150)
    assert has_bounds(saved[2], 650, 100, 700, 150)
    assert has_bounds(saved[3], 150, 400, 150, 400)


if __name__ == "__main__":
    main(test_soft_drag, test_drawing, test_strokes, test_selection, test_other_kinds)
