#!/usr/bin/env python3
"""A damaged or hostile model file gives a message that names it and the cause, and nothing is written."""

import json
import os
import random
import struct
import subprocess
from pathlib import Path

from rind_datasets import make_photo
from rind_models import STRAWSNAKE, Json, join, split
from rind_test import BUILD, cli, main

HEADER, DATA = split(STRAWSNAKE)
FLOATS, BYTES = "yolo.stem.conv.weight", "snakes.0.fuse.weight"


def assert_refused(scratch: Path, content: bytes | None, cause: str) -> None:
    model, photo = scratch / "bad.safetensors", make_photo(scratch / "a.png")
    if content is not None:
        model.write_bytes(content)
    messages = cli("segment", photo, "--model", model, status=1).stderr
    assert model.name in messages and cause in messages, (cause, messages)
    assert not photo.with_suffix(".json").exists()


def changed(name: str, **keys: object) -> bytes:
    return join(HEADER | {name: HEADER[name] | keys}, DATA)


def without(name: str) -> bytes:
    return join({key: value for key, value in HEADER.items() if key != name}, DATA)


def with_value(name: str, value: float) -> bytes:
    start, end = HEADER[name]["data_offsets"]
    return join(HEADER, DATA[:start] + struct.pack("<f", value) * ((end - start) // 4) + DATA[end:])


def test_no_model_at_all(scratch: Path) -> None:
    assert_refused(scratch, None, "cannot be read")
    os.mkfifo(scratch / "bad.safetensors")
    assert_refused(scratch, None, "")
    (scratch / "bad.safetensors").unlink()
    assert_refused(scratch, b"", "empty")
    for content in (
        b"PK\x03\x04 a PyTorch archive",
        b"version https://git-lfs.github.com/spec/v1\n",
        struct.pack("<Q", 2**64 - 4) + b"{}",
        join("[" * 1_000_000),
        join("[]"),
    ):
        assert_refused(scratch, content, "safetensors header")


def test_cut_short(scratch: Path) -> None:
    whole = STRAWSNAKE.read_bytes()
    assert_refused(scratch, whole[:1000], "safetensors header")
    assert_refused(scratch, whole[:-1], "cut short")


def test_arrays_that_lie(scratch: Path) -> None:
    start, end = HEADER[FLOATS]["data_offsets"]
    lies: list[Json] = [
        {"shape": [2**31 - 1] * 4},
        {"shape": [-16, -3, 3, 3]},
        {"shape": [16, 3, 3, 3, 1]},
        {"shape": [16.5, 3, 3, 3]},
        {"shape": "16"},
        {"data_offsets": [end, start]},
        {"data_offsets": [2**63, 2**63 + end - start]},
        {"data_offsets": []},
        {"dtype": None},
    ]
    for lie in lies:
        assert_refused(scratch, changed(FLOATS, **lie), "do not agree")
    assert_refused(scratch, changed(FLOATS, dtype="F16"), "F16")
    assert_refused(scratch, changed(FLOATS, shape=[3, 16, 3, 3]), "the network needs")
    assert_refused(scratch, changed(FLOATS, shape=[0, 2**31 - 1], data_offsets=[0, 0]), "the network needs")
    assert_refused(scratch, without(FLOATS), "is missing")
    assert_refused(scratch, without(BYTES + ".scale"), "lacks a scale")
    assert_refused(scratch, with_value(FLOATS, float("nan")), "not numbers")
    assert_refused(scratch, with_value(BYTES + ".scale", float("inf")), "not numbers")


def test_metadata_that_lies(scratch: Path) -> None:
    assert_refused(scratch, without("__metadata__"), "architecture")
    assert_refused(scratch, changed("__metadata__", architecture="resnet"), "resnet")
    assert_refused(scratch, changed("__metadata__", architecture="green-fruit"), "is missing")
    assert_refused(scratch, changed("__metadata__", ablation="no-brakes"), "ablation")
    assert_refused(scratch, changed("__metadata__", labels='["a", "b"]'), "the network needs")
    for labels in ("[]", "[1]", '[""]', "fruit", json.dumps([str(i) for i in range(257)])):
        assert_refused(scratch, changed("__metadata__", labels=labels), "labels")


def test_absurd_weights_do_no_harm(scratch: Path) -> None:
    """No check can tell these from a trained model, so they must run to an end or a message."""
    rng = random.Random(1)
    photo = make_photo(scratch / "a.png", (896, 32))
    names = [name for name in HEADER if HEADER[name].get("dtype") == "F32"]
    cases = [(rng.choice(names), rng.choice([3e38, -3e38])) for _ in range(4)]
    for name, value in [*cases, ("yolo.stem.bn.running_var", -1), ("yolo.classes.2.2.bias", 3e38)]:
        (scratch / "model").write_bytes(with_value(name, value))
        command = [BUILD / "rind-cli", "segment", photo, "--model", scratch / "model", "--output", scratch / name]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        assert run.returncode == 0 or (run.returncode == 1 and "could not be run" in run.stderr), (name, run.stderr)


main(
    test_no_model_at_all,
    test_cut_short,
    test_arrays_that_lie,
    test_metadata_that_lies,
    test_absurd_weights_do_no_harm,
)
