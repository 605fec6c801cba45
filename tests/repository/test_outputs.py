"""What the flags that write may replace, and what their reports may show."""

import hashlib
import json
import os
import shutil
import socket

from sandbox import INTERVAL, ROOT, faster, main
from signing import CONFIG, SignedRepository

BASELINE = '{"version": 1, "findings": []}\n'
WRITERS = (
    ("kilint", "records/a.yaml", "--output"),
    ("kilint", "--list-rules", "--output"),
    ("kilint", "records/a.yaml", "--write-baseline"),
    ("kireport", "records/a.yaml", "--output"),
    ("kicompare", "records/a.yaml", "records/b.yaml", "--plot"),
    ("kiimport", "bench-record", ROOT / "fixtures/bench-record.yaml", "--force", "--out"),
)
SWEEP = ("kiimport", "nvbench", "in/nvbench.json", "--code=in/scale.cu", "--operation=in/operation.yaml")


class Writing(SignedRepository):
    def setUp(self):
        super().setUp()
        self.write("records/b.yaml", self.sealed(*faster("quick")))
        shutil.copytree(ROOT / "fixtures/timings", self.top / "in")

    def sweep(self, *arguments, day=1, **options):
        return self.call(*SWEEP, f"--observed-at=2026-04-0{day}T09:30:00Z", *arguments, **options)

    def assert_kept(self, name, why, writers=WRITERS):
        before = (self.top / name).read_bytes()
        for writer in writers:
            if writer[0] == "kiimport" and not name.endswith((".json", ".yaml")):
                continue
            with self.subTest(name=name, writer=writer):
                message = self.call(*writer, name, status=2).stderr
                self.assertRegex(message, f"^{writer[0]}: error: {writer[-1]} would overwrite .*{why}")
                self.assertEqual((self.top / name).read_bytes(), before)

    def test_the_settings_stay(self):
        self.write(".kilint.yaml", CONFIG + "baseline: ci/known.json\n")
        self.write("ci/known.json", BASELINE)
        self.assert_kept(".kilint.yaml", "configuration")
        self.assert_kept("signers", "configuration")
        others = [writer for writer in WRITERS if "--write-baseline" not in writer]
        self.assert_kept("ci/known.json", "configuration", others)
        self.call("kilint", "--write-baseline=ci/known.json")
        self.call("kilint", "--list-rules", "--output", self.top / "signers", cwd=self.home, status=2)
        self.assert_refuses("the same file", "--output=new.json", "--write-baseline=./new.json")

    def test_a_record_stays_though_it_was_not_read(self):
        self.write("other/c.yaml", self.sealed(*faster("other")))
        self.write("other/broken.yaml", self.sealed() + "\n[")
        (self.top / "soft.yaml").symlink_to("other/c.yaml")
        os.link(self.top / "other/c.yaml", self.top / "hard.yaml")
        for name in ("records/a.yaml", "other/c.yaml", "other/broken.yaml", "soft.yaml", "hard.yaml"):
            self.assert_kept(name, "holds records")
        self.assert_refuses("holds records", "--output=new/../other/c.yaml")
        shutil.copytree(ROOT / "fixtures/released/v1/records/fused", self.top / "measured")
        self.assert_kept("measured/submission.json", "holds records")

    def test_what_belongs_to_a_record_stays(self):
        self.write("in/times.txt", "1.5\n1.6\n1.7\n")
        facts = ("--unit=ms", "--gpu=NVIDIA L40S", "--timer=cuda_events", "--observed-at=2026-04-01T09:30Z")
        self.write("in/case.yaml", self.read("records/a.yaml"))
        samples = ("kiimport", "samples", "in/times.txt", "--code=in/scale.cu", "--workload=in/case.yaml")
        self.call(*samples, *facts, "--out=records/deep/er/run.json")
        cited = next((self.top / "records/deep/er/samples").iterdir())
        digest = hashlib.sha256((self.top / "in/scale.cu").read_bytes()).hexdigest()
        self.assertIn(digest, self.read("records/deep/er/run.json"))
        signature = self.verify("north") + ".sig"
        os.link(cited, self.top / "hard.json")
        for name in (str(cited), "hard.json", "in/scale.cu", signature):
            self.assert_kept(name, "belongs to a record|this command reads")
        self.assertIn("must lie beside them", self.call(*samples, *facts, "--out=-", status=2).stderr)

    def test_a_read_only_file_stays(self):
        self.write("old.json", BASELINE).chmod(0o444)
        self.assert_kept("old.json", "is read-only")
        wrong = self.write("records/c.yaml", self.sealed((INTERVAL, "[1590001, 1609999]")))
        wrong.chmod(0o444)
        self.assert_refuses("records/c.yaml is read-only", "--fix")
        self.assertIn("1590001", wrong.read_text())

    def test_a_source_stays(self):
        shutil.copytree(ROOT / "fixtures/kernelbench", self.home / "kb")
        self.write(self.home / "kb/NOTES.md", "Notes.\n")
        writers = [(tool, "records", "--source=../kb", "--output") for tool in ("kilint", "kireport")]
        self.assert_kept("../kb/NOTES.md", "belongs to a source", writers)
        for _ in range(2):
            self.call(*writers[1], "../kb/report.html", "--format=html")

    def test_an_input_stays_and_force_is_not_advised(self):
        for name in ("in/nvbench.json", "in/operation.yaml"):
            before = self.read(name)
            for force in ([], ["--force"]):
                message = self.sweep("--out", name, *force, status=2).stderr
                self.assertIn(f"--out would overwrite {name}", message)
                self.assertNotIn("--force", message)
            self.assertEqual(self.read(name), before)
        self.assert_refuses("this command reads", ".", "--output=in/nvbench.json")

    def test_an_earlier_import_gives_way_to_force(self):
        for out in ("new/a.json", "new/a.yaml", "new/a.jsonl"):
            self.sweep("--out", out)
            self.assertIn("--force overwrites it", self.sweep("--out", out, day=2, status=2).stderr)
            self.sweep("--out", out, "--force", day=2)
            self.assertIn("2026-04-02", self.read(out))
        self.sweep("--out=new/deep/folder")
        self.sweep("--out=new/deep/folder", "--force", "--host=other")

    def test_an_earlier_report_is_replaced_and_folders_are_made(self):
        for _ in range(2):
            self.call("kilint", "--format=json", "--output=out/lint/result.json")
            self.call("kilint", "--output=out/lint.txt")
            self.call("kilint", "--print-schema=BenchmarkRun", "--output=.schemas/run.json")
            self.call("kireport", ".", "--format=json", "--output=out/report.json")
            self.call("kicompare", "records/a.yaml", "records/b.yaml", "--plot=out/plots/plot.svg")
            self.call("kilint", "--write-baseline=out/ci/known.json")
        self.assertEqual(json.loads(self.read("out/lint/result.json"))["summary"]["runs"], 2)
        self.assertTrue(self.read("out/plots/plot.svg").startswith("<svg"))

    def test_a_dash_is_standard_output(self):
        starts = ("Checked", "syntax", '{\n  "version": 1', "tiled-run", "<svg", '{"apiVersion"')
        for writer, start in zip(WRITERS, starts, strict=True):
            with self.subTest(writer):
                self.assertEqual(self.call(*writer, "-").stdout[: len(start)], start)
        self.assertFalse((self.top / "-").exists())
        self.assertEqual(json.loads(self.call(*WRITERS[2], "-").stdout)["findings"], [])
        self.assertTrue(self.call(*WRITERS[4], "-").stdout.endswith("</svg>\n"))

    def test_no_report_shows_what_is_above_the_repository(self):
        wrong = self.sealed(("tiled-run", "wide"), (INTERVAL, "[1590001, 1609999]"))
        self.write("records/c.yaml", wrong)
        self.write(self.home / "away/more/d.yaml", wrong.replace("1590001", "1590002"))
        shutil.copytree(ROOT / "fixtures/kernelbench", self.home / "kb")
        paths = (self.top / "records", self.home / "away", "--source", self.home / "kb")
        formats = ("--format=sarif", "--format=junit")
        texts = [self.call("kilint", *paths, name, status=1).stdout for name in formats]
        for text in texts:
            self.assertIn('"records/c.yaml"', text)
            self.assertIn('"away/more/d.yaml"', text)
        for name in ("html", "json", "csv", "markdown"):
            for flag in ([], ["--run=quick"], ["--since", self.home / "away"]):
                texts.append(self.call("kireport", *paths, f"--format={name}", *flag).stdout)
        self.assertIn("runs in records and away", "".join(texts))
        outside = shutil.copy(ROOT / "fixtures/records/regnet.json", self.home)
        texts.append(self.call("kireport", outside, *paths[2:], "--format=json").stdout)
        self.assertIn("kiverify regnet.json --source kb --run", texts[-1])
        self.call("kilint", *paths, "--format=json", "--output=.out", status=1)
        texts += [self.read(".out"), self.call("kilint", *paths, "--write-baseline=-").stdout]
        pair = (self.top / "records/a.yaml", self.top / "records/b.yaml")
        texts.append(self.call("kicompare", *pair, "--plot=-").stdout)
        absolute = [word.replace("in/", f"{self.top}/in/") for word in SWEEP]
        self.call(*absolute, "--observed-at=2026-04-01T09:30:00Z", "--out=made.json")
        for text in (*texts, self.read("made.json")):
            self.assertNotIn(self.home.name, text)
            self.assertNotIn("records repo", text)
        if len(socket.gethostname()) > 8:
            self.assertNotIn(socket.gethostname(), "".join(texts))

    def test_an_unaudited_reproduction_confirms_only_the_time(self):
        self.verify("north", audit="unavailable")
        pair = ("kicompare", "records/a.yaml", "records/b.yaml")
        self.assertIn("only the time was confirmed for 1 run", self.call("kilint").stdout)
        self.assertIn("only the time was confirmed for 1 run", self.call("kireport", "records").stdout)
        self.assertIn("reproduced (time only)", self.call(*pair).stdout)
        self.assertIn("reproduced (time only)", self.call("kicompare", "--cohorts", "records").stdout)
        run = self.report("--run=tiled-run")["runs"][0]
        self.assertTrue(run["timeOnly"])
        self.assertIn("only the time was confirmed", run["facts"][-1]["text"])
        self.verify("south")
        self.assertNotIn("time only", self.call(*pair).stdout)
        self.assertNotIn("timeOnly", self.lint()["summary"])


main("ssh-keygen")
