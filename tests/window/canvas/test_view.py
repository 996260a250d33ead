#!/usr/bin/env python3
"""Zooming, panning and what the canvas shows, judged by the screen's pixels."""

import math
from pathlib import Path

from easel import BACKGROUND, BLACK_PIXEL, make_round, open_easel
from rind_test import main


def test_zoom_and_pan(scratch: Path) -> None:
    with open_easel(scratch, make_round(200, 200, 50), make_round(800, 600, 50)) as easel:
        fitted, pointer = easel.state("view"), easel.to_screen((400, 300))
        with easel.holding("Control_L"):
            easel.click((400, 300), button=4, times=4)
        easel.wait(lambda: math.isclose(easel.state("view")[2], fitted[2] * 1.25**4), "the zoom")
        assert math.dist(easel.to_screen((400, 300)), pointer) < 4

        left, top, zoom = easel.state("view")
        easel.xdotool("mousedown", 2, "mousemove_relative", 30, 20, "sleep", 0.05, "mouseup", 2)
        easel.wait_for_state("view", (left + 30, top + 20, zoom))
        with easel.holding("space"):
            easel.xdotool("mousedown", 1, "mousemove_relative", 30, 20, "sleep", 0.05, "mouseup", 1)
        easel.wait_for_state("view", (left + 60, top + 40, zoom))

        easel.key("ctrl+0")
        easel.wait_for_state("zoom", 1.0)
        easel.key("ctrl+f")
        easel.wait_for_state("view", fitted)
        middle = easel.to_screen((500, 400))
        for key, centre in ("Tab", (200, 200)), ("Tab", (800, 600)), ("shift+Tab", (200, 200)):
            easel.key(key)
            easel.wait(lambda centre=centre: math.dist(easel.to_screen(centre), middle) < 3, f"{centre} in the middle")


def test_overlays_and_tone(scratch: Path) -> None:
    with open_easel(scratch, make_round(300, 300)) as easel:
        easel.wait(lambda: not easel.is_plain((300, 200)), "the outline")
        with easel.holding("h"):
            easel.wait(lambda: easel.is_plain((300, 200)), "the outline to hide")
        easel.wait(lambda: not easel.is_plain((300, 200)), "the outline to return")

        easel.drag((300, 300), (700, 500))
        easel.wait(lambda: not easel.is_plain((700, 400)) and easel.is_plain((300, 200)), "no trace to be left")
        easel.activate("brightness", "0.5")
        easel.wait(lambda: (easel.look((100, 700), 0) > BACKGROUND).all(), "a brighter photo")


def check_crisp_pixels(scratch: Path, scale: int = 1, with_gl: bool = False) -> None:
    with open_easel(scratch, scale=scale, with_gl=with_gl) as easel:
        easel.activate("zoom", "20.0")

        def is_square() -> bool:
            pixels = easel.look(BLACK_PIXEL, 150, scale)
            return (pixels == 0).all(axis=2).sum() == (pixels != BACKGROUND).any(axis=2).sum() == 20 * 20

        easel.wait(is_square, "a pixel to be a square of 20, with no seams around it")


def test_crisp_pixels(scratch: Path) -> None:
    check_crisp_pixels(scratch)


def test_crisp_pixels_at_double_scale(scratch: Path) -> None:
    check_crisp_pixels(scratch, scale=2)


def test_crisp_pixels_with_gl(scratch: Path) -> None:
    check_crisp_pixels(scratch, with_gl=True)


if __name__ == "__main__":
    main(
        test_zoom_and_pan,
        test_overlays_and_tone,
        test_crisp_pixels,
        test_crisp_pixels_at_double_scale,
        test_crisp_pixels_with_gl,
    )
