import json
import struct

from importing import DATE, SWEEP, Importing
from sandbox import main

SECONDS = [1.2e-5 + step * 1e-7 for step in (-3, 1, 0, 2, -1, 3, -2, 0)]


class Nvbench(Importing):
    def setUp(self):
        super().setUp()
        self.results = json.loads(self.read("nvbench.json"))
        self.state = self.results["benchmarks"][0]["states"][0]

    def first(self, *flags, status=0):
        self.write("in/a.json", json.dumps(self.results))
        runs = self.imported(
            "nvbench", "in/a.json", *SWEEP, DATE, "--only=2^20 BlockSize=128", *flags, status=status
        )
        return runs[0]["timing"] if runs else None

    def cite(self, name):
        data = [{"name": "filename", "value": name}, {"name": "size", "value": "8"}]
        self.state["summaries"][4:] = [{"tag": "nv/json/bin:nv/cold/sample_times", "data": data}]

    def test_the_cold_figures_are_taken_and_no_others_made_up(self):
        self.assertEqual(self.first()["latencyNs"], {"mean": 12000, "confidence95": [11917, 12083]})
        self.first("--statistic=median", status=1)
        self.assertIn("it gives no median", self.said)
        self.state["summaries"][2]["data"][0]["value"] = "inf"
        self.assertEqual(self.first()["latencyNs"], {"mean": 12000})

    def test_samples_are_found_beside_the_results(self):
        self.cite("/some/other/place/0.bin")
        self.write("in/a.json-bin/0.bin", struct.pack("<8f", *SECONDS))
        timing = self.first("--statistic=median")
        self.assertEqual(
            timing["latencyNs"], {"mean": 12000, "median": 12000, "minimum": 11700, "maximum": 12300}
        )
        self.assertEqual(len(json.loads(self.read(timing["rawSamples"]["uri"]))), 8)
        self.assert_finds([], "out.json", "--strict")

    def test_a_bad_file_of_samples_is_named_and_the_summaries_serve(self):
        good = struct.pack("<8f", *SECONDS)
        self.write("outside.bin", good)
        self.write("in/short.bin", good[:-4])
        self.write("in/other.bin", struct.pack("<8f", *[1.0] * 8))
        self.write("in/nan.bin", b"\xff" * 32)
        (self.top / "in/link.bin").symlink_to("../outside.bin")
        for name, words in (
            *((name, "is not in the folder") for name in ("absent", "../outside.bin", "link.bin", ".")),
            (str(self.top / "outside.bin"), "is not in the folder"),
            ("short.bin", "has 28 bytes"),
            ("other.bin", "of another run"),
            ("nan.bin", "no time"),
        ):
            self.cite(name)
            self.assertNotIn("rawSamples", self.first())
            self.assertIn(words, self.said)

    def test_a_state_without_figures_is_named_and_the_rest_goes_on(self):
        self.edit("nvbench.json", ('"1.2e-05"', "NaN"))
        self.assertEqual(len(self.imported("nvbench", "nvbench.json", *SWEEP, DATE)), 3)
        self.assertRegex(self.said, '(?s)BlockSize=128.: its mean is .*NaN.*skipped it: "Out of memory."')
        self.state["summaries"][0]["data"][0]["value"] = "0"
        self.first(status=1)
        self.assertIn("throttled", self.said)

    def test_an_unknown_card_has_its_architecture_from_the_file(self):
        self.results["devices"][0] |= {"name": "NVIDIA Z9", "sm_version": 1210}
        self.first()
        hardware = self.submission["runs"][0]["environment"]["spec"]["hardware"]
        self.assertEqual(hardware, {"vendor": "nvidia", "product": "NVIDIA Z9", "architecture": "sm_121"})
        self.assertIn("NVIDIA Z9 is not in the table", self.said)

    def test_each_way_of_timing_has_its_own_protocol(self):
        (benchmark,) = self.results["benchmarks"]
        self.results["benchmarks"].append(benchmark | {"name": "other"})
        for argv, families in (
            ("", ["cold", "cold"]),
            ("--disable-blocking-kernel", ["cold_unblocked", "cold_unblocked"]),
            ("-b scale -b other --disable-blocking-kernel", ["cold", "cold_unblocked"]),
            ("--run-once -b scale --profile -b other", ["once_unblocked", "once"]),
        ):
            self.results["meta"]["argv"][1:] = argv.split()
            self.first("--cache=warm")
            self.assertEqual(self.families(), [f"nvbench_{one}" for one in families])
            self.assertIn("--cache is not used", self.said)
            self.assertEqual("blocking kernel" in self.read("out.json"), "cold" in families)

    def test_other_files_are_refused_by_name(self):
        self.refused(1, "a file of Google Benchmark", "nvbench", "gbench.json")
        for change, words in (
            (lambda: self.results["benchmarks"][0].pop("states"), "--jsonlist"),
            (lambda: self.results["meta"]["version"]["json"].update(major=2), "only 1 is read"),
            (lambda: self.results.pop("meta"), "layout of 2021"),
        ):
            change()
            self.first(status=1)
            self.assertIn(words, self.said)


main()
