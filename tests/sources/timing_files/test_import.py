"""From an author's timing file to records: sweeps, flags, and writing all or nothing."""

import csv
import json
import os
import re
import signal
import subprocess
import time

from importing import BY_HAND, CORPUS, DATE, SINGLE, SWEEP, Importing, needs_corpus
from sandbox import main


class Sweeps(Importing):
    def test_sizes_become_workloads_and_other_parameters_implementations(self):
        self.call("kiimport", "nvbench", "nvbench.json", *SWEEP, DATE, "--out=records")
        self.assert_finds([], "records", "--strict")
        out = self.call("kicompare", "--cohorts", "records", "--format=json").stdout
        values = [[run["value"] for run in json.loads(line)["ranking"]] for line in out.splitlines()]
        self.assertEqual(sorted(values), [[11000, 12000], [200000, 210000]])
        self.assertNotIn("someone", "".join(path.read_text() for path in self.top.glob("records/*.json")))

    def test_all_that_is_missing_is_named_at_once(self):
        self.imported("samples", "samples.csv", status=2)
        self.assertRegex(self.said, "--code.*--workload.*--unit.*--gpu.*--timer.*--observed-at")
        self.refused(2, "--axis elements=PARAMETER, with arg0", "gbench", "gbench.json", *SWEEP, *BY_HAND)
        self.assertEqual(
            len(self.imported("gbench", "gbench.json", *SWEEP, *BY_HAND, "--axis=elements=arg0")), 1
        )

    def test_bad_flags(self):
        for flag, words in (
            ("--axis=rows=BlockSize", "axes that are left are elements"),
            ("--axis=elements=size", "parameters are T{ct}, Elements{io} and BlockSize"),
            ("--only=absent", "leaves no benchmark"),
            ("--statistic=min", "mean or median"),
            ("--commit=abc", "--commit is for kiimport"),
        ):
            self.refused(2, words, "nvbench", "nvbench.json", *SWEEP, DATE, flag)
        for gpu, words in (("Pixel Pusher", "--gpus"), ("A100", "may mean")):
            self.refused(
                2, words, "samples", "samples.csv", *SINGLE, *BY_HAND[1:], "--unit=ms", f"--gpu={gpu}"
            )

    def test_a_workload_takes_one_benchmark_which_must_not_contradict_it(self):
        start = ("nvbench", "nvbench.json", *SINGLE, DATE)
        self.refused(2, "Elements{io}=2^24 BlockSize=128", *start)
        self.refused(1, "but the workload's elements is 1048576", *start, "--only=2^24", "--only==128")
        self.assertEqual(self.imported(*start, "--only=2^20", "--only==128")[0]["status"], "passed")
        self.edit("workload.yaml", ("not_asserted", "allclose"))
        self.assertEqual(
            self.imported(*start, "--only=2^20", "--only==128")[0]["status"], "incomplete_evidence"
        )

    def test_a_benchmark_of_another_type_is_not_passed_off_as_the_operations(self):
        self.write("nvbench.json", self.read("nvbench.json").replace("F32", "F16", 2))
        self.assertEqual(len(self.imported("nvbench", "nvbench.json", *SWEEP, DATE)), 3)
        self.assertIn("its T{ct} is F16, and the operation has no input of that type", self.said)
        self.edit("operation.yaml", ("fp32", "float"))
        self.imported("nvbench", "nvbench.json", *SWEEP, DATE, "--only=2^20")
        self.assertEqual(
            [one["spec"]["tensors"]["x"]["dtype"] for one in self.submission["workloads"]], ["fp16", "fp32"]
        )

    def kept(self, names, *flags):
        """Gives those of some names of Google Benchmark that become runs."""
        rows = [{"name": f"{name}/elements:1048576", "real_time": 40, "time_unit": "us"} for name in names]
        self.write("a.json", json.dumps({"context": {}, "benchmarks": rows}))
        done = self.call(
            "kiimport",
            "gbench",
            "a.json",
            *(flags or SWEEP),
            *BY_HAND,
            "--out=-",
            "--format=json",
            status=None,
        )
        skipped = {one["entry"] for one in json.loads(done.stderr)["skipped"]}
        return [name for name, row in zip(names, rows, strict=True) if row["name"] not in skipped]

    def test_a_type_in_a_name_is_never_recorded_as_another(self):
        others = """
            f<__half> f<half2> f<at::Half> f<cutlass::half_t> f<__nv_bfloat16> f<nv_bfloat162>
            f<c10::BFloat16> f<double> f<int> f<long> f<int8_t> f<uint8_t> f<__nv_fp8_e4m3>
            f<cuFloatComplex> f<std::complex<float>> f/fp16 f/FP16 f/dtype:bf16 f_f16 f_half fHalf
            ScaleFp16Fast scalefp16 f_fp16x2 f_f16f16f32 f/tf32 f/nvfp4 f/kFloat16 f/CUDA_R_16F
            hgemm f<half,float> f<float,double> f/f64"""
        own = """
            f<float> f<float4> f/fp32 f_F32 f<float,int> f_double_buffered f_half_warp f/long
            f_short_rows print16 f_u4 f_c64_s8 f/no_fp16 rotate_half floating_point"""
        self.assertEqual(self.kept((others + own).split()), own.split())

    def test_several_types_in_a_name_or_an_operation(self):
        self.edit("operation.yaml", ("fp32", "fp16"))
        self.assertEqual(
            self.kept(["f<half,float>", "f<float>", "f<float,half>", "f<half,double>"]), ["f<half,float>"]
        )
        self.edit(
            "operation.yaml",
            (
                "  outputs:",
                "    - {name: w, tensor: {shape: [elements, 2], dtype: float8_e4m3fn}}\n  outputs:",
            ),
        )
        self.assertEqual(self.kept(["f/fp8", "f/e4m3", "f/fp8_e5m2", "f/bf16"]), ["f/fp8", "f/e4m3"])

    def test_a_workload_settles_an_open_type(self):
        before = self.digests("operation.yaml").pop()[1]
        self.edit("operation.yaml", ("fp32", "float"))
        self.edit("workload.yaml", (before, self.digests("operation.yaml").pop()[1]))
        self.assertEqual(self.kept(["f<half>"], *SINGLE), [])
        self.assertEqual(self.kept(["f<float>"], *SINGLE), ["f<float>"])
        self.imported("gbench", "a.json", *SWEEP, *BY_HAND)
        self.assertEqual(self.submission["workloads"][0]["spec"]["tensors"]["x"]["dtype"], "fp32")

    def test_the_state_of_the_cache_parts_runs_and_its_absence_is_warned_of(self):
        for name, cache in (("a", ""), ("b", ""), ("c", "cold"), ("d", "cold"), ("e", "warm")):
            flags = (
                f"--code={self.write(f'{name}.cu', name)}",
                *SINGLE[1:],
                *BY_HAND,
                "--unit=ms",
                f"--out={name}.jsonl",
            )
            self.call("kiimport", "samples", "samples.csv", *flags, *([f"--cache={cache}"] if cache else []))
        self.assertIn("warning[cache-unstated]", self.call("kicompare", "a.jsonl", "b.jsonl").stdout)
        self.assertIn("cache-unstated", self.call("kicompare", "a.jsonl", "b.jsonl", "--format=json").stdout)
        self.assertIn("--cache", self.call("kicompare", "--cohorts", "a.jsonl", "b.jsonl").stderr)
        self.assertNotIn("warning", self.call("kicompare", "c.jsonl", "d.jsonl").stdout)
        self.assertIn("sample_list_warm_cache", self.call("kicompare", "c.jsonl", "e.jsonl", status=1).stdout)
        self.call("kicompare", "a.jsonl", "c.jsonl", status=1)
        self.refused(2, "cold or warm", "samples", "samples.csv", "--cache=hot")

    def test_a_wrong_unit_is_pointed_out(self):
        self.write("times", "0.5\n0.6\n0.7\n")
        self.imported("samples", "times", *SINGLE, *BY_HAND, "--unit=ns")
        self.assertIn("error[impossible-time]", self.said)

    def test_the_operations_reference_goes_with_it(self):
        self.write("ref.py", "def run(x): return 2 * x\n")
        digest = self.call("sha256sum", "ref.py").stdout[:64]
        reference = (
            f"  reference: {{language: python, artifact: {{uri: ref.py, digest: 'sha256:{digest}'}}}}\n"
        )
        self.write("operation.yaml", self.read("operation.yaml") + reference)
        self.call("kiimport", "nvbench", "nvbench.json", *SWEEP, DATE, "--out=records")
        self.assertEqual(self.read("records/ref.py"), self.read("ref.py"))
        self.assert_finds([], "records", "--strict")


class Writing(Importing):
    def setUp(self):
        super().setUp()
        results = json.loads(self.read("gbench.json"))
        row = results["benchmarks"][0]
        results["benchmarks"] = [row | {"run_name": f"scale/elements:{size}"} for size in range(1, 1001)]
        self.write("many.json", json.dumps(results))
        self.write(".kilint.yaml", "records: [records/**]\n")
        self.write("records/.gitkeep", "")

    def start(self, *arguments):
        command = ["kiimport", "gbench", "many.json", *SWEEP, BY_HAND[0], *arguments]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, cwd=self.top, env=self.env, start_new_session=True, **quiet)

    def test_a_submission_that_is_too_large_says_how_to_split_it(self):
        self.imported("gbench", "many.json", *SWEEP, BY_HAND[0])
        self.assertRegex(
            self.said, r"the registry takes 262,144 at once; import it in \d+ or more parts with --only"
        )

    def test_the_findings_of_all_runs_are_counted(self):
        self.imported("gbench", "many.json", *SWEEP, BY_HAND[0])
        found = len(self.lint("out.json", status=None)["findings"])
        self.assertRegex(self.said, r"note: scale-\S+ has warning\[single-sample\]")
        self.assertIn(f"kilint will show {found - 11:,} more findings", self.said)

    def kill_when(self, pattern):
        process = self.start("--out=records")
        while process.poll() is None and not any(self.top.glob(pattern)):
            pass
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def runs(self):
        done = self.call("kilint", "records", "--format=json", status=None)
        return json.loads(done.stdout)["summary"]["runs"] if done.stdout else 0

    def test_a_killed_import_leaves_all_or_nothing(self):
        self.kill_when("records/.kitools-*/new/*.BenchmarkRun.json")
        self.assertNotIn(".kitools", self.git("status", "--porcelain", "--untracked-files=all"))
        self.kill_when("records/*.BenchmarkRun.json")
        for _ in range(100):
            if len(list(self.top.glob("records/*.json"))) > 2004:
                break
            time.sleep(0.1)
        self.assertEqual(self.runs(), 1000)

    def test_what_a_killed_import_left_is_not_read(self):
        self.write("records/.kitools-abcdef/new/a.json", "{")
        self.write("records/a.yaml", self.sealed())
        self.assert_finds([], "records")

    def test_of_two_imports_at_once_one_is_refused(self):
        for attempt in range(10):
            rivals = [self.start("--only=:777", f"--name={name}", f"--out={attempt}.json") for name in "ab"]
            statuses = [process.wait() for process in rivals]
            self.assertEqual(sorted(statuses), [0, 2])
            self.assertEqual(
                json.loads(self.read(f"{attempt}.json"))["projects"][0]["spec"]["name"],
                "ab"[statuses[0] // 2],
            )


@needs_corpus
class RealFiles(Importing):
    def test_each_expected_figure(self):
        self.edit(
            "operation.yaml",
            ("[elements]", "[1]"),
            ("\n    elements: {role: variable, type: integer}", " {}"),
        )
        operation = self.read("operation.yaml")
        with open(CORPUS / "timings/expected.tsv") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        for row in rows:
            with self.subTest(row["benchmark"]):
                stated = re.findall(
                    r"(?:T|T{ct}|dtype|In|Out)=(\w+)", row["benchmark"].replace("F", "fp")
                ) or ["fp32"]
                start, between, end = operation.split("fp32")
                self.write("operation.yaml", start + stated[0].lower() + between + stated[-1].lower() + end)
                command = (row["file"].split("/")[0], CORPUS / "timings" / row["file"], *SWEEP, *BY_HAND)
                if row["status"] != "ok":
                    self.refused(1, row["basis"], *command, f"--only={row['benchmark']}")
                    continue
                run = self.imported(*command, f"--only={row['benchmark']}")[0]
                found = run["timing"]["latencyNs"] | {
                    one["statistic"]: one["value"] for one in run.get("measurements", [])
                }
                self.assertEqual(run["timing"]["samples"], int(row["n"]))
                for column, key in (
                    ("mean", "mean"),
                    ("std", "std"),
                    ("min", "minimum"),
                    ("max", "maximum"),
                    ("median", "median"),
                ):
                    self.assertEqual(key in found, bool(row[f"{column}_ns"]), key)
                    self.assertAlmostEqual(
                        found.get(key, 0), float(row[f"{column}_ns"] or 0), delta=1, msg=key
                    )
                self.lint("out.json")

    def test_two_tools_sweeps_meet_in_seven_cohorts(self):
        self.edit("operation.yaml", ("elements", "timesteps"))
        for name, only in (("cub", "F32"), ("pytorch", "float32")):
            flags = (
                f"--code={self.write(f'{name}.cu', name)}",
                SWEEP[1],
                f"--only={only}",
                DATE,
                "--out=records",
            )
            self.call("kiimport", "nvbench", CORPUS / f"timings/nvbench/s5_{name}.json", *flags)
        self.assert_finds([], "records", "--strict")
        out = self.call("kicompare", "--cohorts", "records", "--format=json").stdout
        self.assertEqual(
            [[run["rank"] for run in json.loads(line)["ranking"]] for line in out.splitlines()], [[1, 2]] * 7
        )

    def test_the_layout_of_2021_is_refused_by_name(self):
        self.refused(1, "layout of 2021", "nvbench", CORPUS / "timings/nvbench/v0-maps-numbers.json")


main()
