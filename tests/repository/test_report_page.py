"""kireport's page, in the real Chromium."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from contest import CARD, REFERENCE, Contest
from sandbox import INTERVAL, faster, main
from signing import SignedRepository

CORPUS = os.environ.get("KITOOLS_CORPUS")
HOSTILE = "</script><img src=x onerror=alert(1)><!--{data}"


def setUpModule():
    profile = unittest.enterModuleContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    Reading.browser = Browser(profile)
    unittest.addModuleCleanup(Reading.browser.close)


class Reading:
    def column(self, name):
        cells = f"[...document.querySelectorAll('td[data-label={name}]')]"
        return self.browser.evaluate(f"{cells}.map((cell) => cell.textContent)")

    def assert_fits_a_phone(self, route):
        self.visit(route, width=360)
        self.assertIn(HOSTILE, self.text(), route)
        shape = self.browser.evaluate("[document.images.length, document.documentElement.scrollWidth]")
        self.assertEqual(shape, [0, 360], route)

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


class Boards(Reading, Contest):
    def test_the_page_opens_on_a_board_with_its_table_and_its_record(self):
        for name, claim, took, code in (
            ("plain", 6, 6, REFERENCE),
            ("boast", 1, 3, None),
            ("honest", 2, 2, None),
        ):
            self.enter(name, claim, code=code)
            self.measure(name, took, device=CARD | {"driver": HOSTILE})
        self.enter("later", 1.5)
        self.make("records")
        self.visit()
        self.assertEqual((self.text("h1"), self.column("measured")), ("Boards", ["2 ms", "3 ms", "6 ms"]))
        self.assertEqual(self.column("run")[1], "boast run-refuted")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.record circle').length"), 3)
        self.tab_to("matmul-case on")
        self.assertRegex(self.text(), r"(?s)Not ranked.*later.*has not been rerun.*The record over time")
        for route in ("boards", self.browser.evaluate("location.hash.slice(1)")):
            self.assert_fits_a_phone(route)
        self.tab_to("boast")
        self.assertRegex(self.text(), r"(?s)Do not rely on this run.*Its code has rank 2 there")
        self.visit(f"run/{self.claims['honest'][0]}")
        self.assertIn("You can rely on this run", self.text(".trust"))

    def test_search_sorting_and_marks(self):
        self.enter("torch-compile-rms-norm", 3)
        self.enter("light", 0.2)
        self.enter(
            "gone", 2, ("NVIDIA H100", "NVIDIA GB200"), ("sm_90", "sm_100"), (", formFactor: PCIe", "")
        )
        self.enter(
            "crashed",
            10,
            ("status: passed", "status: timeout"),
            ("PCIe", "80GB PCIe"),
            ('"580.1"', '"570.1"'),
        )
        self.retract("gone", HOSTILE)
        self.make("records")
        for words, count in (
            ("torch.compile", 1),
            ("RMSNorm, bfloat16", 1),
            ("fastest GEMM on an H100", 1),
            ("gb200", 1),
            ("(.*", 4),
        ):
            self.visit("runs")
            self.browser.press("/", *words)
            self.assertRegex(self.text("[role=status]"), f"^{count} run", words)
        self.visit("runs?q=light gb200")
        self.assertIn("all of these words: “light” (1) “gb200” (1)", self.text("[role=status]"))
        self.visit("runs?q=light b200")
        self.assertIn("No run matches “b200”", self.text("[role=status]"))
        self.tab_to("Search for")
        self.assertEqual(self.column("run"), ["light faster-than-light"])

        self.visit("runs")
        self.tab_to("value")
        self.assertEqual(self.column("value"), ["200 µs", "2 ms", "3 ms", "10 ms"])
        self.browser.press("Enter")
        self.assertRegex(
            "\n".join(self.column("run")), r"^crashed not passed: timeout.*\n.*\ngone retracted \(</script>"
        )
        self.assert_fits_a_phone("runs")
        self.assertRegex(self.text("[name=standing]"), r"unverified \(4\)\s+reproduced \(0\)")
        self.assertEqual(
            self.text("[name=gpu]").split("\n"), ["all", "NVIDIA GB200 (1)", "NVIDIA H100 PCIe (3)"]
        )
        for words, card in (("nvidia h100", "NVIDIA H100 PCIe"), ("gb200", "NVIDIA GB200")):
            self.visit("runs")
            self.browser.evaluate("document.querySelector('[name=gpu]').focus()")
            self.browser.press(*words)
            self.assertEqual(set(self.column("GPU")), {card})
        self.visit("cohorts")
        self.browser.press("/", "ArrowDown", "Enter")
        self.assertRegex(self.text(), r"(?s)Lower is better.*1 ms.*light faster-than-light")


class Page(Reading, SignedRepository):
    def test_a_page_on_one_run_counts_as_any_other_and_keeps_its_links_to_causes(self):
        self.write("records/a.yaml", self.sealed((f"confidence95: {INTERVAL}", ""), ("2026-03", "2999-03")))
        self.write("records/b.yaml", self.sealed(*faster("b")))
        self.make("records", "--run=tiled-run")
        self.visit()
        self.assertRegex(self.text(), r"(?s)kireport worked the interval out.*A dashed bar")
        self.tab_to("observed-in-future")
        route, title = self.browser.evaluate("location.hash.slice(1)"), self.text("h1")
        self.visit("overview")
        self.assertRegex(self.text(), r"(?s)^2 runs in records.*2 unverified.*own\t2")
        self.write("records/broken.yaml", "[")
        self.make("records")
        self.visit(route)
        self.assertEqual(self.text("h1"), title)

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
            self.assert_fits_a_phone(route)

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

        self.visit("runs?q=mlperf")
        self.assertRegex(self.column("value")[0], r"^[\d.]+ tokens_s$")
        self.browser.evaluate("document.querySelector('.more').click()")
        self.browser.press("ArrowDown")
        place = "[scrollY, document.activeElement.href, document.querySelectorAll('tbody tr').length]"
        before = self.browser.evaluate(place)
        self.browser.press("Enter")
        self.assertIn("tokens_s, the reported", self.text())
        self.browser.evaluate(
            "new Promise((done) => { addEventListener('hashchange', done); history.back(); })"
        )
        self.assertEqual((self.browser.evaluate(place), before[2]), (before, 200))


main("ssh-keygen", "chromium")
