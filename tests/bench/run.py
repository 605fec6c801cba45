"""Runs every bench_*.py beside this file, or those named, and fails if a target is missed.

Usage: run.py BUILD_DIR [NAME...]
"""

import importlib
import sys
from pathlib import Path

import measure

if __name__ == "__main__":
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    names = sys.argv[2:] or known
    if unknown := sorted(set(names) - set(known)):
        sys.exit(f"there is no benchmark {unknown[0]}, only {', '.join(known)}")
    for name in names:
        print(f"== {name}", flush=True)
        importlib.import_module(f"bench_{name}").run(Path(sys.argv[1]) / "bin")
    if measure.missed:
        sys.exit(f"missed: {'; '.join(measure.missed)}")
