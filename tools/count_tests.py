#!/usr/bin/env python3
"""Sums the test cases in meson's logs, names the skipped ones, and fails unless all went well."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lint-status", type=int, required=True)
    parser.add_argument("logs", type=Path, nargs="+")
    arguments = parser.parse_args()
    passed, failed = (1, 0) if arguments.lint_status == 0 else (0, 1)
    skips: Counter[str] = Counter()
    for log in arguments.logs:
        for program in map(json.loads, log.read_text().splitlines()):
            lines = program["stdout"].splitlines()
            results = [line.partition("# SKIP") for line in lines if line.startswith("ok ")]
            passed += sum(not mark for _, mark, _ in results)
            skips.update(reason.strip() for _, mark, reason in results if mark)
            # A program that crashes reports no failed case.
            failed += max(sum(line.startswith("not ok") for line in lines), program["result"] not in ("OK", "SKIP"))
    for reason, count in skips.most_common():
        print(f"Skipped {count}: {reason}")
    print(f"{passed} passed, {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
