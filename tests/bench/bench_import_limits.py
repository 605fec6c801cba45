"""The memory that large timing files and settings take, and the refusal of larger ones, under 512 MiB."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench_imports import make
from bench_signatures import RECORD, signers_text
from measure import cpu_time, paired, report, report_times

sys.path.append(str(Path(__file__).parents[1] / "robustness"))
from hostile import cap_memory

TIMINGS = Path(__file__).parents[2] / "fixtures/timings"
FLAGS = ["--code", TIMINGS / "scale.cu", "--operation", TIMINGS / "operation.yaml", "--gpu=NVIDIA L40S"]
FLAGS += ["--timer=cuda_events", "--observed-at=2026-03-05T08:38:15Z", "--unit=ms"]
LIST = [*FLAGS[:2], "--workload", TIMINGS / "workload.yaml", "--catalog", *FLAGS[3:]]
SIZE = int(os.environ.get("KITOOLS_BENCH_BYTES", "39000000"))


def filled(template, size=SIZE, between=","):
    """Copies of a text, each with another size in the place of 1048576."""
    return between.join(
        template.replace("1048576", str(1_000_000 + n)) for n in range(size // (len(template) + 1))
    )


def timing_files():
    """For each file: its source, its text and its flags."""
    nvbench, gbench, pytest = (
        json.loads((TIMINGS / f"{name}.json").read_text()) for name in ("nvbench", "gbench", "pytest")
    )
    state = json.dumps(nvbench["benchmarks"][0]["states"][0])
    nvbench["benchmarks"][0]["states"] = ["@"]
    yield "nvbench", json.dumps(nvbench).replace('"@"', filled(state)), FLAGS
    for name, results, flags in (("gbench", gbench, ["--axis=elements=arg0"]), ("pytest", pytest, [])):
        rows = json.dumps(results["benchmarks"], indent=2)[1:-1]
        yield (
            name,
            json.dumps(results | {"benchmarks": ["@"]}).replace(
                '"@"', filled(rows.replace("16777216", "71048576"))
            ),
            FLAGS + flags,
        )
    yield "samples", filled("0.0121", between="\n"), LIST
    yield "samples", f"[{filled('0.0121')}]", LIST


def settings_files():
    """For each file: the flag or the key that names it, and its text."""
    size = min(SIZE, 15_000_000)
    digest = f"sha256:{'a' * 57}1048576"
    entry = f'\n    {{"rule": "single-sample", "subject": "{digest}", "reason": "It was there at first."}}'
    yield "--baseline", f'{{"version": 1, "findings": [{filled(entry, size)}]}}'
    yield (
        "--config",
        "retracted:\n"
        + filled(f'  - digest: "{digest}"\n    reason: The wrong kernel was timed.', size, "\n"),
    )
    yield "signers", signers_text(size // 105)


def peak_bytes(command):
    """The command must do its job under the cap."""
    timed = ["/usr/bin/time", "-f", "%M", *command]
    done = subprocess.run(
        timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap_memory, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{command[1]} exited with {done.returncode}: {done.stderr.decode()[-500:]}")
    return int(done.stderr.split()[-1]) * 1024


def report_peak(what, command, size, idle):
    peak = peak_bytes(command)
    report(
        f"{what}: memory / the file's size", (peak - idle) / size, "x", at_most=8, detail=f"{peak >> 20} MiB"
    )


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        top = Path(directory)
        file = top / "file"
        kilint = [tools / "kilint", "--jobs=1", RECORD]
        idle = peak_bytes(kilint)
        for index, (source, text, flags) in enumerate(timing_files()):
            file.write_text(text)
            command = [tools / "kiimport", source, file, *flags, f"--out={top}/{index}.json"]
            report_peak(source, command, len(text), idle)
        # The rows of these two are far shorter than the runs that they give.
        runs = SIZE // 1000
        file.write_text("elements,A (ms)\n" + "".join(f"{size + 1},0.012345\n" for size in range(runs)))
        for source, *arguments in (
            ("triton", file, *FLAGS, "--statistic=mean"),
            ("liger", make(top, "liger", runs)),
        ):
            peak = peak_bytes([tools / "kiimport", source, *arguments, f"--out={top}/{source}.json"])
            report(f"{source}: memory for each run", (peak - idle) / runs / 1024, "KiB", at_most=4)
        (top / "config.yaml").write_text("signers: file\n")
        for flag, text in settings_files():
            file.write_text(text)
            named = ["--config", top / "config.yaml"] if flag == "signers" else [flag, file]
            report_peak(flag, [*kilint, *named], len(text), idle)

        os.truncate(file, 1 << 30)
        refusals = [
            [tools / "kiimport", source, file, "--out=-"]
            for source in ("nvbench", "gbench", "triton", "pytest", "samples", "liger")
        ]
        refusals += [[*kilint, flag, file] for flag in ("--config", "--baseline", "--gpus")]
        capped = partial(cpu_time, statuses=[0, 2], preexec_fn=cap_memory)
        for command in refusals:
            capped(command, statuses=[2])
        slowest = max(
            (paired(command, kilint, 5, capped) for command in refusals), key=lambda times: times[2]
        )
        report_times("the slowest refusal of 1 GiB / one record", slowest, "processor", at_most=2)
