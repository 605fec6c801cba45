"""kireport's page, in the real Chromium."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from sandbox import faster, main
from signing import SignedRepository

CORPUS = os.environ.get("KITOOLS_CORPUS")
HOSTILE = "</script><img src=x onerror=alert(1)><!--{data}"


class Page(SignedRepository):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.addClassCleanup(cls.browser.close)

    def make(self, *arguments, **options):
        self.page = self.home / "report.html"
        self.call("kireport", *arguments, "--format=html", "--output", self.page, **options)

    def visit(self, route="", width=1280):
        self.browser.open(f"{self.page.as_uri()}#{route}", width)

    def text(self, selector="main"):
        self.assertEqual((self.browser.complaints(), self.browser.requests()), ([], [self.page.as_uri()]))
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).innerText")

    def tab_to(self, words):
        for _ in range(60):
            self.browser.press("Tab")
            if words in self.browser.evaluate("document.activeElement.innerText"):
                return self.browser.press("Enter")
        self.fail(f"Tab does not reach {words!r}")

    def test_a_link_leads_to_a_run_with_its_plot_and_its_reruns(self):
        self.write("records/b.yaml", self.sealed(*faster("b")))
        self.verify("north")
        self.verify("south", "not-reproduced")
        self.make("records")
        self.visit(f"run/{self.digest}")
        self.assertEqual(self.text("h1"), "tiled-run")
        self.assertRegex(self.text(), r"(?s)disputed.*Interval.*Reruns.*not-reproduced.*south")
        self.visit("runs?standing=disputed")
        self.assertEqual(self.text("[role=status]"), "1 run")
        for route in ("run/none", "cause/constructor", "cohort/x", "toString", "%"):
            self.visit(route)
            self.assertEqual(self.text("h1"), "Not in this report")

    def test_every_view_keeps_text_as_text_and_fits_a_phone(self):
        self.write("records/b.yaml", self.sealed(*faster("b" * 150), ("NVIDIA H100", json.dumps(HOSTILE))))
        self.verify("north", "not-reproduced", reason=HOSTILE)
        self.make("records")
        cohort = next(f"cohort/{run['comparisonKey']}" for run in self.report()["runs"] if run["rank"])
        for route in ("overview", "runs", "findings", f"run/{self.digest}", "cohorts", cohort):
            self.visit(route, width=360)
            self.assertIn(HOSTILE, self.text(), route)
            shape = self.browser.evaluate("[document.images.length, document.documentElement.scrollWidth]")
            self.assertEqual(shape, [0, 360], route)

    @unittest.skipUnless(CORPUS, "KITOOLS_CORPUS is not set")
    def test_from_the_exports_overview_to_a_cause_and_a_cohort_by_keyboard(self):
        self.make(Path(CORPUS) / "catalog.jsonl.zst", cwd=self.home)
        self.assertLess(self.page.stat().st_size, 10_000_000)
        self.visit()
        self.tab_to("operation-mismatch")
        self.assertEqual(self.text("h1"), "operation-mismatch: 43 errors with one cause")
        self.visit()
        self.browser.press("/", *"operation-mismatch")
        self.assertRegex(self.text("[role=status]"), "^43 runs here · 1 cause")
        self.browser.press("ArrowDown", "ArrowDown", "ArrowUp", "Enter")
        self.assertIn("operation-mismatch", self.text())
        name = self.text("h1")
        self.tab_to("Its cohort")
        self.assertRegex(self.text(), f"(?s)This cohort ranks.*{name}")


main("ssh-keygen", "chromium")
