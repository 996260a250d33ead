#!/usr/bin/env python3
"""Times decoding and resizing beside OpenCV and Pillow, then stepping through large folders. Prints Markdown.

Run it with a Python that has OpenCV and Pillow: "$RIND_PEERS_PYTHON" tests/bench/photos/bench_photos.py
"""

import argparse
import io
import os
import shutil
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

BUILD = Path(os.environ.get("RIND_BUILD", Path(__file__).resolve().parents[3] / "build"))
Job = Callable[[], object]


def run_rind(program: str, *arguments: object) -> dict[str, float]:
    output = subprocess.check_output([BUILD / "tests/bench/photos" / program, *map(str, arguments)], text=True)
    return {name: float(value) for name, value in (line.split("\t") for line in output.splitlines())}


def write_photo(path: Path, width: int) -> None:
    """The sample with a sensor's noise, which makes a JPEG of a camera's weight: about 7 MB for 24 MP."""
    pixels = cv2.resize(cv2.imread(str(BUILD / "data/sample/1-red-apples.png")), (width, width * 2 // 3))
    noise = np.empty(pixels.shape[:2], np.uint8)
    cv2.randn(noise, 10, 3)
    cv2.imwrite(str(path), cv2.add(pixels, cv2.merge([noise] * 3)))


def make_peers(jpeg: Path, png: Path) -> dict[str, tuple[Job, Job]]:
    """OpenCV's and Pillow's quickest way to do each job, reduced decoding included."""
    array, image = cv2.imread(str(jpeg)), Image.open(jpeg).convert("RGB")

    def size(side: int) -> tuple[int, int]:
        return side, round(side * image.height / image.width)

    def opencv_to(side: int) -> object:
        modes = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
        mode = next((mode for factor, mode in modes.items() if image.width // factor >= side), cv2.IMREAD_COLOR)
        return cv2.resize(cv2.imread(str(jpeg), mode), size(side), interpolation=cv2.INTER_AREA)

    def pillow_to(side: int) -> object:
        opened = Image.open(jpeg)
        opened.draft("RGB", size(side))
        return opened.resize(size(side), Image.Resampling.BOX)

    small_array, small_image = cv2.resize(array, size(600)), image.resize(size(600))
    return {
        "Decode a JPEG": (lambda: cv2.imread(str(jpeg)), lambda: Image.open(jpeg).load()),
        "Decode a JPEG to 896 px": (lambda: opencv_to(896), lambda: pillow_to(896)),
        "Decode a JPEG to 128 px": (lambda: opencv_to(128), lambda: pillow_to(128)),
        "Decode a PNG": (lambda: cv2.imread(str(png)), lambda: Image.open(png).load()),
        "Shrink to 896 px": (
            lambda: cv2.resize(array, size(896), interpolation=cv2.INTER_AREA),
            lambda: image.resize(size(896), Image.Resampling.BOX),
        ),
        "Enlarge 600 to 896 px": (
            lambda: cv2.resize(small_array, size(896), interpolation=cv2.INTER_LINEAR),
            lambda: small_image.resize(size(896), Image.Resampling.BILINEAR),
        ),
        "Turn a quarter": (
            lambda: cv2.rotate(array, cv2.ROTATE_90_CLOCKWISE),
            lambda: image.transpose(Image.Transpose.ROTATE_270),
        ),
        "Encode a JPEG": (lambda: cv2.imencode(".jpg", array), lambda: image.save(io.BytesIO(), "JPEG", quality=95)),
    }


def compare_pixels(jpeg: Path, png: Path, repeats: int) -> None:
    rind = run_rind("bench-pixels", repeats, jpeg, png)
    width, height = Image.open(jpeg).size
    print(f"| {width}×{height}, ms | Rind | OpenCV {cv2.__version__} | Pillow {Image.__version__} | Lead |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, jobs in make_peers(jpeg, png).items():
        opencv, pillow = (1e3 * min(timeit.repeat(job, number=1, repeat=repeats)) for job in jobs)
        print(f"| {name} | {rind[name]:.2f} | {opencv:.2f} | {pillow:.2f} | {min(opencv, pillow) / rind[name]:.1f}× |")


def measure_folder(photo: Path, n_photos: int, n_steps: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(n_photos):
            path = Path(folder, f"IMG_{number}.jpg")
            if number % 10_000 == 0:  # a file can have only so many links
                original = shutil.copy(photo, path)
            else:
                path.hardlink_to(original)
        os.utime(folder, (0, 0))  # a folder that has only just changed is listed twice
        return run_rind("bench-folder", folder, n_steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="few repeats and steps, and no 200 MP photo")
    quick = parser.parse_args().quick
    with tempfile.TemporaryDirectory() as scratch:
        jpeg, png, huge = Path(scratch, "photo.jpg"), Path(scratch, "photo.png"), Path(scratch, "huge.jpg")
        write_photo(jpeg, 6000)
        write_photo(png, 6000)
        compare_pixels(jpeg, png, 3 if quick else 9)

        columns = {"10,000 of 24 MP": measure_folder(jpeg, 10_000, 8 if quick else 200)}
        if not quick:
            write_photo(huge, 17_320)
            columns |= {
                "100,000 of 24 MP": measure_folder(jpeg, 100_000, 20),
                "10 of 200 MP": measure_folder(huge, 10, 8),
            }
    print(f"\n| Folder, without the window | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(f'{column[name]:.1f}' for column in columns.values())} |")


if __name__ == "__main__":
    main()
