import re

from sandbox import ROOT, Sandbox, main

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

    def test_no_pull_request_starts_a_self_hosted_runner(self):
        (nightly,) = [path.read_text() for path in EXAMPLES if "runs-on: [self-hosted" in path.read_text()]
        triggers = re.search(r"^on:\n((?: .*\n)+)", nightly, re.MULTILINE)[1]
        self.assertEqual(re.findall(r"^  (\w+):", triggers, re.MULTILINE), ["schedule"])


main("actionlint")
