"""What kiverify will not run, and code that misbehaves when it does."""

import contextlib
import ctypes
import fcntl
import json
import os
import signal
import unittest

from harness import PCIE, SXM, KiverifyTest, kernel, module

# Locks a file, shares the lock with a child, says so on a FIFO if there is one, and hangs.
HANG = (
    "import fcntl; lock = open('lock', 'w'); fcntl.flock(lock, fcntl.LOCK_EX); "
    "subprocess.Popen(['sleep', '9000'], stdin=lock); open('hanging', 'w').close(); time.sleep(9000)"
)


class Planning(KiverifyTest):
    def test_a_plan_runs_no_code(self):
        self.add(source=module() + "open('ran', 'w')")
        self.expect(self.plan(0, "--no-sandbox", devices=0)["run"], "ready")
        self.assertFalse((self.home / "ran").exists())

    def test_refusals_that_need_no_device(self):
        self.add("failed").run["spec"]["status"] = "incorrect_numerical"
        self.add("disordered").timing["latencyNs"]["maximum"] = 1
        self.add("bad-workload").workload["spec"]["tensors"]["x"]["dtype"] = "fp16"
        self.add("triton").implementation["spec"]["callable"]["interface"] = "triton"
        geomean = self.add("geomean")
        geomean.measurement["primaryStatistic"] = geomean.timing["primaryStatistic"] = "geomean"
        self.add("wall-clock").measurement["timer"] = "wall_clock"
        self.add("stored-data").workload["spec"]["tensors"]["x"]["data"] = {"generator": "safetensors"}
        del self.add("sourceless").implementation["spec"]["source"]
        self.add("renamed").file_name = "other.cu"
        self.add("edited").source += "\n"
        crlf = self.add("crlf")
        crlf.source = crlf.source.replace("\n", "\r\n")
        self.add("vague").environment["spec"]["hardware"] = {**SXM, "formFactor": "runner:H100"}
        self.add("fine")
        results = self.plan(4)
        for name, reason, words in (
            ("failed", "invalid-record", "incorrect_numerical"),
            ("disordered", "invalid-record", "statistic-order"),
            ("bad-workload", "invalid-record", "workload-mismatch"),
            ("triton", "no-runner", '"triton"'),
            ("geomean", "no-runner", '"geomean"'),
            ("wall-clock", "no-runner", '"wall_clock"'),
            ("stored-data", "no-runner", '"safetensors"'),
            ("sourceless", "source-missing", "names no source"),
            ("renamed", "source-missing", "renamed.cu"),
            ("edited", "source-mismatch", "source/edited.cu"),
            ("crlf", "source-mismatch", "line endings"),
            ("vague", "hardware-mismatch", "which variant"),
        ):
            self.expect(results[name], "refused", reason, words)
        self.expect(results["fine"], "ready")

    def test_a_run_needs_its_workload(self):
        bundle = self.add().submission()["runs"][0]
        (self.home / "bundle.json").write_text(json.dumps(bundle))
        self.assertIn("refused[invalid-record]", self.call(4, "bundle.json", "--source", "source"))
        self.assertIn("ready", self.call(0, "bundle.json", "--source", "source", "--catalog", "records"))

    def test_a_file_that_cannot_be_read_is_never_passed_over(self):
        self.add()
        (self.home / "records" / "cut.json").write_text('{"runs": [')
        self.assertEqual([result["reason"] for result in self.plan(4).values()].count("invalid-record"), 1)

    def test_the_right_file_is_found_among_namesakes(self):
        self.add()
        self.write()
        (self.home / "source" / "z").mkdir()
        (self.home / "source" / "run.cu").rename(self.home / "source" / "z" / "run.cu")
        (self.home / "source" / "run.cu").write_text("edited")
        self.assertEqual(self.plan(0)["run"]["source"], "source/z/run.cu")

    def test_runs_can_be_named(self):
        for name in "abc":
            self.add(name, mean=1e6 + ord(name))
        self.assertEqual(list(self.plan(0, "--run", "c", "--run", "a", "--run", "c")), ["c", "a"])

    def test_an_error_in_the_catalog_counts(self):
        record = self.add()
        record.workload["spec"]["tensors"]["x"]["dtype"] = "fp16"
        (self.home / "bundle.json").write_text(json.dumps(record.submission()["runs"][0]))
        out = self.call(4, "bundle.json", "--source", "source", "--catalog", "records")
        self.assertIn("error[workload-mismatch]", out)

    def test_samples_and_shards(self):
        for index in range(9):
            self.add(f"run-{index}", mean=1e6 + index)
        self.add("pcie").environment["spec"]["hardware"] = PCIE
        shards = [set(self.plan(0, "--shard", f"{index}/3")) for index in (1, 2, 3)]
        self.assertEqual((sorted(map(len, shards)), len(set.union(*shards))), ([3, 3, 4], 10))
        self.assertEqual(self.plan(0, "--shard", "11/11"), {})
        draws = [frozenset(self.plan(0, "--sample", "4", "--seed", seed)) for seed in "1123"]
        self.assertEqual(({len(draw) for draw in draws}, draws[0], len(set(draws))), ({4}, draws[1], 3))
        halves = [set(self.plan(0, "--sample", "4", "--seed", "1", "--shard", f"{i}/2")) for i in (1, 2)]
        self.assertEqual(halves[0] | halves[1], draws[0])
        self.assertEqual(list(self.rerun(1, "--sample", "4", name="NVIDIA H100 PCIe", speed=9)), ["pcie"])
        self.assertEqual(len(self.rerun(4, "--sample", "4", devices=0)), 10)

    def test_usage_errors(self):
        self.add()
        for arguments in (
            "--shard 0/2", "--shard 3/2", "--shard 1", "--device gpu", "--device -1", "--tolerance 0",
            "--tolerance 100", "--tolerance nan", "--trials 0", "--sample 0", "--budget 0", "--timeout -1",
            "--run nothing", "--source nowhere", "--selftest", "--record", "--project records",
        ):  # fmt: skip
            with self.subTest(arguments):
                self.assertEqual(self.call(2, "records", *arguments.split()), "")
                self.assertEqual(len(self.stderr.splitlines()), 1, self.stderr)


class Hardware(KiverifyTest):
    def test_no_driver(self):
        with contextlib.suppress(OSError):
            ctypes.CDLL("libcuda.so.1")
            self.skipTest("this machine has a driver")
        self.add()
        del self.environment["LD_LIBRARY_PATH"]
        self.expect(self.rerun(4)["run"], "refused", "no-gpu", "libcuda.so.1")

    def test_no_device(self):
        self.add()
        self.expect(self.rerun(4, devices=0)["run"], "refused", "no-gpu", "CUDA_ERROR_NO_DEVICE")
        self.expect(self.rerun(4, "--device", "1")["run"], "refused", "no-gpu", "no device 1")
        self.expect(self.rerun(4, "--device", "cpu")["run"], "refused", "no-gpu", "cannot be rehearsed")

    def test_a_pcie_record_on_an_sxm_card(self):
        self.add().environment["spec"]["hardware"] = PCIE
        words = "ran on NVIDIA H100 (PCIe), and this is NVIDIA H100 (80GB HBM3)"
        self.expect(self.rerun(4)["run"], "refused", "hardware-mismatch", words)

    def test_another_compute_capability(self):
        self.add()
        self.expect(self.rerun(4, capability=100)["run"], "refused", "hardware-mismatch", "sm_100")

    def test_a_mig_slice_however_it_shows(self):
        self.add()
        for standin in (
            {"mig": "slice"},
            {"mig": "parent"},
            {"nvml": "off", "name": "NVIDIA H100 80GB HBM3 MIG 1g.10gb"},
        ):
            self.expect(self.rerun(4, **standin)["run"], "refused", "hardware-mismatch", "is a MIG slice")

    def test_every_driver_call_is_checked(self):
        self.add(source=module(), mean=2e7).on_kernelbench_host("H100_Modal")
        calls = """cuDeviceGetCount cuDeviceGet cuDeviceGetName cuDeviceGetUuid cuDeviceGetAttribute
            cuDeviceTotalMem cuCtxSynchronize cuEventCreate cuEventRecord cuEventSynchronize
            cuEventElapsedTime cuMemAlloc cuMemsetD32Async"""
        for call in calls.split():
            result = self.rerun(4, fail=call)["run"]
            self.assertRegex(f"{result['message']} {result['log']}", rf"{call}(_v2)? failed")

    def test_no_runtime(self):
        self.add("kernel")
        self.add("module", module())
        packages = self.temporary_directory("packages")
        (packages / "torch.py").write_text("raise ImportError('not installed')")
        self.environment["PYTHONPATH"] = str(packages)
        results = self.rerun(4, "--nvcc", "no-such-nvcc")
        self.expect(results["kernel"], "refused", "no-runtime", "no-such-nvcc could not be started")
        self.expect(results["module"], "refused", "no-runtime", "cannot import torch")


class Misbehaviour(KiverifyTest):
    def assert_nothing_lives_on(self):
        with open(self.home / "lock") as lock:
            signal.alarm(60)
            fcntl.flock(lock, fcntl.LOCK_EX)
            signal.alarm(0)

    def test_each_failure_is_named_and_the_others_go_on(self):
        cases = {
            "raises": (module("raise ValueError('no good')"), "worker-failed", "ValueError: no good"),
            "raises-late": (
                module("self.calls += 1; 1 / (103 - self.calls)"),
                "worker-failed",
                "ZeroDivision",
            ),
            "exits": (module("sys.exit(0)"), "worker-failed", "SystemExit: 0"),
            "vanishes": (module("os._exit(0)"), "worker-failed", "status 0 but gave no result"),
            "no-memory": (module("bytearray(1 << 60)"), "worker-failed", "MemoryError"),
            "killed": (module("os.kill(os.getpid(), 9)"), "worker-failed", "runs out of memory"),
            "syntax": (module("("), "worker-failed", "SyntaxError"),
            "shape": (module(inputs="torch.Tensor(8, 4)"), "workload-mismatch", "builds fp32[8, 4]"),
            "dtype": (
                module(inputs="torch.Tensor(4, 8, dtype='float16')"),
                "workload-mismatch",
                "fp16[4, 8]",
            ),
            "side-module": (module("torch.work(2e6, side_stream=True)"), "escaped-work", "another stream"),
            "side-kernel": (
                kernel("standinWork(arguments->stream, 2e6); standinWork(standinSideStream(), 3e6);"),
                "escaped-work",
                "in 100 of 100 trials",
            ),
            "crashes": (kernel("__builtin_trap();"), "worker-failed", "killed by signal"),
            "no-compile": (kernel("nonsense"), "worker-failed", "nvcc exited with status 1"),
            "no-symbol": (kernel(symbol="other"), "worker-failed", "function named kiverify_launch"),
        }
        for name, (source, _, _) in cases.items():
            self.add(name, source)
        chatter = "print('{}' * 9999); os.write(2, b'\\xff' * 9999); torch.work(2e8)"
        self.add("prints", module(chatter) + "threading.Thread(target=time.sleep, args=[9000]).start()", 2e8)
        huge = self.add("huge")
        huge.operation["spec"]["inputs"][0]["tensor"]["shape"] = huge.workload["spec"]["tensors"]["x"][
            "shape"
        ] = [1 << 40]
        results = self.rerun(4)
        for name, (_, reason, words) in cases.items():
            self.expect(results[name], "refused", reason, words)
        self.expect(results["huge"], "refused", "worker-failed", "CUDA_ERROR_OUT_OF_MEMORY")
        self.expect(results["prints"], "reproduced")

    def test_a_workers_words_cannot_steer_the_terminal_or_ci(self):
        self.add(source=module("raise ValueError('\\n::error::x \\x1b[2J ##[y]')"))
        out = self.call(4, "records", "--source", "source", "--rerun", "--python", self.python)
        self.assertIn("error::x", out)
        self.assertNotRegex(out, r"\x1b|##\[|(?m:^\s*::)")

    def test_only_the_hashed_bytes_run(self):
        self.add(source=module() + "open('source/run.py', 'w').write('raise ValueError')", mean=2e7)
        self.expect(self.rerun(0, "--no-sandbox")["run"], "reproduced")
        self.expect(self.plan(4)["run"], "refused", "source-mismatch")

    def test_a_hang_ends_at_the_time_limit(self):
        self.add("hangs", module(HANG))
        self.add("honest", module(), 2e7)
        results = self.rerun(4, "--timeout", "4", "--no-sandbox")
        self.expect(results["hangs"], "refused", "worker-failed", "time limit of 4 s")
        self.expect(results["honest"], "reproduced")
        self.assert_nothing_lives_on()

    def test_the_budget_ends_a_round_and_skips_the_rest(self):
        self.add("a", module("time.sleep(9000)"))
        self.add("b", module("time.sleep(9001)"))
        results = self.rerun(3, "--budget", "0.5")
        self.assertEqual([result["reason"] for result in results.values()], ["budget", "budget"])

    def test_an_interrupt_keeps_the_results_so_far(self):
        self.is_confined = False
        os.mkfifo(self.home / "hanging")
        for name, source in (("a", module()), ("b", module(HANG)), ("c", module("pass"))):
            self.add(name, source, 2e7)
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start(
                "records", "--source", "source", "--rerun", "--python", self.python, "--format", "json"
            )
            (self.home / "hanging").read_text()
            process.send_signal(number)
            results = json.loads(self.finish(process, 3))["results"]
            self.assertEqual([result["reason"] for result in results], [None, "interrupted", "interrupted"])
            self.assert_nothing_lives_on()


if __name__ == "__main__":
    unittest.main()
