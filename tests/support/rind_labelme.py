"""Opens and edits files with LabelMe's own code: Debian's, and the newest where RIND_LABELME_PYTHON names it."""

import os
import subprocess
from pathlib import Path

from rind_test import Skip

DEBIAN_PYTHON = "/usr/bin/python3"

LOAD = """
import sys
try:
    from labelme._label_file import read_label_file as load
except ImportError:
    from labelme.label_file import LabelFile as load
for path in sys.argv[1:]:
    try:
        load(filename=path)
        print(path)
    except Exception as error:
        print(path, repr(error), file=sys.stderr)
"""

# The edit is the window's: it goes through LabelMe's canvas, shapes and save command.
EDIT = """
import sys
from labelme.app import MainWindow
from labelme.config import get_config
from qtpy import QtCore, QtWidgets
application = QtWidgets.QApplication([])
window = MainWindow(config=get_config())
window.loadFile(sys.argv[1])
shapes = list(window.canvas.shapes)
def move(shape, x, y):
    shape.moveBy(QtCore.QPointF(x, y))
def copy(shape):
    twin = shape.copy()
    window.addLabel(twin)
    return twin
def delete(shape):
    window.remLabels([shape])
def tick(flag):
    window.flag_widget.findItems(flag, QtCore.Qt.MatchExactly)[0].setCheckState(QtCore.Qt.Checked)
exec(sys.argv[2])
assert window.saveLabels(sys.argv[1])
"""


def run(python: str, code: str, *arguments: str | Path) -> str:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [python, "-c", code, *arguments], capture_output=True, text=True, env=environment, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def newest_python() -> str:
    if "RIND_LABELME_PYTHON" not in os.environ:
        raise Skip("RIND_LABELME_PYTHON is not set")
    return os.environ["RIND_LABELME_PYTHON"]


def opened_by(python: str, paths: list[Path]) -> set[Path]:
    return {Path(line) for line in run(python, LOAD, *paths).splitlines()}


def edit(path: Path, statements: str) -> None:
    """Opens PATH in Debian's LabelMe, runs STATEMENTS on its `shapes` with the functions above, and saves."""
    run(DEBIAN_PYTHON, EDIT, path, statements)
