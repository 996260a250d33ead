#!/usr/bin/env python3
"""What goes wrong around the window is named with its cause, and costs no work."""

import os
import signal
from pathlib import Path

from folders import NO_MODEL, add_labels, add_photos, add_sample, draw_box, export, label_names
from rind_test import BUILD, main
from rind_window import Window

# Permission bits bind root only once it has given up the right to override them.
UNPRIVILEGED = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override") if os.geteuid() == 0 else ()


def bad_photos_are_explained_and_passed(scratch: Path) -> None:
    whole = add_sample(scratch)[0].read_bytes()
    bad = {"0-cut.png": whole[: len(whole) // 2], "0-empty.jpg": b"", "0-text.png": b"not a photo"}
    for name, content in bad.items():
        (scratch / name).write_bytes(content)
    with Window(scratch, *NO_MODEL) as window:
        for name, cause in zip(bad, ("truncated", "is empty", "not a"), strict=True):
            window.wait_for_state("photo", name)
            window.wait_for_message(name, cause)
            assert not window.is_enabled("accept")
            window.key("d")
        window.wait_until_enabled("accept")
        draw_box(window)
    assert len(list(scratch.glob("*.json"))) == 1


def missing_folder_leaves_the_window_usable(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    with Window(scratch / "absent", *NO_MODEL) as window:
        window.wait_for_message("absent", "No such")
        window.activate("open", f"b'{scratch}'")
        window.wait_for_photo("a.jpg")


def damaged_model_leaves_drawing_by_hand(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    model = scratch / "cut.safetensors"
    model.write_bytes((BUILD / "data/models/strawsnake.safetensors").read_bytes()[:100_000])
    with Window(scratch, "--model", model) as window:
        window.wait_for_message(model.name)
        window.wait_for_photo("a.jpg")
        assert window.state("model") == "none"
        draw_box(window)
    assert label_names(scratch / "a.jpg") == ["fruit"]


def missing_gpu_is_named(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    with Window(scratch, "--device", "cuda", environment={"CUDA_VISIBLE_DEVICES": ""}) as window:
        window.wait(lambda: any(word in window.messages() for word in ("CUDA", "GPU", "NVIDIA")), "the cause")
        window.wait_for_photo("a.jpg")


def read_only_folder_keeps_the_work_for_later(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    scratch.chmod(0o555)
    with Window(scratch, *NO_MODEL, prefix=UNPRIVILEGED) as window:
        window.wait_for_photo("a.jpg")
        draw_box(window)
        window.wait_for_message("a.json", "Permission denied")
        assert window.is_enabled("retry")
        window.quit()
    scratch.chmod(0o755)
    with Window(scratch, *NO_MODEL) as window:
        window.wait(lambda: label_names(scratch / "a.jpg") == ["fruit"], "the work to reach its file")


def broken_labels_are_not_overwritten_unasked(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    (scratch / "a.json").write_text('{"shapes": [')
    with Window(scratch, *NO_MODEL) as window:
        window.wait_for_message("a.json")
        window.wait_for_photo("a.jpg")
        draw_box(window)
        window.key("ctrl+s")
        window.wait_until_enabled("keep-mine")
        assert (scratch / "a.json").read_text() == '{"shapes": ['
        window.key("alt+m")
        window.wait_until_saved()
    assert label_names(scratch / "a.jpg") == ["fruit"]
    assert any(path.read_bytes() == b'{"shapes": [' for path in scratch.iterdir())


def conflict_can_keep_both(scratch: Path) -> None:
    photo = scratch / "a.jpg"
    add_photos(scratch, photo.name)
    scratch.chmod(0o555)
    with Window(scratch, *NO_MODEL, prefix=UNPRIVILEGED) as window:
        window.wait_for_photo(photo.name)
        draw_box(window)
        window.wait_until_enabled("retry")
        window.process.send_signal(signal.SIGSTOP)  # so that the other file comes before the next try
        scratch.chmod(0o755)
        add_labels(photo, "theirs")
        window.process.send_signal(signal.SIGCONT)
        window.wait_until_enabled("keep-both")
        assert label_names(photo) == ["theirs"]
        window.key("alt+b")
        window.wait(lambda: sorted(label_names(photo)) == ["fruit", "theirs"], "both shapes")


def two_windows_see_each_others_work(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    with Window(scratch, *NO_MODEL) as first, Window(scratch, *NO_MODEL) as second:
        first.wait_for_photo("a.jpg")
        second.wait_for_photo("a.jpg")
        draw_box(first)
        second.wait_for_shapes()
        draw_box(second, (50, 50))
        second.wait(lambda: len(label_names(scratch / "a.jpg")) == 2, "both boxes")


def a_second_window_leaves_unsaved_work_to_the_first(scratch: Path) -> None:
    add_photos(scratch, "a.jpg")
    scratch.chmod(0o555)
    with Window(scratch, *NO_MODEL, prefix=UNPRIVILEGED) as first:
        first.wait_for_photo("a.jpg")
        draw_box(first)
        first.wait_until_enabled("retry")
        with Window(scratch, *NO_MODEL, prefix=UNPRIVILEGED) as second:
            second.wait_for_photo("a.jpg")
            assert not second.is_enabled("undo")
            first.process.kill()
            first.process.wait()
    scratch.chmod(0o755)
    with Window(scratch, *NO_MODEL) as window:
        window.wait(lambda: label_names(scratch / "a.jpg") == ["fruit"], "the work to reach its file")


def work_that_cannot_be_saved_is_exported(scratch: Path) -> None:
    folder = scratch / "orchard"
    add_photos(folder, "a.jpg", "b.jpg")
    add_labels(folder / "a.jpg")
    folder.chmod(0o555)
    with Window(folder, *NO_MODEL, prefix=UNPRIVILEGED) as window:
        for name in ("a.jpg", "b.jpg"):
            window.wait_for_photo(name)
            draw_box(window)
            window.key("Return")
        window.wait_for_state("checked", True)
        assert len(export(window, scratch / "orchard-coco")) == 3
    folder.chmod(0o755)


def termination_saves_at_once(scratch: Path) -> None:
    add_photos(scratch, "a.jpg", "a.png")
    for number, name in ((signal.SIGTERM, "a.jpg"), (signal.SIGHUP, "a.png")):
        with Window(scratch / name, *NO_MODEL) as window:
            window.wait_for_photo(name)
            draw_box(window)
            window.process.send_signal(number)
            window.wait_for_exit()
    assert label_names(scratch / "a.json") == label_names(scratch / "a.png.json") == ["fruit"]


main(
    bad_photos_are_explained_and_passed,
    missing_folder_leaves_the_window_usable,
    damaged_model_leaves_drawing_by_hand,
    missing_gpu_is_named,
    read_only_folder_keeps_the_work_for_later,
    broken_labels_are_not_overwritten_unasked,
    conflict_can_keep_both,
    two_windows_see_each_others_work,
    a_second_window_leaves_unsaved_work_to_the_first,
    work_that_cannot_be_saved_is_exported,
    termination_saves_at_once,
)
