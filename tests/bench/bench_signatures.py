"""A repository with years of nightly verifications should cost little more than their cryptography."""

import base64
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import report_cpu_ratio

RECORD = Path(__file__).parents[2] / "fixtures/records/regnet.json"
COUNT = 10_000


def signers_text(count):
    """Each has a key of its own, and every tenth a pattern."""
    keys = (b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + index.to_bytes(32, "big") for index in range(count))
    return "".join(
        f"user{index}{'' if index % 10 else '-*'}@example.org ssh-ed25519 {base64.b64encode(key).decode()}\n"
        for index, key in enumerate(keys)
    )


def many_signers(tools):
    with tempfile.TemporaryDirectory() as directory:
        commands = {}
        for count in (1_000, 10_000, 100_000):
            Path(directory, f"{count}").write_text(signers_text(count))
            Path(directory, f"{count}.yaml").write_text(f"signers: '{count}'\n")
            commands[count] = [tools / "kilint", "--config", Path(directory, f"{count}.yaml"), RECORD]
        # The larger list no longer fits the processor's caches.
        for count, limit in ((10_000, 11), (100_000, 18)):
            report_cpu_ratio(
                f"{count:,} signers / {count // 10:,}",
                commands[count],
                commands[count // 10],
                at_most=limit,
            )


def run(tools):
    many_signers(tools)
    with tempfile.TemporaryDirectory() as directory:
        top = Path(directory)
        (top / "records").mkdir()
        shutil.copy(RECORD, top / "records")
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", top / "key"], check=True)
        (top / "signers").write_text("nightly " + (top / "key.pub").read_text())
        (top / ".kilint.yaml").write_text("records: [records/**]\nsigners: signers\n")
        report = [tools / "kireport", "--format=json", "--config", top / ".kilint.yaml", top / "records"]
        (record,) = json.loads(subprocess.check_output(report))["runs"]
        names = [f"records/{index}.json" for index in range(COUNT)]
        for index, name in enumerate(names):
            spec = {"runDigest": record["digest"], "verdict": "reproduced", "reportedNs": record["value"]}
            spec |= {"observedAt": "2026-09-01T02:17:00Z", "rounds": index, "tolerancePercent": 5}
            spec |= {"audit": "passed", "device": {"name": "NVIDIA H100 PCIe"}, "kiverifyVersion": "0.3.0"}
            document = {"apiVersion": "kitools/v1", "kind": "Verification", "metadata": {"name": "rerun"}}
            (top / name).write_text(json.dumps(document | {"spec": spec}, indent=2))
        sign = ["ssh-keygen", "-q", "-Y", "sign", "-f", "key", "-n", "kitools"]
        subprocess.run([*sign, *names], cwd=top, check=True)

        kilint = ["env", "-C", top, tools.resolve() / "kilint", "--jobs=1"]
        assert b"1 reproduced" in subprocess.check_output([*kilint, "--strict"])
        floor = [tools / "signature_floor", str(COUNT)]
        report_cpu_ratio("10,000 signatures, one thread / OpenSSL alone", kilint, floor, rounds=3, at_most=2)
