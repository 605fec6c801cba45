"""Runs every bench_*.py beside this file, or those named. Usage: run.py BUILD_DIR [NAME...]"""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    for script in sorted(Path(__file__).parent.glob("bench_*.py")):
        name = script.stem.removeprefix("bench_")
        if name in sys.argv[2:] or len(sys.argv) == 2:
            print(f"== {name}", flush=True)
            importlib.import_module(script.stem).run(Path(sys.argv[1]) / "bin")
