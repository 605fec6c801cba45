"""A repository in which several pieces of code compete on the sample's workload."""

import hashlib
import json

from sandbox import timed
from signing import CONFIG, SignedRepository

CARD = {"name": "NVIDIA H100 PCIe", "driver": "580.1"}
REFERENCE = "def reference(): pass\n"


def digest_of(text):
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


class Contest(SignedRepository):
    def setUp(self):
        super().setUp()
        self.git("rm", "-q", "records/a.yaml")
        self.write("records/reference.py", REFERENCE)
        self.claims, self.days = {}, 0

    def enter(self, name, claim, *edits, code=None, project=None):
        """Adds a run that claims so many milliseconds, with its code beside it."""
        text, project = code or f"# {name}\n", project or name
        file = "reference.py" if text == REFERENCE else "kernel.py"
        artifact = f"{{uri: ../reference.py, digest: '{digest_of(REFERENCE)}'}}"
        record = self.sealed(
            *timed(name, round(claim * 1e6)),
            ("name: tiled}", f"name: code-{digest_of(text)[7:15]}}}"),
            ('"name:tiled"', f'"name:code-{digest_of(text)[7:15]}"'),
            ("sample_kernels", project),
            ("sample-kernels", project),
            (
                "licensing:",
                f"source: {{contentDigest: '{digest_of(text)}', fileName: {file}}}\n        licensing:",
            ),
            ("semantics:", f"reference: {{language: python, artifact: {artifact}}}\n      semantics:"),
            *edits,
        )
        self.write(f"records/{name}/run.yaml", record)
        if text != REFERENCE:
            self.write(f"records/{name}/{file}", text)
        self.claims[name] = (self.run_digest(f"records/{name}/run.yaml"), round(claim * 1e6))

    def measure(self, name, took, signer="north", **fields):
        """Signs a verification of a run, a day after the last."""
        run, claim = self.claims[name]
        self.days += 1
        holds = abs(took * 1e6 / claim - 1) <= 0.05
        usual = {"runDigest": run, "reportedNs": claim, "measuredNs": round(took * 1e6), "device": CARD}
        usual |= {"verdict": "reproduced"} if holds else {"verdict": "not-reproduced", "reason": "slower"}
        return self.verify(signer, day=self.days, **usual | fields)

    def retract(self, name, reason="a wrong file"):
        entry = {"digest": self.claims[name][0], "reason": reason}
        self.write(".kilint.yaml", f"{CONFIG}retracted: {json.dumps([entry])}\n")

    def boards(self, *arguments):
        lines = self.call("kicompare", "--board", "records", "--format=json", *arguments).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def ranks(self, *arguments):
        return {row["name"]: row["rank"] for board in self.boards(*arguments) for row in board["ranking"]}
