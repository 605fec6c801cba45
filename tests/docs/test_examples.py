"""Runs the manual's examples as they are written, and compares the output that it shows."""

import json
import os
import re
import shutil
import sys
import textwrap
import unittest
from pathlib import Path

from sandbox import INTERVAL, ROOT, Sandbox, edited, main, timed

sys.path.append(str(ROOT / "tests" / "kiverify"))
from standin_examples import fit_to_standin

BUILD = Path(os.environ["KITOOLS_BUILD"])
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
KERNELBENCH = os.environ.get("KITOOLS_KERNELBENCH")
needs_kernelbench = unittest.skipUnless(KERNELBENCH, "KITOOLS_KERNELBENCH is not set")
CORPUS = os.environ.get("KITOOLS_CORPUS")
PYTHON = os.environ.get("KITOOLS_PYTHON")
needs_kiverify = unittest.skipUnless(shutil.which("kiverify"), "kiverify is not built")


def blocks(page, language=r"\w*"):
    found = re.findall(r"^( *)```(\w*)\n(.*?)^\1```$", page.read_text(), re.M | re.S)
    return [textwrap.dedent(text) for _, name, text in found if re.fullmatch(language, name)]


KNOWN = set()


def example(page, words):
    """The one code block of a page that has these words."""
    (text,) = (block for block in blocks(ROOT / page) if words in block)
    KNOWN.add(text)
    return text


QUICK_START = example("README.md", "./dev run kilint")
FIX = example("docs/writing.md", "kilint --fix")
FIRST_CHECK = example("README.md", "--check")
BOARD = example("README.md", "--board")
CHECK = example("docs/submitting.md", "--check")
ONE_COMMAND = example("docs/submitting.md", "--record")
FROM_TIMINGS = example("docs/submitting.md", "kiimport")
SET_UP = example("docs/maintaining.md", "--init")
REVIEW = example("docs/maintaining.md", "--base")
ONE_RUN = example("docs/maintaining.md", "kireport")
SWEEP = example("docs/kiimport.md", "kiimport nvbench")
PERF_REPORT = example("docs/kiimport.md", "kiimport triton")
SAMPLES = example("docs/kiimport.md", "kiimport samples")
GATE = example("docs/submitting.md", "git add")
README_GATE = example("README.md", "--tracked")
SCHEMAS = example("docs/editors.md", "--print-schema")
BUFFER = example("docs/editors.md", "--stdin-filename")
INSTALL = example("docs/install.md", "cmake --install")
IMPORT = example("docs/kernelbench.md", "--host my_l40s")
SOURCE = example("docs/sources.md", "kilint page.txt")
VERIFY = example("docs/kiverify.md", "--selftest")
RECORD = example("docs/recording.md", "--implementation")
SOLUTION = example("docs/recording.md", "--problem")
TRITON = example("docs/recording.md", "rmsnorm_triton.py")
SIGNER = example("docs/operating.md", ">> signers")
NIGHT = example("docs/operating.md", "--due")
REPORT = example("docs/kireport.md", "kireport fixtures/records/regnet.json\n")
PAGE = example("docs/kireport.md", "report.html")
# These cannot run here.
example("docs/install.md", "cpack")  # The test of the packages makes them, outside the source tree.
example("docs/performance.md", "./dev bench")  # Nothing is timed in a test.
example("docs/problems.md", "--check")  # The tests of the forms run this one with the real PyTorch,
example("docs/problems.md", "ki submit")  # and this one but for its last line, which needs the registry.
example("docs/gpu-kit.md", "tests/gpu/pack")  # The test of the kit runs its like, on the stand-in.


class Manual(unittest.TestCase):
    def test_no_shell_example_is_left_out(self):
        self.assertEqual([text for page in PAGES for text in blocks(page, "sh") if text not in KNOWN], [])

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            for target, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, target=target, heading=heading):
                    path = page.parent / target if target else page
                    self.assertTrue(path.exists())
                    if heading:
                        titles = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
                        self.assertIn(heading, [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles])


class Examples(Sandbox):
    def shell(self, script, **options):
        return self.call("bash", "-ec", script, **options).stdout

    def as_checkout(self):
        """Makes the sandbox look like a clone whose build is done."""
        shutil.copytree(ROOT / "fixtures", self.top / "fixtures")
        (self.top / "build").symlink_to(BUILD)
        self.write("dev", '#!/bin/sh\nif [ "$1" = run ]; then shift; exec "$@"; fi\n').chmod(0o755)

    def use_stand_ins(self):
        """On this GPU and this PyTorch, every example is a copy that takes a fixed time."""
        self.as_checkout()
        fit_to_standin(self.top / "fixtures/kernels", self.top / "fixtures/solution")
        self.env.update(LD_LIBRARY_PATH=str(BUILD / "standin/new"), CUDACXX=str(ROOT / "tests/standin/nvcc"))
        self.env.update(PYTHONPATH=str(ROOT / "tests/standin/python"), PYTHONDONTWRITEBYTECODE="1")

    def clone_kernelbench(self):
        self.git("clone", "-q", KERNELBENCH, "KernelBench")

    def test_the_quick_start(self):
        self.as_checkout()
        self.assertIn("5 runs: 20 of 20 digests, 5 keys and 5 intervals verified.", self.shell(QUICK_START))

    @needs_kiverify
    @unittest.skipUnless(PYTHON, "KITOOLS_PYTHON is not set")
    def test_the_readmes_check_with_real_pytorch(self):
        self.as_checkout()
        self.env["PATH"] = f"{Path(PYTHON).parent}:{self.env['PATH']}"
        shown = example("README.md", "passed: ")
        figures = r"\d[\d.e-]*"
        self.assertEqual(re.sub(figures, "N", self.shell(FIRST_CHECK)), re.sub(figures, "N", shown))

    def test_reports(self):
        self.as_checkout()
        self.assertEqual(self.shell(REPORT), example("docs/kireport.md", "Not established"))
        self.shell(PAGE)
        self.assertIn("<!DOCTYPE html>", self.read("report.html"))

    def test_the_verification(self):
        self.write("run.yaml", self.sealed())
        edits = (("sha256:…", self.run_digest("run.yaml")), ("412000", "1600000"))
        self.write("rerun.yaml", edited(example("docs/reruns.md", "kind: Verification"), *edits))
        self.assert_finds(["verification-untrusted"])

    def test_the_form_of_a_finding(self):
        hardware = "{vendor: nvidia, product: NVIDIA H100, architecture: sm_90}"
        head = "apiVersion: kernelindex.dev/v1alpha1\nkind: ExecutionEnvironment\nmetadata: {name: e}\n"
        self.write("env.yaml", f"{head}spec:\n  hardware: {hardware}\n  software:\n    cudaToolkit: 13.1\n")
        self.assertIn(
            example("docs/commands.md", "env.yaml"), self.call("kilint", "env.yaml", status=1).stdout
        )

    def test_installing_from_the_sources(self):
        self.as_checkout()
        self.shell(INSTALL)
        self.assertIn("No findings", self.call(self.home / ".local/bin/kilint", "fixtures/records").stdout)

    @unittest.skipUnless(CORPUS, "KITOOLS_CORPUS is not set")
    def test_what_the_readme_says_it_catches(self):
        self.set_up_the_gate()
        shutil.copy(Path(CORPUS, "catalog.jsonl.zst"), self.top / "records")
        shown = " ".join(example("README.md", "operation-mismatch").split())
        self.git("add", "records")
        self.assertIn(shown, self.shell(README_GATE, status=1))

    def set_up_the_gate(self):
        (self.top / "records").mkdir(exist_ok=True)
        shutil.copy(ROOT / "fixtures/records/regnet.json", self.top / "records")
        self.shell(SET_UP)
        self.merge()

    def merge(self):
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")

    def test_the_maintainers_path(self):
        self.write("records/tiled.yaml", self.sealed())
        self.set_up_the_gate()
        self.write("records/zebra.yaml", self.sealed(*timed("zebra", 125000)))
        self.git("add", "records")
        shown = example("docs/maintaining.md", "most suspect").splitlines()
        review = self.shell(REVIEW, status=None)
        self.assertRegex(review, r"! zebra +125 µs +1 of 2 +12.8× +291%")
        self.assertIn(shown[3].partition(";")[2], review)
        self.assertIn("Not established", self.shell(ONE_RUN))

        self.git("rm", "-qf", "records/zebra.yaml")
        retraction = example("docs/maintaining.md", "retracted:")
        digest = self.run_digest("records/tiled.yaml")
        self.write(".kilint.yaml", self.read(".kilint.yaml") + edited(retraction, ("sha256:…", digest)))
        self.shell(REVIEW)
        self.commit()
        self.merge()
        self.git("rm", "-q", "records/tiled.yaml")
        self.assertIn("No findings", self.shell(REVIEW))

    def test_the_authors_path_from_timings(self):
        self.set_up_the_gate()
        for name in ("nvbench.json", "scale.cu", "operation.yaml"):
            shutil.copy(ROOT / "fixtures/timings" / name, self.top)
        output = self.shell(FROM_TIMINGS + GATE)
        self.assertIn(example("docs/submitting.md", "most suspect").partition(",")[2], output)
        self.assertIn("No findings", output)

    @needs_kiverify
    def test_the_authors_path_from_a_kernel_and_then_the_operators(self):
        self.use_stand_ins()
        for name, example_file in (("mine.py", "fused_rmsnorm.py"), ("problem.py", "problem.py")):
            shutil.move(self.top / "fixtures/solution" / example_file, self.top / name)
        shutil.rmtree(self.top / "fixtures")
        self.set_up_the_gate()
        self.assertRegex(
            self.shell(CHECK + ONE_COMMAND + GATE), r"speed-up(.|\n)*2 new runs(.|\n)*No findings"
        )
        code = self.read("records/mine/mine.py")
        self.write("records/mine/mine.py", code + "# This is not what was timed.\n")
        self.assertIn("records/mine/mine.py:", self.shell(REVIEW, status=1))
        self.write("records/mine/mine.py", code)
        self.shell(SIGNER)
        self.commit()
        self.merge()
        self.assertTrue(self.shell(NIGHT).endswith(board := self.shell(BOARD)))
        self.assertRegex(board, r"1 +2 ms +3× +2 ms +reproduced")
        self.assertIn("No findings", self.shell(REVIEW))

    def test_importing_timings(self):
        self.as_checkout()
        self.assertRegex(self.shell(SWEEP), r"(?s)11 µs.*12 µs")
        self.assertIn("No findings", self.shell(SAMPLES))
        self.assertRegex(self.shell(PERF_REPORT), r"(?s)12.29 µs.*14.34 µs")

    def test_writing_a_record_by_hand(self):
        self.write(".kilint.yaml", example("docs/repository.md", "records: ["))
        self.write("records/README.md", "Our records\n")
        self.set_up_the_gate()
        shutil.copy(ROOT / "docs/submission.yaml", self.top / "records/mine.yaml")
        diff, fix = FIX.splitlines()
        self.assertRegex(self.shell(diff, status=1), r"\n\+ +workloadDigest: \"?sha256:")
        self.assertIn("No findings", self.shell(fix))
        self.assertRegex(self.shell(GATE), r"1 new run since(.|\n)*1 of 1")

        report = json.loads(self.shell(BUFFER, input="kind: BenchmarkRun\nspec: [", status=1))
        self.assertEqual(
            {(f["path"], f["rule"]) for f in report["findings"]}, {("records/mine.yaml", "syntax")}
        )

    def test_adding_a_card(self):
        self.write("run.yaml", self.sealed(("NVIDIA H100", "Acme X1")))
        self.write("gpus.tsv", example("docs/vocabulary.md", "GB_per_s"))
        self.assert_finds(["hardware-mismatch"] * 2, "--gpus=gpus.tsv")

    def test_the_baseline(self):
        self.write("run.yaml", self.sealed())
        baseline = example("docs/repository.md", '"findings"')
        self.write("known.json", edited(baseline, ("sha256:…", self.run_digest("run.yaml"))))
        self.assert_finds(["unused-baseline-entry"], "--baseline=known.json")

    def test_schemas_for_editors(self):
        self.shell(SCHEMAS)
        settings = json.loads(example("docs/editors.md", "json.schemas"))
        for name in (settings["json.schemas"][0]["url"], *settings["yaml.schemas"]):
            self.assertIn("draft-07", json.loads(self.read(name))["$schema"])

    def test_comparing(self):
        for name, mean in (("fused", 1600000), ("tiled", 1610000), ("eager", 1900000)):
            edits = {
                "tiled-run": name,
                "mean: 1600000": f"mean: {mean}",
                "1570000": str(mean - 200000),
                "1660000": str(mean + 600000),
                "14400": "144000",
                INTERVAL: f"[{mean - 28224}, {mean + 28224}]",
                "        observedAt": "        sourceNative: {source: kernelbench}\n        observedAt",
            }
            self.write(f"{name}.yaml", self.sealed(*edits.items()))
        table = self.call("kicompare", "fused", "tiled", "eager", "--catalog=.").stdout
        self.assertIn(example("docs/comparing.md", "to the best"), table)
        claim = example("docs/comparing.md", "kind: Comparison")
        self.write("claim.yaml", claim)
        self.assert_finds([], "claim.yaml", "--catalog=.")
        self.write("claim.yaml", edited(claim, ("1.19", "1.5")))
        self.call("kilint", "claim.yaml", "--catalog=.", status=1)

    def test_importing_new_timings_of_the_example_module(self):
        self.write(
            "KernelBench/KernelBench/level1/1_Norm.py", example("docs/kernelbench.md", "def get_inputs")
        )
        self.git("init", "-q", "KernelBench")
        self.git("-C", "KernelBench", "add", ".")
        self.git("-C", "KernelBench", "commit", "-qm", "Add a module")
        timing = {
            "mean": 2.0,
            "std": 0.03,
            "min": 1.9,
            "max": 2.1,
            "num_trials": 100,
            "hardware": "NVIDIA L40S",
        }
        timings = json.dumps({"level1": {"1_Norm.py": timing}})
        self.write("KernelBench/results/timing/my_l40s/baseline_time_torch.json", timings)
        self.assertIn("No findings", self.shell(IMPORT))
        self.call("kiimport", "kernelbench", "KernelBench", "--out=made")
        (workload,) = (
            json.loads(path.read_text())["spec"] for path in self.top.glob("made/*.WorkloadCase.json")
        )
        tensors = {name: (tensor["dtype"], tensor["shape"]) for name, tensor in workload["tensors"].items()}
        self.assertEqual(tensors, {"x": ("fp16", [16, 128, 3]), "input_2": ("int64", [16])})
        self.assertEqual(list(workload["scalars"]), ["eps"])

    @needs_kernelbench
    def test_the_report_of_an_import(self):
        shown = json.loads(example("docs/kiimport.md", '"manifests"'))
        self.clone_kernelbench()
        actual = json.loads(self.shell("kiimport kernelbench KernelBench --out kb.jsonl --format json"))
        self.assertEqual(list(actual), list(shown))
        for key in ("out", "observedAt", "runs", "manifests"):
            self.assertEqual(actual[key], shown[key])
        self.assertIn(shown["skipped"][0], [entry | {"reason": "…"} for entry in actual["skipped"]])

    @needs_kernelbench
    def test_a_page_against_its_source(self):
        self.git("config", "--global", f"url.{KERNELBENCH}.insteadOf", SOURCE.split()[2])
        bundle = json.loads((ROOT / "fixtures/records/regnet.json").read_text())["runs"][0]
        self.write("page.txt", f"Canonical manifest\n{json.dumps(bundle)}\n")
        self.assertIn("4 of 4 digests", self.shell(SOURCE))

    @needs_kiverify
    @needs_kernelbench
    def test_the_plan_of_a_rerun(self):
        """The other lines need a GPU or PyTorch. The tests of kiverify run their like."""
        self.as_checkout()
        self.clone_kernelbench()
        (plan,) = (line for line in VERIFY.splitlines() if "the plan" in line)
        self.assertIn("5 ready", self.shell(plan))

    @needs_kiverify
    def test_recording_and_rerunning(self):
        self.use_stand_ins()
        for script in (RECORD, SOLUTION):
            self.assertRegex(self.shell(script), r"No findings(.|\n)*reproduced")
        self.assertIn("speed-up", self.shell(TRITON))


if __name__ == "__main__":
    main("cmake", "pre-commit", "ssh-keygen")
