"""Definitions, their workloads and Solutions, on the stand-in."""

import json
import signal
import sys
import unittest

from forms import DEFINITION, ROWS, FormTest, definition, lines, packed, workload
from harness import BUILD

REFERENCE = "import torch\ndef run(X):\n    torch.work(6e6)\n    return X * 2\n"
SOURCES = {
    "src/main.py": "from . import parts\ndef run(x, y):\n"
    "    y.untyped_storage().copy_(parts.twice(x).untyped_storage())\n",
    "src/parts.py": "import torch\ndef twice(x):\n    torch.work(2e6)\n"
    "    return x * (3 if x.shape[0] == 99 else 2)\n",
}


class Definitions(FormTest):
    def setUp(self):
        super().setUp()
        self.put({"definition.json": definition(REFERENCE), "workload.jsonl": lines(workload(4))})
        self.put({"solution.json": packed(SOURCES, "src/main.py::run")})

    def test_each_workload_gets_a_run_and_a_bad_one_is_named(self):
        entries = (
            workload(4),
            "{oops",
            workload(99),
            {"axes": {}},
            "",
            {"definition": "twice", "workload": workload(5)},
        )
        self.put({"workload.jsonl": lines(*entries)})
        results = self.make(1, *DEFINITION)
        self.assertIn("workload 5 of 5: workload.jsonl:6", self.stderr)
        self.assertEqual([one["verdict"] for one in results].count("recorded"), 4)
        self.expect(results[2], "refused", "invalid-record", "workload.jsonl:2: column")
        self.expect_audit(results[3], "failed", "wrong-output")
        self.assertEqual(results[3]["name"], "fast (workload.jsonl:3 rows=99)")
        self.expect(results[4], "refused", "invalid-record", 'workload.jsonl:4: the axis "rows" has no value')
        first, second = (one["spec"] for one in self.submission()["workloads"])
        self.assertEqual(
            (first["tensors"]["x"]["shape"], first["tensors"]["x"]["data"]["generator"]), ([4, 8], "normal")
        )
        limits = {"comparator": "allclose", "maxAbsoluteError": 0.01, "maxRelativeError": 0.01}
        self.assertEqual(
            (first["correctness"], second["correctness"]), (limits | {"requiredMatchedRatio": 0.99}, limits)
        )
        self.close_the_loop(4)
        self.change("reference.py")
        self.gate(1)

    def test_a_sweep_starts_python_once(self):
        self.put({"workload.jsonl": lines(*map(workload, range(1, 15)))})
        self.put({"python": f'#!/bin/sh\necho >>"$(dirname "$0")/starts"\nexec {sys.executable} "$@"\n'})
        self.python = str(self.home / "python")
        (self.home / "python").chmod(0o755)
        self.make(0, *DEFINITION)
        self.assertEqual((len(self.submission()["runs"]), (self.home / "starts").read_text()), (28, "\n"))
        self.gate(0)

    def test_an_interrupted_sweep_keeps_its_finished_runs_and_a_killed_one_nothing(self):
        self.put({"workload.jsonl": lines(*map(workload, range(1, 15)))})
        for ending in (signal.SIGKILL, signal.SIGTERM):
            self.environment["TMPDIR"] = str(self.temporary_directory("killed"))
            process = self.start("--record", *DEFINITION, "--out=records/mine", "--python", self.python)
            next(line for line in process.stderr if "workload 2 of" in line)
            process.send_signal(ending)
            process.communicate()
            self.assertEqual((self.home / "records/mine").exists(), ending == signal.SIGTERM)
        self.assertLess(len(self.submission()["runs"]), 28)
        self.gate(0)

    def test_the_operation_is_the_one_that_an_import_gives(self):
        self.make(0, *DEFINITION)
        evaluation = {
            "status": "PASSED",
            "environment": {"hardware": "H100"},
            "timestamp": "2026-01-01T00:00:00",
            "performance": {"latency_ms": 1},
        }
        trace = {"definition": "twice", "solution": "fast", "workload": workload(4), "evaluation": evaluation}
        self.put(
            {
                "set/definitions/scale/twice.json": definition(REFERENCE),
                "set/traces/a/scale/twice.jsonl": lines(trace),
            }
        )
        self.put({"set/solutions/a/scale/twice/fast.json": packed(SOURCES)})
        self.call(
            0, "flashinfer", "set", "--commit", "1" * 40, "--out=theirs.json", program=BUILD / "bin/kiimport"
        )
        theirs = json.loads((self.home / "theirs.json").read_text())
        self.assertEqual(theirs["operations"][0]["spec"], self.submission()["operations"][0]["spec"])
        self.expect(self.results(4, "theirs.json", "--source=records")[0], "refused", "no-runner")

    def test_a_solution_that_cannot_be_taken_says_why(self):
        cuda = {"sources": {"a.cu": "x"}, "entry": "a.cu::run"}
        for text, reason, words in (
            (packed({"../main.py": "x"}), "invalid-record", 'main.py" leads out'),
            (packed({"/tmp/main.py": "x"}), "invalid-record", "leads out"),
            (packed({"other.py": "x"}), "invalid-record", '"main.py" is not among its sources'),
            (packed(SOURCES, "src/main.py"), "invalid-record", "FILE::FUNCTION"),
            (packed(**cuda, binding="tvm-ffi"), "no-runner", 'binding is "tvm-ffi"'),
            (packed(**cuda, language="cuda"), "no-runner", '"tvm-ffi" by default'),
            (packed(**cuda, compile_options={"cflags": ["-fplugin=a.so"]}), "no-runner", '"-fplugin=a.so"'),
            (packed(**cuda, compile_options={"cuda_cflags": ["-DA=$(id)"]}), "no-runner", "-DA="),
            (packed({"a b.cu": "x"}, "a b.cu::run"), "no-runner", '"a b.cu"'),
            (packed({"main.py": "def run(x): pass"}), "worker-failed", "and then the outputs (y)"),
            (
                packed(SOURCES, "src/main.py::run", destination_passing_style=False),
                "worker-failed",
                "wrong number of arguments",
            ),
        ):
            with self.subTest(words):
                self.put({"solution.json": text})
                (result,) = self.make(4, *DEFINITION)
                self.expect(result, "refused", reason, words)
                self.assertIn("solution.json", result["message"])

    def test_a_workload_that_cannot_be_taken_says_why(self):
        def stored(path):
            return workload(4, {"X": {"type": "safetensors", "path": path, "tensor_key": "x"}})

        pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
        self.put({"pointer.safetensors": pointer})
        outside = self.temporary_directory("outside") / "x.safetensors"
        outside.touch()
        (self.home / "link.safetensors").symlink_to(outside)
        cases = {
            "pointer.safetensors is a Git LFS pointer": stored("./pointer.safetensors"),
            "leads out of the dataset": stored("../x.safetensors"),
            "link.safetensors is a link that leads out": stored("link.safetensors"),
            "there is no file gone.safetensors": stored("gone.safetensors"),
            'has no input "Z"': workload(4, {"Z": {"type": "random"}}),
            "no custom_inputs_entrypoint": workload(4, {"X": {"type": "custom"}}),
            '"rows" is the string "4", not a size': workload("4"),
            '"Half" is 4 in the definition, not 5': {"axes": {"rows": 1, "Half": 5}},
        }
        self.put({"workload.jsonl": lines(*cases.values())})
        for number, (words, result) in enumerate(zip(cases, self.make(4, *DEFINITION), strict=True), 1):
            self.expect(result, "refused", "invalid-record", words)
            self.assertIn(f"workload.jsonl:{number}: ", result["message"])
        self.put({"definition.json": definition(REFERENCE, {"X": ROWS | {"shape": ["depth"]}})})
        self.put({"workload.jsonl": json.dumps(workload(4), indent=1)})
        self.expect(self.make(4, *DEFINITION)[0], "refused", "invalid-record", 'the axis "depth"')


if __name__ == "__main__":
    unittest.main()
