import os

from hooked import Hooked
from sandbox import main, skip


class BuildingHook(Hooked):
    def test_builds_once_and_is_a_gate(self):
        # Optimising would double the time of the one build from scratch that the tests make.
        self.env["CXXFLAGS"] = "-O0"
        self.env["CMAKE_INCLUDE_PATH"] = os.environ["KITOOLS_VALIJSON"]
        self.install("kilint")
        self.check_gate()

        (built,) = self.home.glob(".cache/kitools/*/kilint")
        self.assertEqual(sorted(path.name for path in built.parent.iterdir()), ["kilint"])
        built.write_text("#!/bin/sh\nkill -ABRT $$\n")
        self.assert_blocked("the records were not checked", "--allow-empty")


if not os.environ.get("KITOOLS_SLOW_TESTS"):
    skip("KITOOLS_SLOW_TESTS is not set")
main("pre-commit", "cmake", "ninja")
