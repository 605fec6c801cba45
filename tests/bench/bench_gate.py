"""Old findings and long lists of patterns should cost the gate next to nothing."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

from measure import report_ratio

RECORD = Path(__file__).parents[2] / "fixtures/records/regnet.json"


def write_records(top, count, log):
    """Writes a file for each of `count` runs. With `log`, each cites a log that has another digest."""
    record = json.loads(RECORD.read_text())
    bundle = record["runs"][0]
    (top / "records").mkdir(parents=True)
    (top / "records/rest.json").write_text(json.dumps(record))
    run = bundle["run"]
    for index in range(count):
        directory = top / f"records/{index % 200}"
        directory.mkdir(exist_ok=True)
        run["spec"]["sourceNative"]["externalId"] = str(index)
        if log:
            digest = "sha256:" + hashlib.sha256(b"other").hexdigest()
            run["spec"]["evidence"] = {"logs": {"uri": f"{index}.log", "digest": digest}}
            (directory / f"{index}.log").write_text(str(index))
        (directory / f"{index}.json").write_text(json.dumps(run))


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        top = Path(directory) / "old"
        write_records(top, 8000, log=True)
        git = ["git", "-C", top, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"]
        for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add records"]):
            subprocess.run([*git, *arguments], check=True)
        kilint = ["env", "-C", top, tools.resolve() / "kilint"]
        judged = [*kilint, "--base", "HEAD"]
        assert json.loads(subprocess.check_output([*judged, "--format=json"]))["summary"]["inherited"] == 8000
        what = "--base, 8,000 old artifact findings / no --base"
        report_ratio(what, judged, kilint, rounds=7, at_most=2)

        top = Path(directory) / "many"
        write_records(top, 80_000, log=False)
        shapes = ["records/{0}/draft-{0}.json", "**/notes-{0}.md", "**/*.tmp{0}", "scratch-{0}/**"]
        excludes = [shapes[index % 4].format(index // 4) for index in range(1000)]
        (top / "plain.yaml").write_text("records: [records/**]\n")
        (top / "long.yaml").write_text(f"records: [records/**]\nexclude: {json.dumps(excludes)}\n")
        long, plain = (
            ["env", "-C", top, tools.resolve() / "kilint", "--config", name, "records"]
            for name in ("long.yaml", "plain.yaml")
        )
        report_ratio("1,000 excludes over 80,000 files / none", long, plain, rounds=3, at_most=2)
