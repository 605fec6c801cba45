"""The registry's example protocol: device events, a median, new inputs and locked clocks."""

import json
import os
import re
import statistics
import unittest
from pathlib import Path

from harness import BUILD, KiverifyTest, Record, kernel, manifest, module

KERNELINDEX = os.environ.get("KITOOLS_KERNELINDEX")
SHOW_TENSORS = r"""
    static FILE* file = fopen("values", "w");
    for (const char* name : {"x", "y"}) {
      float* values = (float*)kiverify_find_tensor(arguments, name)->data;
      for (int i = 0; i < 32; ++i) fprintf(file, "%.9g ", values[i]);
      if (*name == 'y') values[0] += 1000;
    }
    fprintf(file, "\n"); fflush(file);
    standinWork(arguments->stream, 2e6);"""


def fixed_clock(source):
    subject = Record("run", source, 0)
    subject.measurement.update(
        timer="device_events",
        primaryStatistic="median",
        warmupIterations=50,
        samples=200,
        inputRegeneration="per_sample",
    )
    subject.protocol["spec"]["devicePolicy"] = {"clocksLocked": True, "persistenceMode": True}
    tensors = subject.workload["spec"]["tensors"]
    tensors["x"]["data"] = {"generator": "normal", "seed": 7, "parameters": {"mean": 3, "stddev": 0.5}}
    tensors["y"] = {"shape": [4, 8], "dtype": "fp32", "data": {"generator": "zeros"}}
    return subject


class FixedClock(KiverifyTest):
    def only_rerun(self, status, *arguments, **standin):
        (result,) = self.rerun(status, *arguments, **standin).values()
        return result

    def test_it_is_recorded_with_its_clock_and_rerun_at_that_clock(self):
        locked = {"clock_reasons": 2, "clocks": 1410}
        self.assertIn("conditions-differ", self.record(3, fixed_clock(kernel()), clocks="1980 1410"))
        self.assertIn("stayed at 1410 MHz", self.record(0, fixed_clock(kernel()), **locked))
        self.call(0, "records", "--strict", program=BUILD / "bin" / "kilint")
        result = self.only_rerun(0, **locked)
        self.assertEqual((result["timing"]["trials"], result["timing"]["newInputs"]), (200, True))
        self.assertEqual(
            [note for note in result["notes"] if not re.search("PID|skip its work|only the time", note)], []
        )
        self.expect(self.only_rerun(1, speed=0.8, **locked), "not-reproduced", "faster")
        self.expect(self.only_rerun(3, speed=0.8), "inconclusive", "conditions-differ", "-lgc 1410,1410")

    def test_a_kernels_inputs_are_new_for_each_sample_and_its_outputs_are_left(self):
        self.record(
            0, fixed_clock("#include <initializer_list>\n" + kernel(SHOW_TENSORS)), log=self.home / "log"
        )
        calls = [
            [float(word) for word in line.split()] for line in (self.home / "values").read_text().splitlines()
        ]
        inputs = [call[:32] for call in calls[50:]]
        self.assertEqual([len(set(column)) for column in zip(*inputs)], [200] * 32)
        values = [value for call in inputs for value in call]
        self.assertAlmostEqual(statistics.mean(values), 3, delta=0.03)
        self.assertAlmostEqual(statistics.stdev(values), 0.5, delta=0.03)
        self.assertEqual([call[32] for call in calls], [1000 * index for index in range(250)])
        trial = "draw\nsync\nsync\nevent\nwork\nevent\nsync\nevent\n"
        self.assertIn(trial * 200, (self.home / "log").read_text())

    def test_a_modules_inputs_are_drawn_outside_the_timed_span(self):
        self.record(
            0, fixed_clock(module(inputs="torch.work(9e9) or torch.rand(4, 8)")), log=self.home / "log"
        )
        trials = (f"seed {seed}\nwork\nsync\nevent\nwork\nevent\nsync\nevent\n" for seed in range(43, 243))
        self.assertIn("".join(trials), (self.home / "log").read_text())

    def test_inputs_that_change_their_shape_are_refused(self):
        source = module(inputs="torch.Tensor(4, next(sizes))") + "sizes = iter([8, 8, 9])"
        self.assertIn("other shapes", self.record(4, fixed_clock(source)))

    @unittest.skipUnless(KERNELINDEX, "KITOOLS_KERNELINDEX is not set")
    def test_the_registrys_own_files(self):
        examples = Path(KERNELINDEX) / "registry" / "examples"
        operation = self.call(
            0, examples / "operation-spec.yaml", "--format=json", program=BUILD / "bin" / "kidigest"
        )
        implementation = manifest(
            "ImplementationRevision",
            "mine",
            **Record("mine", kernel(), 0).implementation["spec"],
            operation={"specDigest": json.loads(operation)["digest"]},
        )
        (self.home / "mine.json").write_text(json.dumps(implementation))
        (self.home / "source" / "mine.cu").write_text(kernel())
        files = {"project": "software-project", "workload": "workload-case", "protocol": "benchmark-protocol"}
        flags = [f"--{flag}={examples / name}.yaml" for flag, name in files.items()]
        flags += [
            "--implementation=mine.json",
            f"--catalog={examples}/operation-spec.yaml",
            "--source=source",
        ]
        self.call(0, "--record", *flags, "--out=records")
        self.expect(self.only_rerun(0), "reproduced")


if __name__ == "__main__":
    unittest.main()
