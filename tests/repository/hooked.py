"""A sandbox whose commits go through the real pre-commit, with a hook from a git URL."""

import shutil

from sandbox import ROOT, Sandbox

PARTS = (
    ".pre-commit-hooks.yaml",
    "CMakeLists.txt",
    "cmake",
    "data",
    "docs",
    "integrations",
    "lib",
    "schemas",
    "tools",
)


class Hooked(Sandbox):
    def install(self, hook, arguments="[]", url=None):
        """git takes `url` for the local repository, so only a download reaches it."""
        self.source = self.home / "kitools"
        self.source.mkdir()
        for part in PARTS:
            (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, self.source / part)
        for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Release"]):
            self.git(*command, cwd=self.source)
        revision = self.git("rev-parse", "HEAD", cwd=self.source).strip()
        if url:
            self.git("config", "--global", f"url.{self.source.as_uri()}.insteadOf", url)
        self.write(
            ".pre-commit-config.yaml",
            f"repos: [{{repo: '{url or self.source.as_uri()}', rev: '{revision}',"
            f" hooks: [{{id: {hook}, args: {arguments}}}]}}]\n",
        )
        self.git("add", "-A")
        self.call("pre-commit", "install")

    def assert_commits(self, *arguments):
        self.assertIn("Passed", self.call("git", "commit", "-qm", "Change", *arguments).stderr)

    def assert_blocked(self, message, *arguments, **options):
        self.assertIn(
            message, self.call("git", "commit", "-qm", "Change", *arguments, status=1, **options).stderr
        )

    def check_gate(self):
        """What either hook must do, from an empty repository on."""
        self.assert_commits()
        self.write_split("records")
        self.git("add", "-A")
        self.write("untracked.json", "{")
        self.assert_commits()

        self.edit("records/run.yaml", ("PCIe", "SXM"))
        self.assert_blocked("error[digest-mismatch]", "-a")
        self.git("add", "records")
        self.edit("records/run.yaml", ("SXM", "PCIe"))
        self.assert_blocked("error[digest-mismatch]")  # What is staged counts.
        self.git("reset", "-q", "--hard")

        self.git("rm", "-q", "--cached", "records/workload.yaml")
        self.assert_blocked("error[unresolved-reference]")
        (self.top / "records/workload.yaml").unlink()
        self.assert_blocked("error[unresolved-reference]")
        self.git("reset", "-q", "--hard")
