import json

from importing import BY_HAND, SWEEP, Importing
from sandbox import main

COMMAND = ("pytest", "pytest.json", *SWEEP, BY_HAND[0])


class PytestBenchmark(Importing):
    def setUp(self):
        super().setUp()
        self.results = json.loads(self.read("pytest.json"))
        self.first = self.results["benchmarks"][0]

    def save(self, *changes):
        self.write(
            "pytest.json", json.dumps(self.results | {"benchmarks": [self.first | one for one in changes]})
        )

    def test_parameters_are_axes_and_data_are_samples(self):
        sampled, summed = self.imported(*COMMAND)
        self.assertEqual(
            json.loads(self.read(sampled["timing"]["rawSamples"]["uri"])), [21000, 20000, 23000, 21000]
        )
        self.assertEqual(
            (sampled["timing"]["latencyNs"]["mean"], sampled["measurements"][0]["value"]), (21250, 1258)
        )
        figures = {
            "mean": 220000,
            "median": 219000,
            "minimum": 210000,
            "maximum": 230000,
            "confidence95": [219216, 220784],
        }
        self.assertEqual(summed["timing"], {"primaryStatistic": "mean", "samples": 100, "latencyNs": figures})
        self.assertEqual(summed["observedAt"], "2026-03-05T08:38:15.250Z")
        sizes = [one["spec"]["axes"]["elements"] for one in self.submission["workloads"]]
        self.assertEqual(sizes, [1048576, 16777216])
        self.assertEqual(self.symbols(), ["test_scale.py::test_scale dtype=torch.float32"])
        self.assertEqual(self.submission["runs"][0]["protocol"]["spec"]["measurement"]["timer"], "host_clock")
        self.assertNotIn("someones-box", self.read("out.json"))
        self.assert_finds([], "out.json", "--strict")

    def test_shapes_and_objects_as_parameters(self):
        lambdas = [
            {
                "params": {"shape": [8, 64], "f": f"UNSERIALIZABLE[<function <lambda> at 0x7f{n}>]"},
                "param": f"f{n}",
            }
            for n in (0, 1)
        ]
        self.save(*lambdas)
        self.imported(*COMMAND, "--axis=elements=shape1")
        self.assertEqual(self.submission["workloads"][0]["spec"]["axes"], {"elements": 64})
        self.assertEqual(
            self.symbols(),
            [f"test_scale.py::test_scale shape0=8 f=<function <lambda>> id=f{n}" for n in (0, 1)],
        )

    def test_a_type_counts_wherever_it_is_stated(self):
        for change in (
            {"params": {"elements": 8, "kind": "UNSERIALIZABLE[<class 'numpy.float16'>]"}},
            {"params": {"elements": 8, "half": True}},
            {"params": {"elements": 8}, "param": "8-fp16"},
            {"params": {"elements": 8}, "extra_info": {"dtype": "half"}},
        ):
            self.save(change)
            self.refused(1, "the operation has no input of that type", *COMMAND)

    def test_what_is_no_time_or_contradicts_itself_is_skipped(self):
        stats = self.first["stats"]
        for change, words in (
            ({"stats": stats | {"rounds": 5}}, "its data has 4 values, and it states 5 rounds"),
            ({"stats": stats | {"mean": 1e-5}}, "its data has the mean"),
            ({"stats": stats | {"data": [1e-5, float("nan")]}}, "its data[1] is"),
            ({"stats": stats | {"mean": None}}, "its mean is null"),
            ({"options": {"timer": "process_time"}}, "its timer is process_time"),
        ):
            self.save(change)
            self.refused(1, words, *COMMAND)

    def test_an_unknown_timer_must_be_named(self):
        self.save({"options": {"timer": "gpu_clock"}})
        self.refused(2, "--timer TOKEN", *COMMAND)

    def test_other_files_are_refused_by_name(self):
        self.refused(1, "kiimport gbench", "pytest", "gbench.json")
        self.refused(1, "kiimport pytest", "gbench", "pytest.json")


main()
