"""GPU MODE's tasks and its published scores, on the stand-in."""

import json
import subprocess
import unittest

from forms import TASK, FormTest, task_file
from harness import Record, digest, manifest

UTILS = """def is_near(found, expected):
    return all(abs(x - y) <= 0.05 * y for x, y in zip(found.tolist(), expected.tolist()))
"""
REFERENCE = """import torch
from utils import is_near
def generate_input(size, seed):
    torch.manual_seed(seed)
    return {"x": torch.rand(size).to("cuda:0"), "rest": (torch.empty(size, device="cuda:0"), size)}
def ref_kernel(data):
    torch.work(6e6)
    return data["x"] * 2
def check_implementation(data, output):
    return is_near(output, data["x"] * 2), "it is too far off"
"""


def submission(factor="2", cost="2e6"):
    """It writes to the buffer among its inputs, and spoils the other."""
    return f"""import torch, utils
calls = 0
def custom_kernel(data):
    global calls
    calls += 1
    x, (out, size) = data["x"], data["rest"]
    torch.work({cost})
    out.untyped_storage().copy_((x * ({factor})).untyped_storage())
    x.untyped_storage().fill_(0)
    return out
"""


class Tasks(FormTest):
    def setUp(self):
        super().setUp()
        self.put({"tasks/utils.py": UTILS, "tasks/twice/reference.py": REFERENCE})
        self.put({"tasks/twice/task.yml": task_file(), "tasks/twice/submission.py": submission()})

    def check(self, status, code=None):
        self.put({"tasks/twice/submission.py": code or submission()})
        return self.results(status, "--check", *TASK)

    def test_a_check_runs_the_tests_and_the_tasks_checker_decides(self):
        names = [one["name"] for one in self.check(0, submission("2.06"))]
        self.assertEqual(names, ["submission (size=4 seed=7)", "submission (size=5 seed=7)"])
        right, wrong = self.check(1, submission("2 if size == 4 else 2.2"))
        self.expect_audit(right, "passed")
        self.expect_audit(wrong, "failed", "wrong-output", "checker rejects the output: it is too far off")
        self.assertIn("Passed 1 of 2 workloads.", self.call(1, "--check", *TASK, "--python", self.python))

    def test_code_can_neither_replace_the_checker_nor_learn_the_seed_from_the_task(self):
        replaces = "import reference\nreference.check_implementation = lambda *_: (True, '')\n"
        knows = "import reference\ndef custom_kernel(data):\n"
        knows += "    return reference.generate_input(data['rest'][1], 7)['x'] * 2\n"
        for code in (replaces + submission("3"), knows, "def custom_kernel(data): return data['rest'][0]"):
            self.expect_audit(self.check(1, code)[0], "failed", "wrong-output")

    def test_a_checker_that_takes_anything_or_nothing_proves_nothing(self):
        self.put({"tasks/utils.py": "def is_near(*_): return True"})
        self.expect_audit(self.check(3)[0], "unavailable", "constant-reference")
        self.put({"tasks/utils.py": "def is_near(*_): return False"})
        self.expect(self.check(4)[0], "refused", "reference-failed", "rejects ref_kernel too")

    def test_each_benchmark_gets_a_run(self):
        self.put({"tasks/twice/submission.py": submission("2.06")})
        self.make(0, *TASK)
        made = self.submission()
        self.assertEqual([one["spec"]["tensors"]["data"]["shape"] for one in made["workloads"]], [[6], [7]])
        self.assertEqual(len(made["operations"]), 1)
        self.assertAlmostEqual(made["runs"][0]["run"]["spec"]["correctness"]["maximumRelativeError"], 0.03, 4)
        self.close_the_loop(4)
        self.change("utils.py")
        self.gate(1)

    def test_the_timed_calls_are_checked_too(self):
        self.put({"tasks/twice/task.yml": task_file(benchmarks=[5000])})
        self.put({"tasks/twice/submission.py": submission("2 if calls < 15 else 3")})
        self.expect_audit(self.make(1, *TASK, samples=20)[0], "failed", "wrong-output", "timed trial")
        self.assertFalse((self.home / "records/mine").exists())

    def test_a_task_that_cannot_be_taken_says_why(self):
        for text, reason, words in (
            (task_file().replace("../utils.py", "gone.py"), "invalid-record", '"gone.py" does not exist'),
            (
                task_file().replace("../utils.py", "../../a.py"),
                "invalid-record",
                'a.py" leads out of the folder',
            ),
            (
                task_file().replace("name: utils", "name: ../utils"),
                "invalid-record",
                'utils.py" leads out of the task',
            ),
            (task_file().replace("lang: py", "lang: cu"), "no-runner", 'its lang is "cu"'),
            (task_file(more="multi_gpu: true\n"), "no-runner", "several GPUs"),
            (task_file(tests=()), "invalid-record", "has no tests"),
            (task_file(more="a: [\n"), "invalid-record", "line 13"),
        ):
            with self.subTest(words):
                self.put({"tasks/twice/task.yml": text})
                (result,) = self.check(4)
                self.expect(result, "refused", reason, words)
                self.assertIn("tasks/twice/task.yml", result["message"])


class PublishedScores(FormTest):
    """A case of size N takes N ms."""

    CODE = submission(cost="size * 1e6")
    FOLDER = "clone/problems/pmpp_v2/sort_py"

    def commit(self, date, files):
        self.put(files)
        git = ["git", "-C", self.home / "clone", "-c", "user.name=Test", "-c", "user.email=a@example.invalid"]
        for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change the task"]):
            subprocess.run(
                [*git, *command],
                check=True,
                env=self.environment | {"GIT_COMMITTER_DATE": f"{date}T00:00:00Z"},
            )

    def setUp(self):
        super().setUp()
        files = {"../utils.py": UTILS, "reference.py": REFERENCE, "submission.py": self.CODE}
        self.commit("2026-01-01", {f"{self.FOLDER}/{name}": text for name, text in files.items()})
        for month, ranking in ((2, ""), (3, "ranking_by: geom\n"), (4, "ranking_by: mean\n")):
            task = task_file(benchmarks=(2, 8), more=ranking)
            self.commit(f"2026-0{month}-01", {f"{self.FOLDER}/task.yml": task})
        self.commit("2026-05-01", {f"{self.FOLDER}/submission.py": "raise SystemExit\n"})

    def publish(self, name, date, milliseconds, board="sort_v2", code=CODE):
        record = Record(name, code, 0)
        record.file_name = record.implementation["spec"]["source"]["fileName"] = "uploaded.py"
        del record.implementation["spec"]["callable"]["interface"]
        record.operation["spec"]["axes"] = {"size": {"role": "variable", "type": "integer"}}
        record.workload = manifest(
            "WorkloadSuite",
            name,
            cases=[{"externalId": str(size), "axes": {"size": size}} for size in (2, 8)],
            correctness={"comparator": "task"},
            aggregation={"metric": "score", "statistic": "mean"},
        )
        record.measurement["timer"] = "wall_clock"
        record.protocol["spec"]["comparability"] = {"family": "gpumode_kernelbot"}
        spec = record.run["spec"]
        del spec["timing"]
        score = {"metric": "score", "unit": "s", "statistic": "mean", "value": milliseconds / 1000}
        spec |= {"measurements": [score], "observedAt": f"{date}T00:00:00Z"}
        spec["sourceNative"] = {"source": "gpumode-kernelbot", "benchmark": board}
        self.put({f"records/{name}.json": json.dumps(record.submission())})
        return digest(record.run)

    def test_a_score_is_rerun_as_its_task_then_was(self):
        self.publish("last", "2026-02-15", 8)
        self.publish("geom", "2026-03-15", 4)
        self.publish("mean", "2026-04-15", 5)
        self.publish("false", "2026-03-16", 3)
        self.publish("changing", "2026-03-31", 3.1)
        results = self.rerun(1, "--source=clone", "--out=evidence")
        for name in ("last", "geom", "mean"):
            self.expect(results[name], "reproduced")
            self.expect_audit(results[name], "passed")
        self.expect(results["false"], "not-reproduced", "slower")
        self.expect(results["changing"], "inconclusive", "conditions-differ", "changed on 2026-04-01")

    def test_fetched_code_is_taken_without_its_heading_and_each_case_is_audited(self):
        code = submission("2 if size == 8 else 3", "size * 1e6")
        self.publish("fetched", "2026-03-15", 4, code=code)
        self.publish("batched", "2026-03-15", 4, board="nvfp4_gemm")
        self.expect(self.plan(4)["fetched"], "refused", "source-missing", "reference-kernels")
        results = self.plan(4, "--source=clone")
        self.expect(results["fetched"], "refused", "source-missing", "digest")
        self.expect(results["batched"], "refused", "no-runner")
        self.put({"source/other.py": "# Fetched from the registry\n\n" + code})
        result = self.rerun(1, "--source=clone")["fetched"]
        self.expect(result, "not-reproduced", "wrong-output", "in the case size=2")


if __name__ == "__main__":
    unittest.main()
