"""Small problems and solutions in each of the forms that authors have."""

import json

from harness import BUILD, KiverifyTest

ROWS = {"shape": ["rows", "width"], "dtype": "float32"}


def definition(reference, inputs=None, outputs=None, **more):
    axes = {
        "rows": {"type": "var"},
        "width": {"type": "expr", "expression": "2 * Half"},
        "Half": {"type": "const", "value": 4},
    }
    shapes = {"inputs": inputs or {"X": ROWS}, "outputs": outputs or {"Y": ROWS}}
    return json.dumps(
        {"name": "twice", "op_type": "scale", "axes": axes, **shapes, "reference": reference, **more}
    )


def workload(rows, inputs=None, **more):
    return {
        "uuid": f"case-{rows}",
        "axes": {"rows": rows},
        "inputs": inputs or {"X": {"type": "random"}},
        **more,
    }


def lines(*entries):
    return "".join((one if isinstance(one, str) else json.dumps(one)) + "\n" for one in entries)


def packed(sources, entry="main.py::run", **spec):
    files = [{"path": path, "content": text} for path, text in sources.items()]
    spec = {"languages": ["pytorch"], "target_hardware": ["LOCAL"], "entry_point": entry, **spec}
    return json.dumps(
        {"name": "fast", "definition": "twice", "author": "someone", "spec": spec, "sources": files}
    )


def task_file(tests=(4, 5), benchmarks=(6, 7), more=""):
    sources = {"submission.py": "@SUBMISSION@", "utils.py": "../utils.py", "reference.py": "reference.py"}
    text = "lang: py\nfiles:\n" + "".join(
        f'  - {{name: {one}, source: "{sources[one]}"}}\n' for one in sources
    )
    for key, sizes in (("tests", tests), ("benchmarks", benchmarks)):
        text += f"{key}:\n" + "".join(f'  - {{"size": {size}, "seed": 7}}\n' for size in sizes)
    return text + more


DEFINITION = ("--problem=definition.json", "--workload=workload.jsonl", "--solution=solution.json")
TASK = ("--problem=tasks/twice/task.yml", "--solution=tasks/twice/submission.py")


class FormTest(KiverifyTest):
    def put(self, files):
        for name, text in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def results(self, status, *arguments, **standin):
        out = self.call(status, *arguments, "--format=json", "--python", self.python, **standin)
        self.report = json.loads(out)
        return self.report["results"]

    def make(self, status, *arguments, out="records/mine", samples=5, **standin):
        """Records few trials a round, since these tests are not of the times."""
        measurement = {"timer": "cuda_events", "primaryStatistic": "mean", "samples": samples}
        spec = {"harness": {"name": "test"}, "measurement": measurement | {"inputRegeneration": "per_sample"}}
        head = {"apiVersion": "kernelindex.dev/v1alpha1", "kind": "BenchmarkProtocol"}
        self.put({"short.json": json.dumps({**head, "metadata": {"name": "short"}, "spec": spec})})
        return self.results(
            status, "--record", "--protocol=short.json", f"--out={out}", *arguments, **standin
        )

    def submission(self, folder="records/mine"):
        return json.loads((self.home / folder / "submission.json").read_text())

    def gate(self, status):
        self.put({".kilint.yaml": "records: [records]\n"})
        return self.call(status, "records", "--strict", program=BUILD / "bin" / "kilint")

    def close_the_loop(self, runs):
        self.assertIn("No findings", self.gate(0))
        results = self.results(0, "records", "--source=records", "--rerun")
        self.assertEqual([one["verdict"] for one in results], ["reproduced"] * runs)
        self.assertEqual([one["audit"]["status"] for one in results].count("passed"), runs // 2)

    def change(self, name):
        """Changes one byte of the record's copy of a file."""
        path = next((self.home / "records").rglob(name))
        path.write_bytes(path.read_bytes()[:-1] + b" ")
