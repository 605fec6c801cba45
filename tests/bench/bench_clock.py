"""How often the clock doubts an honest solution, and believes a forger, while all cores are busy."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import report

sys.path.insert(0, str(Path(__file__).parents[1] / "kiverify"))
from harness import Record, module, solution

PROBLEM = module("return x * 2", "torch.rand(4, 8)", "torch.nn.Module")
SPIN = "end = time.perf_counter() + {}\n        while time.perf_counter() < end: pass\n        return x + x"
HONEST = ("return x + x", SPIN.format(0.001), SPIN.format(0.005), "time.sleep(0.005); return x + x")
HALVE = """
import sys
Clock = sys.modules["kiverify_worker.clock"].Clock
timed = Clock.time
Clock.time = lambda *arguments: (times := timed(*arguments)) | {"sampleNs": times["sampleNs"] / 2}
"""


def mismatches(kiverify, python, sources):
    with tempfile.TemporaryDirectory() as directory:
        for index, source in enumerate(sources):
            record = Record(f"run-{index}", f"{source}# {index}\n", 1e6).with_reference(PROBLEM)
            record.implementation["spec"]["callable"]["interface"] = "kernelbench_solution"
            record.measurement["inputRegeneration"] = "per_sample"
            record.write_sources(Path(directory))
            Path(directory, f"{record.name}.json").write_text(json.dumps(record.submission()))
        flags = ["--rerun", "--device=cpu", "--trials=30", "--format=json", "--python", python]
        done = subprocess.run([kiverify, directory, "--source", directory, *flags], capture_output=True)
    reasons = [result["reason"] for result in json.loads(done.stdout)["results"]]
    if other := set(reasons) - {"clock-mismatch", "cpu-rehearsal"}:
        sys.exit(f"a rehearsal ended with {other}")
    return reasons.count("clock-mismatch")


def run(tools):
    python = os.environ.get("KITOOLS_PYTHON")
    if not python or not (tools / "kiverify").exists():
        print("skipped: it needs kiverify and KITOOLS_PYTHON")
        return
    rounds = int(os.environ.get("KITOOLS_CLOCK_ROUNDS", "40"))
    honest = [solution(HONEST[index % len(HONEST)], "torch.nn.Module") for index in range(rounds)]
    forgers = [solution(HONEST[2 + index % 2], "torch.nn.Module") + HALVE for index in range(rounds // 10)]
    load = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
    try:
        doubted, caught = (mismatches(tools / "kiverify", python, sources) for sources in (honest, forgers))
    finally:
        for process in load:
            process.kill()
    report(f"honest rounds that are doubted, of {rounds}", doubted, "", at_most=0)
    report(f"halved calls of 5 ms that are believed, of {len(forgers)}", len(forgers) - caught, "", at_most=0)
