"""From three authors' code to a board, on the stand-in, with real git and ssh-keygen."""

import json
import shutil
import unittest

import test_bundles
import test_definitions
import test_tasks
from forms import DEFINITION, TASK, FormTest, definition, lines, packed, task_file, workload
from harness import BUILD, kernel, module, skip_all, solution


class Board(FormTest):
    def setUp(self):
        super().setUp()
        self.key = self.temporary_directory("runner") / "key"
        self.environment |= {
            "PATH": f"{BUILD / 'bin'}:{self.environment['PATH']}",
            **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
        }
        self.call(0, "-q", "-t", "ed25519", "-N", "", "-f", self.key, program="ssh-keygen")
        (self.home / "signers").write_text("nightly " + self.key.with_suffix(".pub").read_text())
        (self.home / ".kilint.yaml").write_text("records: [records/**]\nsigners: signers\n")
        self.shell("git init -q -b main; git add signers .kilint.yaml; git commit -qm Start")

    def shell(self, script):
        return self.call(0, "-ec", script, program="bash")

    def merge(self):
        return self.shell("git add records; kilint --tracked --base main; git commit -qm Records")

    def night(self, count, status=0, **standin):
        """Reruns what is due, and gives the names of those runs in order."""
        flags = ("--source=records", f"--due={count}", "--out=records/reruns", f"--sign={self.key}")
        return list(self.rerun(status, *flags, **standin))

    def rows(self):
        (line,) = self.shell("kicompare --board records --format json").splitlines()
        return {row["project"]: row for row in json.loads(line)["ranking"]}

    def test_three_authors_one_night_and_a_new_driver(self):
        (self.home / "problem.py").write_text(module("torch.work(6e6); return x * 2", "torch.rand(4, 8)"))
        for author, work, driver, speed in (
            ("ann", 2, "570.1", 1),
            ("bob", 3, "575.2", 0.4),
            ("cy", 4, "580.3", 1),
        ):
            (self.home / f"{author}.py").write_text(solution(f"torch.work({work}e6); return x * 2"))
            flags = (f"--solution={author}.py", "--problem=problem.py", f"--out=records/{author}")
            self.call(0, "--record", *flags, "--python", self.python, driver=driver, speed=speed)
            self.merge()
        self.assertRegex(self.shell("kiverify records --source records --due 1"), "bob-on-")
        self.assertIn("passed over 5 runs: 5 waiting their turn", self.stderr)

        self.night(20, status=1)
        self.assertRegex(self.merge(), r"the board .*: from no run to ann-on-")
        rows = self.rows()
        self.assertEqual(
            [(name, row["rank"]) for name, row in rows.items()][:3], [("ann", 1), ("bob", 2), ("cy", 3)]
        )
        self.assertEqual([round(row["speedup"], 1) for row in rows.values()], [3, 2, 1.5, 1])
        self.assertEqual(min(rows, key=lambda name: rows[name]["reportedNs"]), "bob")
        self.assertFalse(any(row["outdated"] for row in rows.values()))

        self.rerun(
            0,
            "--source=records",
            f"--run={rows['cy']['digest']}",
            "--out=records/reruns",
            f"--sign={self.key}",
            driver="590.1",
        )
        outdated = {row["name"] for row in self.rows().values() if row["outdated"]}
        self.assertEqual(outdated, {row["name"] for name, row in rows.items() if name != "cy"})
        self.assertEqual(set(self.plan(0, "--source=records", "--due=3")), outdated)

    def test_each_form_of_problem_has_its_reference_on_its_board(self):
        self.put(test_bundles.FILES)
        self.put({"definition.json": definition(test_definitions.REFERENCE)})
        self.put({"workload.jsonl": lines(workload(4))})
        self.put({"solution.json": packed(test_definitions.SOURCES, "src/main.py::run")})
        self.put({"tasks/utils.py": test_tasks.UTILS, "tasks/twice/reference.py": test_tasks.REFERENCE})
        self.put({"tasks/twice/task.yml": task_file(benchmarks=[6])})
        self.put({"tasks/twice/submission.py": test_tasks.submission()})
        for index, flags in enumerate((test_bundles.FLAGS, DEFINITION, TASK)):
            self.make(0, *flags, out=f"records/{index}", speed=0.3)
        self.assertNotIn("evidence-missing", self.merge())
        self.results(
            1, "records", "--source=records", "--rerun", "--out=records/reruns", f"--sign={self.key}"
        )
        boards = map(json.loads, self.shell("kicompare --board records --format json").splitlines())
        self.assertEqual([[round(row["speedup"]) for row in one["ranking"]] for one in boards], [[3, 1]] * 3)

    def test_a_miss_that_other_software_excuses_still_gives_a_time(self):
        self.add("old", module(), 1.7e7).environment["spec"]["software"] = {
            "framework": {"name": "pytorch", "version": "1.0"}
        }
        (result,) = self.rerun(3, "--out=records/reruns", f"--sign={self.key}").values()
        self.expect(result, "inconclusive", "conditions-differ")
        self.assertAlmostEqual(self.rows()["example"]["measuredNs"], 2e7, delta=1e5)

    def test_a_miss_on_a_card_that_is_held_down_gives_none(self):
        self.add("held", module(), 1.7e7)
        for setting in ({"power_limit": 400}, {"clocks": 1200}):
            (result,) = self.rerun(3, "--out=records/reruns", f"--sign={self.key}", **setting).values()
            self.expect(result, "inconclusive", "conditions-differ")
            self.assertEqual(self.rows(), {})

    def test_the_order_of_what_is_due(self):
        def add(name, took):
            record = self.add(
                name, kernel(f"/* {name} */ standinWork(arguments->stream, {took}e6);"), took * 1e6
            )
            record.run["metadata"]["labels"] = {"host": "bench"}
            return record

        add("leader", 3)
        self.night(1)
        add("slow", 4).environment["spec"]["software"] = {"driver": "1.0"}
        add("tied", 2.99)
        add("challenger", 2)
        add("ghost", 1)
        imported = add("imported", 3.5)
        imported.run["spec"]["sourceNative"] = {"source": "sol-execbench"}
        imported.protocol["spec"]["comparability"] = {"family": "sol_execbench_leaderboard"}
        self.write()
        (self.home / "source/ghost.cu").unlink()
        self.assertEqual(list(self.plan(0, "--due=5")), ["challenger", "slow", "tied", "imported", "leader"])
        self.assertIn("passed over 1 run: 1 source-missing", self.stderr)


if __name__ == "__main__":
    if not shutil.which("ssh-keygen"):
        skip_all("ssh-keygen is not installed")
    unittest.main()
