"""Code in several files, on the stand-in."""

import re
import subprocess
import unittest

from forms import FormTest
from harness import BUILD, ROOT, kernel, module, solution

FLAGS = ("--solution=code/mine.py", "--problem=problem/problem.py")
FILES = {
    "code/mine.py": "import utils\n" + solution("from ops import late; return late.twice(x, utils.COST)"),
    "code/utils.py": "COST = 2e6\n",
    "code/ops/__init__.py": "",
    "code/ops/late.py": "import pathlib, torch\n"
    "FACTOR = int(pathlib.Path(__file__).with_name('factor.txt').read_text())\n"
    "def twice(x, cost):\n    torch.work(cost)\n    return x * FACTOR\n",
    "code/ops/factor.txt": "2\n",
    "code/unused.py": "raise SystemExit\n",
    "problem/problem.py": "import utils\n"
    + module("torch.work(utils.COST); return x * 2", "torch.rand(4, 8)"),
    "problem/utils.py": "COST = 6e6\n",
}


class Bundles(FormTest):
    def implementation(self, folder="records/mine"):
        return self.submission(folder)["implementations"][0]["manifest"]["spec"]

    def test_what_was_loaded_is_hashed_copied_and_rerun(self):
        self.put(FILES)
        self.make(0, *FLAGS, "--license=MIT")
        self.assertAlmostEqual(self.report["comparisons"][0]["measuredSpeedup"], 3, delta=0.1)
        spec = self.implementation()
        self.assertEqual(spec["licensing"], {"declared": "MIT"})
        folder = (
            self.home / "records/mine" / spec["projectRevision"]["treeDigest"].replace("sha256:", "bundle-")
        )
        checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=folder, text=True)
        names = ["mine.py", "ops/__init__.py", "ops/factor.txt", "ops/late.py", "utils.py"]
        self.assertEqual(checked, "".join(f"{name}: OK\n" for name in names))
        self.close_the_loop(2)

        own = ("records", "--source=code", "--source=problem")
        self.results(0, *own)
        self.put({"code/utils.py": "COST = 1e6\n"})
        self.expect(self.results(4, *own)[0], "refused", "source-mismatch", "code/utils.py")
        self.make(0, *FLAGS, "--license=MIT", out="other")
        other = self.implementation("other")
        self.assertEqual(other["source"], spec["source"])
        self.assertNotEqual(other["projectRevision"], spec["projectRevision"])

        self.change("late.py")
        self.assertIn('"ops/late.py"', self.gate(1))
        self.expect(
            self.results(4, "records", "--source=records", "--rerun")[0],
            "refused",
            "source-mismatch",
            "late.py",
        )

    def test_a_problems_helper_is_part_of_its_operation(self):
        self.put(FILES)
        self.make(0, *FLAGS)
        (operation,) = self.submission()["operations"]
        helper = (self.home / "records/mine" / operation["spec"]["reference"]["artifact"]["uri"]).with_name(
            "utils.py"
        )
        helper.write_text("COST = 7e6\n")
        self.gate(1)
        for result in self.results(4, "records", "--source=records"):
            self.expect(result, "refused", "source-mismatch", "utils.py")

    def test_the_problems_own_file_with_another_helper_is_still_audited(self):
        text = "import utils\n" + module("return x * utils.FACTOR", "torch.rand(4, 8)") + "ModelNew = Model\n"
        self.put({"code/mine.py": text, "code/utils.py": "FACTOR = 3\n"})
        self.put({"problem/problem.py": text, "problem/utils.py": "FACTOR = 2\n"})
        self.expect_audit(self.make(1, *FLAGS)[0], "failed", "wrong-output")

    def test_a_package_is_named_with_its_version_and_a_loose_module_stops_the_recording(self):
        self.put(
            {
                "site/fastops.py": "COST = 2e6\n",
                "problem/problem.py": module("torch.work(6e6); return x * 2", "torch.rand(4, 8)"),
            }
        )
        self.put({"code/mine.py": "import fastops\n" + solution("torch.work(fastops.COST); return x * 2")})
        self.environment["PYTHONPATH"] += f":{self.home}/site"
        self.expect(self.make(4, *FLAGS)[0], "refused", "source-missing", "fastops.py")
        self.assertFalse((self.home / "records/mine").exists())
        metadata = {"METADATA": "Name: Fast-Ops\nVersion: 1.2\n", "RECORD": "fastops.py,,\n"}
        self.put({f"site/fast_ops-1.2.dist-info/{name}": text for name, text in metadata.items()})
        self.make(0, *FLAGS)
        self.assertEqual(self.implementation()["projectRevision"], {})
        for bundle in self.submission()["runs"]:
            self.assertEqual(bundle["environment"]["spec"]["software"]["libraries"], {"fast_ops": "1.2"})

    def test_a_kernels_headers_are_its_bundle(self):
        body = """float* x = (float*)kiverify_find_tensor(arguments, "x")->data;
            float* y = (float*)kiverify_find_tensor(arguments, "out")->data;
            for (int i = 0; i < 32; ++i) y[i] = 2 * x[i];
            standinWork(arguments->stream, COST);"""
        self.put({"problem/problem.py": module("torch.work(6e6); return x * 2", "torch.rand(4, 8)")})
        self.put(
            {"code/mine.cu": '#include "my parts/outer.h"\n' + kernel(body), "code/unused.h": "#error\n"}
        )
        self.put({"code/my parts/outer.h": '#include "../../common.h"\n', "common.h": "#define COST 2e6\n"})
        flags = ("--solution=code/mine.cu", FLAGS[1])
        self.expect(self.make(4, *flags)[0], "refused", "worker-failed", "common.h: Permission denied")
        self.expect(self.make(4, *flags, "--allow-read=.")[0], "refused", "source-missing", "common.h")
        self.put({"code/my parts/outer.h": '#include "../cost.h"\n', "code/cost.h": "#define COST 2e6\n"})
        self.make(0, *flags)
        listed = next(self.home.glob("records/mine/*/SHA256SUMS")).read_text()
        self.assertEqual(
            [line[66:] for line in listed.splitlines()], ["cost.h", "mine.cu", "my parts/outer.h"]
        )
        self.close_the_loop(2)

    def test_a_problem_may_be_a_function(self):
        problem = "import torch\ndef get_inputs(): return [torch.rand(4, 8), 2.0]\n"
        self.put(
            {"problem/problem.py": problem + "def run(x, by):\n    torch.work(6e6)\n    return x * by\n"}
        )
        code = "\ufeffdef run(x, by, out):\n    import torch; torch.work(2e6)\n"
        self.put({"code/mine.py": code + "    out.untyped_storage().copy_((x * by).untyped_storage())\n"})
        self.make(0, *FLAGS)
        self.close_the_loop(2)

    def test_the_manuals_steps_give_the_registrys_file_with_the_same_digests(self):
        self.put({name.removeprefix("code/"): text for name, text in FILES.items()})
        steps = re.search(r"```sh\n([^`]*)ki submit", (ROOT / "docs/problems.md").read_text())[1]
        self.environment["PATH"] = f"{BUILD}/bin:{self.environment['PATH']}"
        (self.home / "problem.py").write_text(module("torch.work(6e6); return x * 2", "torch.rand(4, 8)"))
        self.call(0, "-ec", steps, program="sh")
        recorded, sent = (
            self.call(0, name, "--format=json", program=BUILD / "bin/kidigest")
            for name in ("records/mine/submission.json", "mine.yaml")
        )
        self.assertIn("BenchmarkRun", sent)
        self.assertEqual(re.findall("sha256:\\w+", sent), re.findall("sha256:\\w+", recorded))


if __name__ == "__main__":
    unittest.main()
