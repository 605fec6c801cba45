"""Runs a test script, and has each unittest case that is skipped print a line for check_skips.py.

If every case was skipped, the exit status is 77, which ctest shows as a skip.
"""

import runpy
import sys
import unittest
from pathlib import Path

SKIPPED = 77


class ResultThatNamesSkips(unittest.TextTestResult):
    any_skipped = any_passed = False

    def addSkip(self, test, reason):
        super().addSkip(test, reason)
        ResultThatNamesSkips.any_skipped = True
        print(f"\nskipped {test.id().removeprefix('__main__.')}: {reason}", flush=True)

    def addSuccess(self, test):
        super().addSuccess(test)
        ResultThatNamesSkips.any_passed = True


def main():
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).resolve().parent)
    unittest.TextTestRunner.resultclass = ResultThatNamesSkips
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as end:
        if not end.code and ResultThatNamesSkips.any_skipped and not ResultThatNamesSkips.any_passed:
            return SKIPPED
        raise


if __name__ == "__main__":
    sys.exit(main())
