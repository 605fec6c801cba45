"""Holds each folder of lib/ to including only itself and the folders before it."""

import re
import unittest
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"
ORDER = [
    "base",
    "document",
    "schema",
    "identity",
    "catalog",
    "sources",
    "rules",
    "lint",
    "timer",
    "rerun",
    "report",
]


class Layers(unittest.TestCase):
    def test_every_folder_has_a_place(self):
        self.assertEqual({path.name for path in LIB.iterdir() if path.is_dir()}, set(ORDER))

    def test_no_folder_uses_a_later_one(self):
        for index, folder in enumerate(ORDER):
            allowed = {"timer"} if folder == "timer" else set(ORDER[: index + 1])
            for source in (LIB / folder).rglob("*"):
                if source.suffix in (".h", ".cpp", ".cu"):
                    used = set(re.findall(r'#include "(\w+)/', source.read_text(encoding="utf-8")))
                    self.assertEqual(used & set(ORDER) - allowed, set(), source)


if __name__ == "__main__":
    unittest.main()
