import re
import shutil
import textwrap

from sandbox import ROOT, Sandbox, main, publish

EXAMPLES = sorted(ROOT.glob("docs/workflows/*.yml"))


class Workflows(Sandbox):
    def test_actionlint_passes(self):
        self.call("actionlint", *EXAMPLES, *ROOT.glob(".github/workflows/*.yml"))

    def test_the_examples_use_the_actions_real_inputs(self):
        self.write("kitools/action.yml", (ROOT / "action.yml").read_text())
        for example in EXAMPLES:
            local = re.sub(r"OWNER/kitools@\S+", "./kitools", example.read_text())
            self.write(f".github/workflows/{example.name}", local)
        self.call("actionlint")

    def test_the_scripts_that_publish_the_page(self):
        self.call("kilint", "--init")
        workflow = self.read(".github/workflows/leaderboard.yml")
        fetch, make = map(textwrap.dedent, re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow))
        tag, archive = publish(self.home / "site", shutil.which("kilint"))
        self.assertIn(f"/download/{tag}\n          PACKAGE: kitools-{tag[1:]}-linux-", workflow)
        env = {"RELEASE": archive.parent.as_uri(), "PACKAGE": archive.name.removesuffix(".tar.gz")}
        env |= {name: str(self.home / name) for name in ("GITHUB_PATH", "GITHUB_OUTPUT")}
        env |= {"RUNNER_TEMP": str(self.home)}
        self.call("bash", "-ec", fetch, cwd=self.home, env=env)
        self.call(f"{self.read(env['GITHUB_PATH']).strip()}/kilint", "--version")
        self.call("bash", "-ec", make, env=env)
        self.assertFalse((self.home / "GITHUB_OUTPUT").exists())
        self.write("records/a.yaml", self.sealed())
        self.call("bash", "-ec", make, env=env)
        self.assertEqual(self.read(env["GITHUB_OUTPUT"]), "made=true\n")
        self.assertIn("tiled-run", self.read(self.home / "site/index.html"))

    def test_no_pull_request_starts_a_self_hosted_runner(self):
        (nightly,) = [path.read_text() for path in EXAMPLES if "runs-on: [self-hosted" in path.read_text()]
        triggers = re.search(r"^on:\n((?: .*\n)+)", nightly, re.MULTILINE)[1]
        self.assertEqual(re.findall(r"^  (\w+):", triggers, re.MULTILINE), ["schedule"])


main("actionlint")
