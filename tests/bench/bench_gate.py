"""A base, old findings and long lists of patterns should cost the gate next to nothing."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

from measure import peak_mib, report, report_cpu_ratio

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


def commit_all(top):
    git = [
        "git",
        "-C",
        top,
        "-c",
        "user.name=Bench",
        "-c",
        "user.email=bench@example.invalid",
        "-c",
        "gc.auto=0",
    ]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add records"]):
        subprocess.run([*git, *arguments], check=True)


def one_file_change(tools, top, count):
    """Commits the records under `top`, and adds one run to them."""
    commit_all(top)
    run = json.loads((top / "records/0/0.json").read_text())
    run["spec"]["sourceNative"]["externalId"] = "new"
    (top / "records/new.json").write_text(json.dumps(run))
    subprocess.run(["git", "-C", top, "add", "records/new.json"], check=True)
    tracked = ["env", "-C", top, tools.resolve() / "kilint", "--tracked"]
    judged = [*tracked, "--base", "HEAD"]
    assert len(json.loads(subprocess.check_output([*judged, "--format=json"]))["summary"]["newRuns"]) == 1
    report_cpu_ratio(f"--tracked --base / --tracked, {count:,} files", judged, tracked, rounds=3, at_most=2)
    first, second = peak_mib(judged), peak_mib(tracked)
    report(
        "the same, in peak memory",
        first / second,
        "x",
        at_most=1.7,
        detail=f"{first:.0f} MiB / {second:.0f} MiB",
    )


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        top = Path(directory) / "some"
        write_records(top, 8000, log=False)
        one_file_change(tools, top, 8000)

        top = Path(directory) / "old"
        write_records(top, 8000, log=True)
        commit_all(top)
        kilint = ["env", "-C", top, tools.resolve() / "kilint"]
        judged = [*kilint, "--base", "HEAD"]
        assert json.loads(subprocess.check_output([*judged, "--format=json"]))["summary"]["inherited"] == 8000
        what = "--base, 8,000 old artifact findings / no --base"
        report_cpu_ratio(what, judged, kilint, at_most=2)

        top = Path(directory) / "many"
        write_records(top, 80_000, log=False)
        one_file_change(tools, top, 80_000)
        shapes = ["records/{0}/draft-{0}.json", "**/notes-{0}.md", "**/*.tmp{0}", "scratch-{0}/**"]
        excludes = [shapes[index % 4].format(index // 4) for index in range(1000)]
        (top / "plain.yaml").write_text("records: [records/**]\n")
        (top / "long.yaml").write_text(f"records: [records/**]\nexclude: {json.dumps(excludes)}\n")
        long, plain = (
            ["env", "-C", top, tools.resolve() / "kilint", "--config", name, "records"]
            for name in ("long.yaml", "plain.yaml")
        )
        report_cpu_ratio("1,000 excludes over 80,000 files / none", long, plain, rounds=3, at_most=2)
