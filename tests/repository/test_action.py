import json
import re
import shutil

from sandbox import ROOT, Sandbox, faster, main, publish


class Action(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("my records/a.yaml", self.sealed())
        self.commit()
        self.before = self.git("rev-parse", "HEAD").strip()
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")
        self.write("my records/a.yaml", self.sealed(*faster("tiled-run")))
        self.commit()
        self.env.update(
            KILINT_PROGRAM="kilint",
            KILINT_DEFAULT_BRANCH="main",
            GITHUB_EVENT_NAME="pull_request",
            GITHUB_BASE_REF="main",
            GITHUB_STEP_SUMMARY=str(self.home / "summary"),
            RUNNER_TEMP=str(self.home),
        )

    def act(self, status, **env):
        result = self.call(ROOT / "integrations/action", status=status, env=env)
        return result.stdout + result.stderr

    def test_blocks_a_pull_request_and_reports_it(self):
        output = self.act(1, KILINT_SARIF_FILE="out.sarif", KILINT_PATHS="my records\r\n\n")
        self.assertRegex(output, "::error file=my records/a.yaml,.*title=published-record-changed::")
        self.assertEqual(self.read(self.home / "summary").count("### 1 new run since"), 1)
        self.assertEqual(len(json.loads(self.read("out.sarif"))["runs"][0]["results"]), 1)

    def test_chooses_the_base_by_the_event(self):
        push = {"GITHUB_EVENT_NAME": "push", "GITHUB_REF": "refs/heads/main"}
        self.act(1, **push, KILINT_BEFORE=self.before)
        self.act(0, **push, KILINT_BEFORE="0" * 40)
        self.act(1, GITHUB_EVENT_NAME="push", GITHUB_REF="refs/heads/topic", KILINT_BEFORE="0" * 40)
        self.act(1, GITHUB_EVENT_NAME="merge_group", KILINT_BEFORE=self.before)
        self.act(0, GITHUB_EVENT_NAME="schedule")
        self.act(0, KILINT_BASE="none")
        self.assertIn("fetch-depth: 0", self.act(2, GITHUB_BASE_REF="unfetched"))

    def test_inputs_are_text(self):
        self.act(0, KILINT_ARGS="--ignore\npublished-record-changed")
        self.assertIn("cannot read $(touch x)", self.act(2, KILINT_PATHS="$(touch x)"))
        self.assertIn("cannot read --help", self.act(2, KILINT_PATHS="--help"))
        self.assertIn("changes no file", self.act(2, KILINT_ARGS="--fix"))
        self.assertIn("takes true or false", self.act(2, KILINT_STRICT="yes"))

    def test_strict(self):
        self.write(".kilint.yaml", "rules: {}\n")
        self.act(0, KILINT_BASE="HEAD")
        self.act(1, KILINT_BASE="HEAD", KILINT_STRICT="true")

    def test_a_crash_fails(self):
        self.assertIn("were not checked", self.act(2, **self.program("kilint", "kill -SEGV $$")))

    def test_downloads_its_own_release_and_checks_it(self):
        tag, archive = publish(self.home / "server/OWNER/kitools", shutil.which("kilint"))
        self.env.update(
            KILINT_PROGRAM="",
            KILINT_ACTION_REF=tag,
            KILINT_ACTION_REPOSITORY="OWNER/kitools",
            GITHUB_SERVER_URL=(self.home / "server").as_uri(),
        )
        self.assertIn("published-record-changed", self.act(1))
        self.assertIn("cannot download the release v9.9.9", self.act(2, KILINT_RELEASE="v9.9.9"))
        archive.write_bytes(b"another")
        shutil.rmtree(self.home / ".cache")
        self.assertIn("does not match its checksum", self.act(2))

    def test_action_yml_passes_every_input_through_the_environment(self):
        inputs, steps = (ROOT / "action.yml").read_text().split("\nruns:\n")
        script = (ROOT / "integrations/action").read_text()
        self.assertEqual(set(re.findall(r"KILINT_\w+", steps)), set(re.findall(r"KILINT_\w+", script)))
        self.assertEqual(
            set(re.findall(r"^  ([\w-]+):$", inputs, re.MULTILINE)),
            set(re.findall(r"inputs\.([\w-]+)", steps)),
        )
        self.assertNotIn("${{", steps.split(" run: ", 1)[1])


main("curl")
