"""A firm verdict needs the record's conditions: its variables, and a free, steady card set alike."""

import json
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, SXM, KiverifyTest, Record, kernel, module

CARD = "5"
SHOW_VARIABLES = "import json; json.dump(dict(os.environ), open('seen', 'w'))\n"
FASTER_WITH_TF32 = "torch.work(3e6 if torch.backends.cuda.matmul.allow_tf32 else 2e7)"


def with_settings(record, **settings):
    record.environment["spec"]["settings"] = settings
    return record


def with_policy(record, **policy):
    record.protocol["spec"]["devicePolicy"] = policy
    return record


class Variables(KiverifyTest):
    is_confined = False

    def seen(self):
        return json.loads((self.home / "seen").read_text())

    def test_the_shells_variables_do_not_change_a_time(self):
        timing = """TORCH_ALLOW_TF32_CUBLAS_OVERRIDE NVIDIA_TF32_OVERRIDE CUDA_LAUNCH_BLOCKING
            TORCHDYNAMO_DISABLE
            TORCHINDUCTOR_SOME_FUTURE_SWITCH PYTORCH_CUDA_ALLOC_CONF TRITON_INTERPRET NVCC_APPEND_FLAGS
            CUDA_MPS_ACTIVE_THREAD_PERCENTAGE CUDA_INJECTION64_PATH CUPY_CUDA_PER_THREAD_DEFAULT_STREAM"""
        harmless = "CUDA_VISIBLE_DEVICES TRITON_PTXAS_PATH CUDNN_VERSION OMP_NUM_THREADS"
        self.environment |= dict.fromkeys(timing.split() + harmless.split(), "1")
        self.add(source=module(FASTER_WITH_TF32) + SHOW_VARIABLES, mean=2e7)
        result = self.rerun(0, "--out=out")["run"]
        self.assertEqual(set(timing.split()) & set(self.seen()), set())
        self.assertLessEqual(set(harmless.split()), set(self.seen()))
        self.assertEqual(result["variables"], {"removed": sorted(timing.split()), "set": {}})
        self.assert_noted(result, "without this shell's CUDA_INJECTION64_PATH, CUDA_LAUNCH_BLOCKING, ")
        body = self.evidence(result, "attestation.json")["body"]
        self.assertRegex(body, "TF32 off for matmul, on for cuDNN.*TORCH_ALLOW_TF32_CUBLAS_OVERRIDE")

    def test_a_records_known_switches_are_set(self):
        stated = {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "1", "CUBLAS_WORKSPACE_CONFIG": ":4096:8"}
        self.environment["CUBLAS_WORKSPACE_CONFIG"] = ":16:8"
        with_settings(
            self.add(source=module(FASTER_WITH_TF32) + SHOW_VARIABLES, mean=3e6), environmentVariables=stated
        )
        result = self.rerun(0, "--tolerance=9")["run"]
        self.assertEqual(result["variables"], {"removed": [], "set": stated})
        self.assertEqual(self.seen()["CUBLAS_WORKSPACE_CONFIG"], ":4096:8")
        self.assertEqual(result["precision"]["before"]["cuda.matmul.allow_tf32"], "true")

    def test_a_record_sets_nothing_else(self):
        names = """LD_PRELOAD PATH PYTHONPATH PYTHONSTARTUP CUDA_INJECTION64_PATH CXX TMPDIR
            CUDA_VISIBLE_DEVICES
            TRITON_PTXAS_PATH TORCH_EXTENSIONS_DIR TORCH_CUDA_ARCH_LIST NVCC_APPEND_FLAGS OMP_NUM_THREADS=1"""
        stated = dict.fromkeys(names.split(), "planted")
        stated |= {
            "CUDA_LAUNCH_BLOCKING": "/planted",
            "NVIDIA_TF32_OVERRIDE": "0 -planted",
            "MKL_NUM_THREADS": "1\0planted",
        }
        with_settings(self.add(source=module() + SHOW_VARIABLES, mean=2e7), environmentVariables=stated)
        result = self.rerun(0)["run"]
        self.assertNotIn("planted", str(self.seen()))
        self.assertEqual(result["variables"]["set"], {})
        self.assert_noted(result, "LD_PRELOAD")

    def test_a_miss_is_excused_only_by_a_variable_that_something_reads(self):
        reads = module("torch.work(5e6 if os.environ.get('MY_FAST_PATH') else 2e7)")
        with_settings(self.add("own", reads, 5e6), environmentVariables={"MY_FAST_PATH": "1"})
        with_settings(self.add("torch", module(), 5e6), environmentVariables={"TORCHINDUCTOR_NEW": "1"})
        with_settings(self.add("unread", module(), 5e6), environmentVariables={"MY_FAST_PATH": "1"})
        results = self.rerun(1)
        self.expect(results["own"], "inconclusive", "conditions-differ", "MY_FAST_PATH")
        self.expect(results["torch"], "inconclusive", "conditions-differ", "export the same value")
        self.expect(results["unread"], "not-reproduced", "slower")
        self.environment["MY_FAST_PATH"] = "1"
        self.expect(self.rerun(0, "--run=own", "--env=MY_FAST_PATH")["own"], "reproduced")

    def test_a_kernels_miss_is_not_excused_by_what_it_cannot_read(self):
        stated = {"TORCHINDUCTOR_NEW": "1", "TRITON_NEW": "1", "C": "1"}
        with_settings(self.add(source=kernel() + "// getenv", mean=0.5e6), environmentVariables=stated)
        self.expect(self.rerun(1)["run"], "not-reproduced", "slower")

    def test_a_variable_that_is_passed_on_and_that_the_source_reads(self):
        reads = module("torch.work(5e6 if os.environ.get('MY_FAST') and os.environ['HOME'] else 2e7)")
        self.add("honest", reads, 2e7)
        self.add("false", reads, 5e6)
        self.environment["MY_FAST"] = "secret"
        self.expect(self.rerun(1)["false"], "not-reproduced", "slower")
        results = self.rerun(3, "--env=MY_*")
        self.expect(results["honest"], "inconclusive", "conditions-differ", "read MY_FAST, which --env")
        self.assert_noted(results["false"], "read MY_FAST, which --env")
        self.assertIn("read MY_FAST", self.record(0, Record("new", reads, 0), "--env=MY_FAST"))
        self.assertNotIn("secret", (self.home / "records/submission.json").read_text())

    def test_a_tuning_variable_is_passed_on_by_its_name_and_not_by_a_pattern(self):
        self.environment["TORCH_ALLOW_TF32_CUBLAS_OVERRIDE"] = "1"
        self.add(source=module(FASTER_WITH_TF32), mean=2e7)
        self.expect(self.rerun(0, "--env=TORCH*")["run"], "reproduced")
        result = self.rerun(3, "--env=TORCH_ALLOW_TF32_CUBLAS_OVERRIDE")["run"]
        self.expect(result, "inconclusive", "conditions-differ", "which --env passes on")

    def test_inputs_that_ignore_the_seed_are_not_new(self):
        source = module(inputs="torch.manual_seed(1) or torch.rand(4, 8)")
        self.add("fixed", source, 2e7)
        self.add("renewed", source, 2e7).measurement["inputRegeneration"] = "per_sample"
        results = self.rerun(3)
        self.expect(results["fixed"], "reproduced")
        self.expect(results["renewed"], "inconclusive", "conditions-differ", "same values under any seed")

    def test_a_flag_that_the_module_changes_is_reported(self):
        self.add(source=module() + "torch.backends.cuda.matmul.allow_tf32 = True", mean=2e7)
        result = self.rerun(0)["run"]
        flags = [result["precision"][when]["cuda.matmul.allow_tf32"] for when in ("before", "after")]
        self.assertEqual(flags, ["false", "true"])
        self.assert_noted(result, "changed torch's cuda.matmul.allow_tf32 from false to true")


class Caches(KiverifyTest):
    is_confined = False

    def test_builds_last_for_a_record_and_tuning_for_a_round(self):
        visit = """
import pathlib
files = [("TORCH_EXTENSIONS_DIR", "a.so"), ("TRITON_CACHE_DIR", "key/a.cubin"), ("CUPY_CACHE_DIR", "a.cubin"),
         ("TRITON_CACHE_DIR", "key/a.autotune.json"), ("TORCHINDUCTOR_CACHE_DIR", "a.best_config")]
paths = [pathlib.Path(os.environ[variable], name) for variable, name in files]
print("".join("y" if path.exists() else "n" for path in paths), file=open("found", "a"))
for path in paths:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
"""
        self.environment["TORCH_EXTENSIONS_DIR"] = self.environment["TRITON_CACHE_DIR"] = str(
            self.home / "mine"
        )
        self.add("a", module() + visit, 2e7)
        self.add("b", module("os._exit(1)") + visit)
        self.add("c", module("torch.work(3e7)") + visit, 3e7)
        self.rerun(4)
        self.rerun(0, "--run=a")
        # The audit's round and three more.
        rounds = ["nnnnn", "yyynn", "yyynn", "yyynn"]
        self.assertEqual((self.home / "found").read_text().split(), rounds + ["nnnnn"] + rounds * 2)
        self.assertFalse((self.home / "mine").exists())


class SharedCard(KiverifyTest):
    def test_a_load_that_the_list_of_processes_hides(self):
        self.add(mean=0.5e6)
        busy = self.rerun(3, "--out=out", utilization=87)["run"]
        self.expect(busy, "inconclusive", "other-process", "87% busy")
        self.assertEqual(self.evidence(busy)["rounds"][0]["before"]["utilizationPercent"], 87)
        self.expect(self.rerun(3, used_mib=2000)["run"], "inconclusive", "other-process", "2,000 MiB in use")

    def test_our_own_last_round_and_a_desktop_are_no_neighbours(self):
        self.add()
        self.rerun(0, utilization=100, busy_readings=2, used_mib=200)
        self.assert_noted(self.rerun(0, utilization=3, used_mib=900, display=1)["run"], "drives a display")

    def test_used_memory_is_not_judged_on_a_numa_node(self):
        self.add()
        self.assert_noted(self.rerun(0, used_mib=9000, numa_node=1)["run"], "is a NUMA node")

    def test_a_failure_on_a_full_card_says_so(self):
        self.add(source=module("raise MemoryError"))
        self.expect(self.rerun(4, used_mib=80000)["run"], "refused", "worker-failed", "80,000 MiB in use")

    def test_a_pid_namespace_is_noted(self):
        unshare = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc"]
        if subprocess.run([*unshare, "true"], capture_output=True).returncode != 0:
            self.skipTest("no PID namespace can be made here")
        self.add()
        flags = ["records", "--source=source", "--rerun"]
        self.assertIn("PID namespace", self.call(0, *unshare[1:], self.program, *flags, program="unshare"))
        is_outside = Path("/proc/self/ns/pid").readlink().name == "pid:[4026531836]"
        self.assertEqual("PID namespace" not in self.call(0, *flags), is_outside)


class Settings(KiverifyTest):
    def test_a_lower_power_limit_than_the_records(self):
        with_settings(self.add("environment", mean=0.5e6), powerLimitWatts=700)
        with_policy(self.add("protocol"), powerLimitWatts=700)
        for result in self.rerun(3, power_limit=400).values():
            self.expect(result, "inconclusive", "conditions-differ", f"sudo nvidia-smi -i {CARD} -pl 700")
        self.assertEqual(
            [result["reason"] for result in self.rerun(1, power_limit=698).values()], ["slower", None]
        )

    def test_lowered_application_clocks(self):
        self.add(mean=0.5e6)
        self.expect(
            self.rerun(3, clock_reasons=2)["run"], "inconclusive", "conditions-differ", f"{CARD} -rgc"
        )
        self.expect(self.rerun(1, clock_reasons=2, clocks=1980)["run"], "not-reproduced", "slower")

    def test_power_limits_that_cannot_be_true(self):
        with_settings(self.add("huge", mean=0.5e6), powerLimitWatts=5000)
        with_policy(with_settings(self.add("two"), powerLimitWatts=700), powerLimitWatts=300)
        results = self.rerun(1)
        self.expect(results["huge"], "not-reproduced", "slower")
        self.assert_noted(results["huge"], "5000 W is ignored")
        self.assert_noted(results["two"], "protocol asks for a power limit of 300 W")
        subject = with_policy(Record("new", kernel(), 0), powerLimitWatts=5000)
        self.assertIn("conditions-differ", self.record(3, subject))

    def test_a_locked_clock_must_not_move(self):
        with_policy(self.add("protocol"), clocksLocked=True).timing["samples"] = 5
        with_settings(self.add("environment"), clocksLocked=True)
        self.add("unlocked")
        results = self.rerun(3, clocks="1980 1755")
        for name in ("protocol", "environment"):
            self.expect(results[name], "inconclusive", "conditions-differ", "-lgc 1755,1755")
        self.expect(results["unlocked"], "reproduced")

    def test_ecc(self):
        with_settings(self.add("on"), eccEnabled=True)
        with_settings(self.add("off"), eccEnabled=False)
        results = self.rerun(3)
        self.expect(results["on"], "reproduced")
        self.expect(results["off"], "inconclusive", "conditions-differ", "-e 0")

    def test_a_new_record_needs_its_protocols_settings(self):
        subject = with_policy(Record("run", kernel(), 0), powerLimitWatts=500)
        for standin in ({"power_limit": 400}, {}, {"power_limit": 500, "clock_reasons": 2}):
            self.assertIn("conditions-differ", self.record(3, subject, **standin))
        self.record(0, subject, power_limit=500)

    def test_a_missing_nvml_function_loses_one_check(self):
        with_settings(self.add("stated"), powerLimitWatts=700, clocksLocked=True, eccEnabled=True)
        self.add("plain")
        usual = self.rerun(0)
        for function, name, lost in (
            ("UtilizationRates", "plain", "utilisation"),
            ("MemoryInfo_v2", "plain", "used memory"),
            ("ComputeRunningProcesses_v3", "plain", "other processes"),
            ("CurrentClocksThrottleReasons", "plain", "throttling"),
            ("PowerManagementDefaultLimit", "plain", "power limit"),
            ("EnforcedPowerLimit", "stated", "power limit"),
            ("ClockInfo", "stated", "lock on the clock"),
            ("MaxClockInfo", "stated", "highest clock"),
            ("EccMode", "stated", "ECC"),
        ):
            with self.subTest(function):
                result = self.rerun(0, "--run", name, nvml_lacks=f"nvmlDeviceGet{function}")[name]
                (note,) = set(result["notes"]) - set(usual[name]["notes"])
                self.assertRegex(note, f"{lost} (was|were) not checked")
        self.rerun(0, nvml_lacks="nvmlDeviceGetTemperature,nvmlDeviceGetDisplayActive,nvmlDeviceGetMigMode")
        without = self.rerun(3, "--run=plain", nvml_lacks="nvmlDeviceGetUtilizationRates", processes=2)
        self.expect(without["plain"], "inconclusive", "other-process")


class Calibration(KiverifyTest):
    def drifting(self, name, kernel_and_factor, mean=2e7):
        """The card drifts after the audit, which comes before the first calibration."""
        audited = repr(f"audited {name} {kernel_and_factor}")
        drift = f"if os.path.exists({audited}): open('drift', 'w').write('{kernel_and_factor}')"
        self.add(name, module() + f"{drift}\nopen({audited}, 'w')", mean)

    def test_a_drift_gets_no_attestation(self):
        self.drifting("run", "copy 0.96")
        result = self.rerun(3, "--out=out", drift="drift")["run"]
        self.expect(result, "inconclusive", "unsteady-device", "bandwidth-bound")
        self.assertFalse((self.home / result["directory"] / "attestation.json").exists())

    def test_the_times_are_in_the_evidence(self):
        self.drifting("run", "compute 1.02")
        result = self.rerun(0, "--out=out", drift="drift")["run"]
        times = self.evidence(result, "result.json")["results"][0]["calibration"]
        self.assertEqual((times["driftPercent"], times["first"]), (2, times["before"]))
        self.assertEqual(list(times["after"]), ["launchNs", "bandwidthNs", "computeNs"])
        samples = sorted(self.evidence(result)["calibration"]["after"]["compute"]["samplesNs"])
        self.assertEqual(samples[len(samples) // 2], times["after"]["computeNs"])


class Flushes(KiverifyTest):
    def flushed(self, name, body, mean):
        self.add(name, "#include <unistd.h>\n" + kernel(body), mean).measurement["synchronization"] = (
            "device_sync_l2_flush"
        )

    def test_host_time_that_the_fill_hides_is_not_launch_bound(self):
        # The host's time is real, so the stand-in is slowed until the fill takes 9 ms and the work 0.5 ms.
        body = "usleep(1000); standinWork(arguments->stream, 5e3);"
        self.flushed("flushed", body, 0.35e6)
        self.add("warm", "#include <unistd.h>\n" + kernel(body), 0.35e6)
        results = self.rerun(1, "--out=out", timer_scale=100)
        self.expect(results["flushed"], "not-reproduced", "slower")
        self.expect(results["warm"], "inconclusive", "launch-bound")
        self.assertAlmostEqual(self.evidence(results["flushed"])["rounds"][0]["fillsNs"][0], 9e6, delta=1e5)

    def test_persisting_lines_are_reset(self):
        self.flushed("run", "standinPersist(); standinWork(arguments->stream, 2e6);", 2e6)
        self.expect(self.rerun(1, cold_ns=5e6)["run"], "not-reproduced", "slower")
        stuck = self.rerun(0, cold_ns=5e6, fail="cuCtxResetPersistingL2Cache")["run"]
        self.assert_noted(stuck, "would not reset persisting L2 lines")

    def test_a_card_without_persisting_lines_needs_no_reset(self):
        self.flushed("run", "standinWork(arguments->stream, 2e6);", 2e6)
        self.records[0].environment["spec"]["hardware"] = {
            "vendor": "nvidia",
            "product": "Tesla T4",
            "architecture": "sm_75",
        }
        self.assertNotIn("persisting", str(self.rerun(0, name="Tesla T4", capability=75)["run"]["notes"]))


class Records(KiverifyTest):
    def test_a_refused_round_is_kept(self):
        late = """static int n; standinWork(arguments->stream, 2e6);
            if (access("ran", 0) == 0) standinWork(standinSideStream(), 3e6);
            if (++n == 103) fopen(access("audited", 0) == 0 ? "ran" : "audited", "w");"""
        self.add(source="#include <unistd.h>\n" + kernel(late))
        result = self.rerun(4, "--out=out")["run"]
        self.expect(result, "refused", "escaped-work")
        rounds = self.evidence(result)["rounds"]
        self.assertEqual(
            [(one["refused"], len(one["gapsNs"])) for one in rounds], [(None, 100), ("escaped-work", 100)]
        )
        self.assertAlmostEqual(result["gaps"]["overrunNs"], 1e6, delta=5e4)

    def test_modals_compiled_records_may_have_had_dynamic_shapes(self):
        for name, mean in (("faster", 6e7), ("slower", 6e6), ("honest", 2e7)):
            self.add(name, module(), mean).on_kernelbench_host("H100_Modal").compiled()
        self.add("eager", module(), 6e7).on_kernelbench_host("H100_Modal")
        self.add("elsewhere", module(), 6e7).on_kernelbench_host("my_host").compiled()
        results = self.rerun(1)
        self.expect(results["faster"], "inconclusive", "conditions-differ", "dynamic shapes")
        reasons = [results[name]["reason"] for name in ("slower", "honest", "eager", "elsewhere")]
        self.assertEqual(reasons, ["slower", None, "faster", "faster"])

    def test_a_card_whose_whole_name_is_a_product(self):
        card = {"name": "NVIDIA H100"}
        self.record(0, Record("run", kernel(), 0), **card)
        for status, standin, reason in (
            (0, card, None),
            (1, card | {"speed": 3}, "slower"),
            (4, {}, "hardware-mismatch"),
        ):
            self.assertEqual(
                [result["reason"] for result in self.rerun(status, **standin).values()], [reason]
            )

    def test_a_record_that_may_be_of_any_variant_is_not_refuted(self):
        hardware = {key: value for key, value in SXM.items() if key != "formFactor"}
        self.add(mean=6e6).environment["spec"]["hardware"] = hardware
        self.expect(
            self.rerun(3, name="NVIDIA H100")["run"], "inconclusive", "conditions-differ", "another variant"
        )

    def test_sxm5_is_the_card_with_hbm3(self):
        self.add().environment["spec"]["hardware"] = {**SXM, "formFactor": "SXM5"}
        self.expect(self.rerun(0)["run"], "reproduced")

    def test_a_page_without_its_source_is_told_of_source(self):
        bundle = json.loads((ROOT / "fixtures/records/regnet.json").read_text())["runs"][0]
        (self.home / "page.txt").write_text(f"Canonical manifest\n{json.dumps(bundle)}\n")
        self.assertIn("pass --source with a clone of KernelBench", self.call(4, "page.txt"))
        (self.home / "own.json").write_text(json.dumps(self.add().submission()["runs"][0]))
        self.assertIn("pass --catalog", self.call(4, "own.json"))


if __name__ == "__main__":
    unittest.main()
