import json
import shutil
import unittest

from importing import BY_HAND, SINGLE, SWEEP, Importing
from sandbox import main


class GoogleBenchmark(Importing):
    def rows(self, *rows, date="2018-06-13 13:02:42"):
        rows = [{"iterations": 99, "time_unit": "us", "name": name, "real_time": time} for name, time in rows]
        self.write("old.json", json.dumps({"context": {"date": date}, "benchmarks": rows}))

    @unittest.skipUnless(shutil.which("timed_program"), "Google Benchmark is not installed")
    def test_what_the_real_library_writes(self):
        for aggregates_only in ("false", "true"):
            self.call(
                "timed_program",
                "--benchmark_out=real.json",
                f"--benchmark_report_aggregates_only={aggregates_only}",
            )
            runs = self.imported("gbench", "real.json", *SWEEP, *BY_HAND[:2])
            timings = [(run["timing"]["samples"], run["timing"]["latencyNs"]["mean"]) for run in runs]
            self.assertEqual(timings, [(3, 10000), (3, 40000)])
            self.assertEqual("rawSamples" in runs[0]["timing"], aggregates_only == "false")
            self.assertRegex(self.said, '(?s)broken: it failed: "out of memory".*several threads')
            self.lint("out.json")

    def test_the_date_is_the_files_and_the_host_is_not(self):
        (run,) = self.imported("gbench", "gbench.json", *SINGLE, *BY_HAND[:2])
        self.assertEqual(run["observedAt"], "2026-03-05T08:38:15.000Z")
        self.assertNotIn("someones-box", self.read("out.json"))

    def test_old_files(self):
        self.rows(("f_mean", 10), ("f_median", 11), ("f_stddev", 1), ("reduce_mean", 20))
        self.refused(2, "--observed-at", "gbench", "old.json", *SINGLE, *BY_HAND[:2], "--only=f")
        (run,) = self.imported("gbench", "old.json", *SINGLE, *BY_HAND, "--only=f")
        self.assertEqual(
            run["timing"], {"primaryStatistic": "mean", "latencyNs": {"mean": 10000, "median": 11000}}
        )
        (run,) = self.imported("gbench", "old.json", *SINGLE, *BY_HAND, "--only=reduce_mean")
        self.assertEqual(
            run["timing"], {"primaryStatistic": "mean", "samples": 1, "latencyNs": {"mean": 20000}}
        )

    def test_the_hosts_clock_is_not_called_cuda_events(self):
        self.rows(("f", 10))
        self.imported("gbench", "old.json", *SINGLE, *BY_HAND)
        self.assertEqual(self.submission["runs"][0]["protocol"]["spec"]["measurement"]["timer"], "host_clock")
        self.assertIn("--timer is not used", self.said)

    def test_a_bare_nan_spoils_only_its_benchmark(self):
        self.rows(("f/elements:8", 10), ("f/elements:8", float("nan")), ("f/elements:9", 10))
        self.assertEqual(len(self.imported("gbench", "old.json", *SWEEP, *BY_HAND)), 1)
        self.assertRegex(self.said, "f/elements:8: its real_time is .*NaN")

    def test_an_argument_or_a_counter_may_have_the_name_of_a_setting(self):
        start = '"threads": 1, "iterations": 99, "real_time": 10, "time_unit": "us"'
        rows = (
            ("f/elements:8/threads:256/manual_time", ""),
            ("g/elements:8/threads:64", ""),
            ("g/elements:8/threads:1", ""),
            ("h/elements:8/iterations:4", ""),
            ("counted/elements:8", ', "threads": 2.56e+02'),
            ("labelled/elements:8", ', "label": "fp16"'),
            ("doubtful/elements:8", ', "real_time": 3'),
        )
        text = ",".join(f'{{"name": "{name}", {start}{more}}}' for name, more in rows)
        self.write("a.json", f'{{"context": {{}}, "benchmarks": [{text}]}}')
        self.assertEqual(self.means("gbench", "a.json", *SWEEP, *BY_HAND), [10000] * 5)
        self.assertEqual(
            self.symbols(), ["f threads=256", "g threads=64", "g threads=1", "h iterations=4", "counted"]
        )
        self.assertIn("states its real_time twice", self.said)

    def test_other_files_are_refused_by_name(self):
        self.refused(1, "a file of nvbench", "gbench", "nvbench.json")
        self.write("cut.json", self.read("gbench.json")[:200])
        self.refused(1, "cut.json: line 3", "gbench", "cut.json")


main()
