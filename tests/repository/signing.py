"""A repository with one run, and runners who sign verifications of it with the real ssh-keygen."""

import json

from sandbox import Sandbox

CONFIG = "records: [records/**]\nsigners: signers\n"


class SignedRepository(Sandbox):
    def setUp(self):
        super().setUp()
        self.write(".kilint.yaml", CONFIG)
        self.write("signers", self.signer("north") + self.signer("south"))
        self.write("records/a.yaml", self.sealed())
        self.digest = self.run_digest("records/a.yaml")
        self.commit()

    def key(self, name, kind="ed25519"):
        path = self.home / f"{name}.key"
        if not path.exists():
            self.call("ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "a comment", "-f", path)
        return path

    def signer(self, name, options="", principal=None):
        """A line of the signers file."""
        public = self.key(name).with_suffix(".key.pub").read_text()
        return " ".join(filter(None, (principal or name, options, public)))

    def sign(self, name, signer, *options, namespace="kitools"):
        (self.top / f"{name}.sig").unlink(missing_ok=True)
        self.call("ssh-keygen", "-Y", "sign", "-f", self.key(signer), "-n", namespace, *options, name)

    def verify(self, signer, verdict="reproduced", day=1, **fields):
        """Writes a verification, signed unless `signer` is None, and gives its file's name."""
        spec = {
            "runDigest": self.digest,
            "verdict": verdict,
            "observedAt": f"2026-09-{day:02}T02:17:00Z",
            "reportedNs": 1600000,
            "measuredNs": 1610000 if verdict == "reproduced" else 3200000,
            "rounds": 8,
            "tolerancePercent": 5,
            "audit": "passed",
            "device": {"name": f"NVIDIA H100 of {signer}"},
            "kiverifyVersion": "0.2.0",
        }
        document = {
            "apiVersion": "kitools/v1",
            "kind": "Verification",
            "metadata": {"name": f"rerun-{day}"},
            "spec": spec | fields,
        }
        name = f"records/reruns/{signer}-{day}/verification.json"
        self.write(name, json.dumps(document, indent=2) + "\n")
        if signer:
            self.sign(name, signer)
        return name

    def report(self, *arguments):
        return json.loads(self.call("kireport", "records", "--format=json", *arguments).stdout)

    def standing(self):
        return next(run["standing"] for run in self.report()["runs"] if run["digest"] == self.digest)

    def assert_stands(self, standing, rules=(), words=""):
        findings = self.assert_finds(rules)["findings"]
        self.assertIn(words, "\n".join(finding["message"] for finding in findings))
        self.assertEqual(self.standing(), standing)
