"""What the Python tests share. They check Rind against the real tools that read its files, and drive its window."""

import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RIND_BUILD", ROOT / "build"))


class Skip(Exception):
    """Raised by a test that cannot run here, with the reason."""


def shared(name: str) -> Path:
    """NAME under ../shared. Skips the test if that folder is absent."""
    if not (ROOT.parent / "shared").is_dir():
        raise Skip("there is no ../shared")
    return ROOT.parent / "shared" / name


def cli(*arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    """Runs rind-cli, which must exit with STATUS."""
    run = subprocess.run([BUILD / "rind-cli", *arguments], capture_output=True, text=True, check=False)
    assert run.returncode == status, f"exit status {run.returncode}: {run.stderr}"
    return run


def main(*tests: Callable[[Path], None]) -> None:
    """Runs the tests, or those named as arguments, and prints TAP. Each gets a scratch folder and a fresh home."""
    chosen = [test for test in tests if len(sys.argv) == 1 or test.__name__ in sys.argv]
    failed = False
    print(f"1..{len(chosen)}")
    for number, test in enumerate(chosen, 1):
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as home:
            os.environ["HOME"] = home
            for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
                os.environ[f"XDG_{kind}_HOME"] = f"{home}/{kind.lower()}"
            try:
                test(Path(scratch))
                print(f"ok {number} {test.__name__}", flush=True)
            except Skip as reason:
                print(f"ok {number} {test.__name__} # SKIP {reason}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {test.__name__}", flush=True)
                failed = True
    sys.exit(failed)
