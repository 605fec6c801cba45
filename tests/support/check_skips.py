"""Lists each test and case that was skipped, from the file that `ctest --output-junit` wrote.

Under CI it exits with 1 if one of them is not in ALLOWED.
"""

import fnmatch
import os
import re
import sys
from xml.etree import ElementTree

# Patterns of ctest's name for a test and of the reason that the test gives, and why CI may do without it.
ALLOWED = (
    ("*", "KITOOLS_CORPUS is not set", "the corpus may not be distributed"),
    ("*", "KITOOLS_KERNELBENCH*", "CI fetches packages, and clones no other repository"),
    ("*", "KITOOLS_KERNELINDEX is not set", "CI fetches packages, and clones no other repository"),
    ("*", "KITOOLS_SLOW_TESTS *", "only the GitHub workflow has the time"),
    ("repository.wheel", "KITOOLS_WHEEL_PYTHON is not set", "the release workflow builds the wheel"),
    ("repository.setup", "only root can give a file away", "CI need not run as root"),
    ("robustness.limits", "*a sanitizer*", "the build without sanitizers runs it"),
    ("kiverify.conditions", "no PID namespace can be made here", "a container may forbid one"),
    ("kiverify.safety", "no mount namespace can be made here", "a container may forbid one"),
    ("kiverify.nvcc", "wgmma and TMA need CUDA 12", "Debian 12 has CUDA 11.8"),
    ("kiverify.refusals", "this machine has a driver", "a driver cannot be hidden"),
)
# How a script or run_script.py tells of a skip, and how GoogleTest does.
SCRIPT_SKIP = re.compile(r"^skipped(?: (?P<case>\S.*?))?: (?P<reason>.*)", re.M)
GTEST_SKIP = re.compile(r": Skipped\n(?P<reason>(?s:.*?))\s*^\[  SKIPPED \] (?P<case>\S+)", re.M)


def skips_in(results):
    """Each as ctest's name for the test, the case within it if there is one, and the reason."""
    for test in ElementTree.parse(results).iter("testcase"):
        name, output = test.get("name"), test.findtext("system-out", "")
        told = [*SCRIPT_SKIP.finditer(output), *GTEST_SKIP.finditer(output)]
        for skip in told:
            yield name, None if skip["case"] == name else skip["case"], skip["reason"]
        if not told and test.get("status") in ("notrun", "disabled"):
            yield name, None, "it gave no reason"


def is_allowed(name, reason):
    return any(
        fnmatch.fnmatchcase(name, names) and fnmatch.fnmatchcase(reason, reasons)
        for names, reasons, _ in ALLOWED
    )


def main(results):
    is_strict = os.environ.get("CI", "").lower() in ("true", "on", "1")
    forbidden = 0
    for name, case, reason in skips_in(results):
        is_forbidden = is_strict and not is_allowed(name, reason)
        forbidden += is_forbidden
        label = f"{name} ({case})" if case else name
        print(f"{'FAILED, because it was skipped' if is_forbidden else 'Skipped'}: {label}: {reason}")
    if forbidden:
        print("Under CI, a test may be skipped only for a reason that tests/support/check_skips.py lists.")
    return 1 if forbidden else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
