"""Ten times the input should take about ten times the time and memory, and never a hundred."""

import json
import subprocess
import tempfile
from pathlib import Path

from measure import peak_mib, report, report_cpu_ratio

RECORD = Path(__file__).parents[2] / "fixtures/records/regnet.json"


class Generator:
    """Writes JSON Lines of distinct runs, which are variations of one published record."""

    def __init__(self, tools, directory):
        self.tools = tools
        self.directory = Path(directory)
        self.record = json.loads(RECORD.read_text())
        self.bundle = self.record.pop("runs")[0]
        self.run = self.bundle.pop("run")

    def workloads(self, count):
        """The text and the digest of each of `count` workloads that differ in a tolerance."""
        workload = self.record["workloads"][0]
        lines = []
        for index in range(count):
            workload["spec"]["correctness"]["maxAbsoluteError"] = 0.01 + index * 1e-9
            lines.append(json.dumps(workload) + "\n")
        path = self.directory / "workloads.jsonl"
        path.write_text("".join(lines))
        rows = subprocess.check_output([self.tools / "kidigest", "--format=json", path]).splitlines()
        return lines, [json.loads(row)["digest"] for row in rows]

    def catalog(self, runs, cohort_size, faulty=False):
        """With `faulty`, each run has one finding: its interval does not follow from its deviation."""
        lines, digests = self.workloads(runs // cohort_size)
        spec = self.run["spec"]
        spec.pop("sourceNative", None)
        spec["measurements"] = [{"metric": "latency", "statistic": "std", "unit": "ns", "value": 10000}]
        reach = 9000 if faulty else 1960
        path = self.directory / f"{runs}-{cohort_size}-{faulty}.jsonl"
        with path.open("w") as out:
            out.writelines(json.dumps(part) + "\n" for part in (self.record, *self.bundle.values()))
            out.writelines(lines)
            for index in range(runs):
                mean = 10_000_000 + index * 7919 % 1_000_003
                self.run["metadata"] = {"name": f"run-{index}"}
                spec["workloadDigest"] = digests[index // cohort_size]
                spec["timing"]["latencyNs"] = {
                    "mean": mean,
                    "minimum": mean - 30000,
                    "maximum": mean + 40000,
                    "confidence95": [mean - reach, mean + reach],
                }
                out.write(json.dumps(self.run) + "\n")
        return path


def findings_of(command, rule):
    output = subprocess.run([*command, "--format=json"], stdout=subprocess.PIPE, check=False).stdout
    return sum(finding["rule"] == rule for finding in json.loads(output)["findings"])


def run(tools):
    kilint = [tools / "kilint"]
    with tempfile.TemporaryDirectory() as directory:
        generator = Generator(tools, directory)
        small, large = ([tools / "kilint", generator.catalog(runs, 10)] for runs in (100_000, 1_000_000))
        subprocess.run(small, check=True, stdout=subprocess.DEVNULL)
        report_cpu_ratio("time, 1,000,000 runs / 100,000", large, small, rounds=3, at_most=15)
        low, high = peak_mib(small), peak_mib(large)
        report("memory, 1,000,000 runs / 100,000", high / low, "x", 11, detail=f"{high:.0f} / {low:.0f} MiB")
        report("memory for each of 1,000,000 runs", high * 1024 / 1_000_000, "KiB", at_most=1)
        large[1].unlink()

        few, many = (generator.catalog(runs, runs) for runs in (10_000, 100_000))
        for name, command in (
            ("kilint", [tools / "kilint"]),
            ("kicompare", [tools / "kicompare", "--cohorts"]),
        ):
            what = f"{name}, one cohort of 100,000 / 10,000"
            report_cpu_ratio(what, [*command, many], [*command, few], rounds=3, at_most=15)

        few, many = (generator.catalog(runs, 10, faulty=True) for runs in (10_000, 100_000))
        assert findings_of([*kilint, many], "ci-mismatch") == 100_000
        for option in ("--show-all", "--format=json", "--format=sarif", "--format=junit", "--diff"):
            what = f"100,000 findings / 10,000, {option}"
            report_cpu_ratio(what, [*kilint, option, many], [*kilint, option, few], rounds=3, at_most=15)
