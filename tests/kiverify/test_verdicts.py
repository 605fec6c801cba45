"""Verdicts and the timing protocol, through the real program and workers on the stand-in driver."""

import json
import unittest
from xml.etree import ElementTree

from harness import BUILD, PCIE, KiverifyTest, digest, kernel, module
from plots import Plot

TRIAL = ["sync", "event", "work", "event", "sync", "event"]
EMPTY_TRIAL = ["sync", "event", "event", "sync", "event"]
EMPTY_TRIALS = EMPTY_TRIAL * 15
FLUSH_BYTES = 256 << 20
COLD_TRIAL = [TRIAL[0], f"fill {FLUSH_BYTES}", *TRIAL[1:]]
# The inputs, the arguments of the model and its weights are each drawn from the seed. Before the code is
# loaded, kiverify times empty cycles on its own clock.
SETUP = ["seed 42", *EMPTY_TRIAL * 31, "seed 42", "seed 42"]
COLD_CYCLES = [TRIAL[0], f"fill {FLUSH_BYTES}", *EMPTY_TRIAL[1:]] * 31
FILLS = ["sync", "event", f"fill {FLUSH_BYTES}", "event", "sync", "event"] * 5


class Verdicts(KiverifyTest):
    def test_an_honest_record_holds_and_those_20_percent_off_do_not(self):
        self.add("honest")
        self.add("too-fast", mean=1.6e6)
        self.add("too-slow", mean=2.4e6)
        results = self.rerun(1)
        self.expect(results["honest"], "reproduced")
        self.expect(results["too-fast"], "not-reproduced", "slower", "% more time")
        self.expect(results["too-slow"], "not-reproduced", "faster", "% less time")
        self.assertEqual(results["honest"]["rounds"], 3)
        for result in results.values():
            self.assertAlmostEqual(result["measuredNs"], 2.001e6, delta=2000)
            self.assertLess(result["intervalNs"][0], result["measuredNs"])
            self.assertGreater(result["intervalNs"][1], result["measuredNs"])

    def test_the_text_shows_what_the_verdict_rests_on(self):
        record = self.add(source=module(), mean=1.6e7).on_kernelbench_host("H100_Modal").compiled()
        out = self.call(1, "records", "--source=source", "--rerun", "--python", self.python, noise=0)
        self.assertEqual(
            [line for line in out.splitlines() if "PID namespace" not in line],
            [
                f"not-reproduced[slower]: run ({digest(record.run)[:19]})",
                "  the rerun took 25.0% more time than reported, outside the 5% tolerance",
                "  reported  16 ms with torch 2.9",
                "  measured  20 ms (20 ms to 20 ms) in 12 rounds",
                "  audit     outputs were not compared (no-reference): the operation names no reference file",
                "  code      source/run.py, by torch_compile_inductor; graphs compiled: 1",
                "  round     3 warm-ups, 1 discarded, 100 trials, L2 flushed before each, as on H100_Modal",
                "  here      NVIDIA H100 80GB HBM3, driver 580.65.06, torch 2.9.0+standin, CUDA 12.8",
                "  precision TF32 off for matmul, on for cuDNN",
                "  drift     0.0% at most in the calibration kernels",
                "  note      --source has no git history of this run, so it cannot tell whether the module "
                "changed after it was timed",
                "  note      the inputs have the same values under every seed, so the audit cannot see a "
                "kept result",
                "",
                "1 not-reproduced.",
            ],
        )

    def test_the_tolerance_can_be_set(self):
        self.add(mean=2.2e6)
        self.expect(self.rerun(0, "--tolerance", "15")["run"], "reproduced", words="15% tolerance")

    def test_a_median_ignores_the_spikes_that_a_mean_keeps(self):
        spiky = kernel("static int n; standinWork(arguments->stream, ++n % 10 ? 2e6 : 12e6);")
        self.add("mean", spiky)
        median = self.add("median", spiky)
        median.measurement["primaryStatistic"] = median.timing["primaryStatistic"] = "median"
        median.timing["latencyNs"] = {"median": 2000000}
        results = self.rerun(1, "--tolerance", "20")
        self.expect(results["mean"], "not-reproduced", "slower")
        self.expect(results["median"], "reproduced")

    def test_a_record_with_one_slow_trial_is_not_refuted(self):
        record = self.add(mean=4e6)
        record.timing["latencyNs"].update(minimum=2000000, maximum=202000000)
        record.run["spec"]["measurements"] = [
            {"metric": "latency", "statistic": "std", "unit": "ms", "value": 19.9}
        ]
        self.expect(self.rerun(3)["run"], "inconclusive", "imprecise-record", "slowest trial it is 2 ms")

    def test_heavy_noise_is_inconclusive(self):
        self.add()
        result = self.rerun(3, round_noise=0.2, noise=0.3)["run"]
        self.expect(result, "inconclusive", "undecided")
        self.assertEqual(result["rounds"], 12)

    def test_a_slowdown_is_inconclusive_even_if_it_passes(self):
        self.add(mean=1e6)
        self.expect(
            self.rerun(3, clock_reasons=0x20, throttled_reading=10)["run"], "inconclusive", "throttled"
        )

    def test_a_power_cap_is_reported(self):
        self.add()
        self.assertIn(
            "the device was at its power cap in 3 of 3 rounds", self.rerun(0, clock_reasons=5)["run"]["notes"]
        )

    def test_a_second_process_is_inconclusive(self):
        self.add()
        self.expect(self.rerun(3, processes=2)["run"], "inconclusive", "other-process", "1 other process")

    def test_what_nvml_cannot_show_is_said(self):
        self.add()
        self.assertIn("throttling was not checked", str(self.rerun(0, nvml="off")["run"]["notes"]))
        self.assertIn("other processes were not checked", str(self.rerun(0, processes=0)["run"]["notes"]))

    def test_a_driver_without_the_newest_symbols_works(self):
        self.add()
        self.environment["LD_LIBRARY_PATH"] = str(BUILD / "standin" / "old")
        self.expect(self.rerun(0)["run"], "reproduced")

    def test_a_recompile_is_inconclusive(self):
        self.add(
            source=module("self.calls += 1; self.calls == 50 and torch.add_graph(); torch.work(2e7)"),
            mean=2e7,
        ).compiled()
        self.expect(self.rerun(3)["run"], "inconclusive", "recompiled")

    def test_a_shortened_run_gives_no_verdict(self):
        self.add()
        result = self.rerun(3, "--trials", "100")["run"]
        self.expect(result, "inconclusive", "shortened-run")
        self.assertEqual(result["rounds"], 1)

    def test_the_worst_verdict_sets_the_exit_status(self):
        self.add("wrong-card").environment["spec"]["hardware"] = PCIE
        self.add("honest")
        self.rerun(4)
        self.add("borderline", mean=1.91e6)
        self.rerun(3)
        self.add("wrong", mean=0.5e6)
        self.assertEqual(len(self.rerun(1)), 4)


class Protocols(KiverifyTest):
    def rerun_making(self, calls, **standin):
        """The driver must see these calls in each timed round."""
        log = self.home / "log"
        result = self.rerun(0, log=log, **standin)["run"]
        text, wanted = log.read_text(), "\n".join([*calls, ""])
        self.assertEqual((text.count(wanted), text.endswith(wanted)), (result["rounds"], True), text[-99:])
        return result

    def test_the_lambda_labs_profile_keeps_the_cache_warm(self):
        self.add(source=module(), mean=2e7).on_kernelbench_host("H100_PCIe_LambdaLabs")
        calls = SETUP + TRIAL * 103 + EMPTY_TRIALS
        result = self.rerun_making(calls, name="NVIDIA H100 PCIe", cold_ns=5e6)
        self.assertEqual(result["torch"], {"record": "2.5", "local": "2.9.0+standin"})

    def test_the_modal_profile_flushes_outside_the_timed_span(self):
        self.add(source=module(), mean=2.5e7).on_kernelbench_host("H100_Modal").compiled()
        setup = [f"allocate {FLUSH_BYTES}", "seed 42", *COLD_CYCLES, "seed 42", "seed 42"]
        setup.append("compile inductor default")
        calls = setup + TRIAL * 3 + ["empty-cache"] + COLD_TRIAL * 101 + EMPTY_TRIALS + FILLS
        result = self.rerun_making(calls, cold_ns=5e6, noise=0)
        self.assertEqual(result["measuredNs"], 2.5e7)  # The fill takes 89 µs.
        self.assertEqual(result["compiledGraphs"], 1)

    def test_counts_come_from_the_protocol(self):
        record = self.add()
        record.measurement.update(warmupIterations=7, samples=11, synchronization="device_sync_l2_flush")
        record.timing["samples"] = 11
        self.rerun_making(COLD_CYCLES + TRIAL * 7 + COLD_TRIAL * 11 + EMPTY_TRIALS + FILLS)

    def test_a_kernel_gets_the_workloads_arguments(self):
        show = """const kiverify_tensor* x = kiverify_find_tensor(arguments, "x");
            fprintf(stderr, "%s %s %ldx%ld by %ld,%ld last=%g offset=%d alpha=%g", STANDIN_TARGET, x->dtype,
                    x->shape[0], x->shape[1], x->strides[0], x->strides[1], ((float*)x->data)[3 * 16 + 7],
                    (int)((size_t)x->data % (1 << 20)), kiverify_find_scalar(arguments, "alpha", 0));
            return 9;"""
        record = self.add(source=kernel(show, symbol="shown"))
        record.implementation["spec"]["callable"]["symbol"] = "shown"
        data = {"generator": "constant", "parameters": {"value": 2.5}}
        record.workload["spec"]["tensors"]["x"].update(strides=[16, 1], alignmentBytes=1 << 20, data=data)
        record.workload["spec"]["scalars"] = {"alpha": {"dtype": "fp32", "value": 0.5}}
        shown = "shown returned 9\nsm_90a fp32 4x8 by 16,1 last=2.5 offset=0 alpha=0.5"
        self.expect(self.rerun(4)["run"], "refused", "worker-failed", shown)

    def test_a_launch_on_the_default_stream_is_timed(self):
        self.add(source=kernel("standinWork(nullptr, 2e6);"))
        self.expect(self.rerun(0)["run"], "reproduced")


class Evidence(KiverifyTest):
    def test_the_plot_shows_each_sample_the_rounds_means_and_the_claim(self):
        self.add(mean=0.5e6)
        result = self.rerun(1, "--out=out", noise=0.05)["run"]
        plot = Plot(self.home / result["directory"] / "plot.svg", "y")
        rounds = [one["samplesNs"] for one in self.evidence(result)["rounds"]]
        (band,) = plot.all("rect", fill="#dcf3e2")
        edges = [band.get("y"), float(band.get("y")) + float(band.get("height"))]
        lines = [line.get("y1") for line in plot.all("line", **{"stroke-width": "1.5"})]
        shown = plot.dots() + [plot.time_at(y) for y in edges + lines]
        means = [sum(samples) / len(samples) for samples in rounds]
        for seen, true in zip(shown, [*sum(rounds, []), 0.525e6, 0.475e6, 0.5e6, *means], strict=True):
            self.assertAlmostEqual(seen, true, delta=abs(plot.per_pixel) / 2)
        across = [float(dot.get("cx")) for dot in plot.all("circle")]
        self.assertEqual(across, sorted(set(across)))

    def test_out_keeps_samples_plot_and_attestation(self):
        self.add("honest")
        self.add("wrong", mean=0.5e6)
        results = self.rerun(1, "--out", "out")
        for name, kind in (("honest", "reproduced"), ("wrong", "could_not_reproduce")):
            folder = self.home / results[name]["directory"]
            kept = json.loads((folder / "samples.json").read_text())
            samples = [sample for entry in kept["rounds"] for sample in entry["samplesNs"]]
            self.assertEqual((kept["version"], len(samples)), (1, 300))
            self.assertAlmostEqual(sum(samples) / 300, results[name]["measuredNs"], delta=0.5)
            self.assertEqual(kept["rounds"][0]["readings"][0]["powerLimitWatts"], 700)
            self.assertEqual(len(ElementTree.parse(folder / "plot.svg").findall(".//{*}circle")), 300)
            attestation = json.loads((folder / "attestation.json").read_text())
            self.assertEqual(
                (attestation["type"], attestation["observedNs"]), (kind, results[name]["measuredNs"])
            )
            self.assertIn("NVIDIA H100 80GB HBM3", attestation["environmentSummary"])
            self.assertIn(results[name]["run"], attestation["body"])
        self.call(0, ".", program=BUILD / "bin" / "kilint")

    def test_only_a_verdict_is_attested_and_nothing_is_overwritten(self):
        self.add()
        first = self.home / self.rerun(0, "--out", "out")["run"]["directory"]
        second = self.home / self.rerun(3, "--out", "out", processes=3)["run"]["directory"]
        self.assertTrue((first / "attestation.json").exists())
        self.assertEqual(
            sorted(path.name for path in second.iterdir()),
            ["plot.svg", "result.json", "samples.json", "verification.json"],
        )

    def test_an_attestation_fits_the_registrys_form(self):
        name = "N" * 200
        self.add().environment["spec"]["hardware"] = {
            "vendor": "nvidia",
            "product": name,
            "architecture": "sm_90",
        }
        folder = self.home / self.rerun(0, "--out", "out", name=name)["run"]["directory"]
        self.assertEqual(
            len(json.loads((folder / "attestation.json").read_text())["environmentSummary"]), 200
        )

    def test_an_unwritable_out_fails_before_any_measuring(self):
        self.add()
        (self.home / "file").touch()
        self.call(2, "records", "--source", "source", "--rerun", "--out", "file/out", log=self.home / "log")
        self.assertIn("file/out", self.stderr)
        self.assertFalse((self.home / "log").exists())


if __name__ == "__main__":
    unittest.main()
