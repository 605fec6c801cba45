"""A board should cost little more than reading its records, and grow with them."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

from measure import report_ratio

RECORD = Path(__file__).parents[2] / "fixtures/records/regnet.json"


def digest_of(manifest):
    """RFC 8785, as far as these manifests need it."""
    hashed = {key: manifest[key] for key in ("apiVersion", "kind", "spec")}
    text = json.dumps(hashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def write_contest(top, count):
    """Writes `count` runs of one board, each with code of its own and a signed verification."""
    record = json.loads(RECORD.read_text())
    (top / "records").mkdir(parents=True)
    (top / "records/rest.json").write_text(json.dumps(record))
    code, run = record["implementations"][0]["manifest"], record["runs"][0]["run"]
    claim = run["spec"]["timing"]["latencyNs"]["mean"]
    for index in range(count):
        code["spec"]["source"]["contentDigest"] = f"sha256:{index:064x}"
        run["spec"]["implementationDigest"] = digest_of(code)
        (top / f"records/{index}.jsonl").write_text(f"{json.dumps(code)}\n{json.dumps(run)}\n")
        spec = {"runDigest": digest_of(run), "verdict": "reproduced", "observedAt": "2026-09-01T02:17:00Z"}
        spec |= {
            "reportedNs": claim,
            "measuredNs": claim + index * 7919 % 50000,
            "rounds": 8,
            "audit": "passed",
        }
        spec |= {"tolerancePercent": 5, "device": {"name": "NVIDIA H100 PCIe"}, "kiverifyVersion": "0.2.0"}
        rerun = {
            "apiVersion": "kitools/v1",
            "kind": "Verification",
            "metadata": {"name": "rerun"},
            "spec": spec,
        }
        (top / f"records/{index}.json").write_text(json.dumps(rerun))
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", top / "key"], check=True)
    (top / "signers").write_text("nightly " + (top / "key.pub").read_text())
    (top / ".kilint.yaml").write_text("records: [records/**]\nsigners: signers\n")
    sign = ["ssh-keygen", "-q", "-Y", "sign", "-f", "key", "-n", "kitools"]
    subprocess.run([*sign, *(f"records/{index}.json" for index in range(count))], cwd=top, check=True)


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        boards = {}
        for count in (1_000, 10_000):
            top = Path(directory, str(count))
            write_contest(top, count)
            boards[count] = ["env", "-C", top, tools.resolve() / "kicompare", "--board", "records"]
            board = json.loads(subprocess.check_output([*boards[count], "--format=json"]))
            assert len(board["ranking"]) == count
        kilint = ["env", "-C", top, tools.resolve() / "kilint", "records"]
        report_ratio("--board / kilint, 10,000 verified runs", boards[10_000], kilint, rounds=5, at_most=1.5)
        report_ratio(
            "--board, 10,000 / 1,000 verified runs", boards[10_000], boards[1_000], rounds=5, at_most=11
        )
