"""The wheel, built from a copy of the sources and installed by pip once that copy is gone."""

import json
import os
import shutil
from pathlib import Path

from sandbox import ROOT, Sandbox, main, skip

BUILDER = os.environ.get("KITOOLS_WHEEL_PYTHON")
BUILD = Path(os.environ["KITOOLS_BUILD"])


class Wheel(Sandbox):
    def test_every_tool_works_in_a_new_environment(self):
        sources = shutil.copytree(
            ROOT, self.home / "sources", ignore=shutil.ignore_patterns(".*", "build", "build-*")
        )
        # Optimising would triple the time of this build.
        settings = ("cmake.build-type=None", "cmake.define.CMAKE_UNITY_BUILD_BATCH_SIZE=0")
        flags = ("--no-build-isolation", "--no-index", *(f"--config-settings={one}" for one in settings))
        self.env["CMAKE_INCLUDE_PATH"] = os.environ["KITOOLS_VALIJSON"]
        self.call(BUILDER, "-m", "pip", "wheel", *flags, "--wheel-dir", self.home, sources)
        shutil.rmtree(sources)
        (wheel,) = self.home.glob("kitools-*-py3-none-*.whl")
        self.call(BUILDER, "-m", "venv", self.home / "venv")
        programs = self.home / "venv/bin"
        self.call(programs / "pip", "install", "--no-index", wheel)

        self.assertEqual(
            *({path.name for path in folder.glob("ki*")} for folder in (programs, BUILD / "bin"))
        )
        self.assertIn("20 of 20 digests", self.call(programs / "kilint", ROOT / "fixtures/records").stdout)
        if not (programs / "kiverify").exists():
            return print("skipped: kiverify, which is not built")
        # Only that environment has a PyTorch, which is the stand-in.
        (packages,) = self.home.glob("venv/lib/python*/site-packages")
        self.write(packages / "standin.pth", str(ROOT / "tests/standin/python"))
        model = "import torch\nclass Model{}(torch.Module):\n"
        model += "    def forward(self, x): torch.work(2e6); return x * 2\n"
        self.write("mine.py", model.format("New"))
        self.write(
            "problem.py",
            model.format("") + "def get_inputs(): return [torch.rand(4, 8)]\nget_init_inputs = list\n",
        )
        self.env.update(LD_LIBRARY_PATH=str(BUILD / "standin/new"), PYTHONDONTWRITEBYTECODE="1")
        given = (programs / "kiverify", "--solution=mine.py", "--problem=problem.py")
        (checked,) = json.loads(self.call(*given, "--check", "--format=json").stdout)["results"]
        self.assertEqual((checked["verdict"], checked["isolation"]), ("passed", "sandbox"))
        self.call(*given, "--record", "--out=records")
        self.assertIn("No findings", self.call(programs / "kilint", "records", "--strict").stdout)


if not BUILDER:
    skip("KITOOLS_WHEEL_PYTHON is not set")
main("cmake")
