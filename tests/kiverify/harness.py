"""Writes records and runs the real kiverify on them, with the stand-ins of tests/standin for a GPU."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KITOOLS_BUILD", ROOT / "build"))
STANDIN = ROOT / "tests" / "standin"
SKIPPED = 77
CARD_UUID = "f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff"
PARTS = ("project", "workload", "implementation", "protocol")

# With these, the stand-ins use files outside a worker's scratch folder.
SHARING_SETTINGS = {"drift", "log", "nvcc_log", "round_noise"}

SXM = {"vendor": "nvidia", "product": "NVIDIA H100", "formFactor": "80GB HBM3", "architecture": "sm_90"}
PCIE = {**SXM, "formFactor": "PCIe"}


def kernel(body="standinWork(arguments->stream, 2e6);", symbol="kiverify_launch"):
    return f"""#include <kiverify_cuda.h>
#include <standin.h>
#include <stdio.h>
extern "C" int {symbol}(const kiverify_arguments* arguments) {{ {body} return 0; }}
"""


def module(forward="torch.work(2e7)", inputs="torch.Tensor(4, 8)", base="torch.Module"):
    return f"""import os, subprocess, sys, threading, time
import torch
class Model({base}):
    calls = 0
    def forward(self, x):
        {forward}
def get_inputs(): return [{inputs}]
def get_init_inputs(): return []
"""


def solution(forward, base="torch.Module"):
    return f"""import os, threading, time
import torch
class ModelNew({base}):
    calls = 0
    def forward(self, x):
        {forward}
"""


def sha256(data):
    return "sha256:" + hashlib.sha256(data).hexdigest()


def manifest(kind, name, /, **spec):
    return {"apiVersion": "kernelindex.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec}


def digest(document):
    """RFC 8785, as far as these tests' manifests need it."""
    hashed = {key: document[key] for key in ("apiVersion", "kind", "spec")}
    return sha256(json.dumps(hashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode())


class Record:
    """The manifests of one run. Edit them, then write: the digests are filled in last."""

    def __init__(self, name, source, mean):
        is_kernel = "kiverify_cuda.h" in source
        self.name, self.source, self.reference = name, source, None
        self.file_name = name + (".cu" if is_kernel else ".py")
        tensor = {"shape": [4, 8], "dtype": "fp32"}
        self.project = manifest("SoftwareProject", "example", name="Example")
        self.operation = manifest(
            "OperationSpec",
            name,
            family="other",
            axes={},
            inputs=[{"name": "x", "tensor": dict(tensor)}],
            outputs=[{"name": "y", "tensor": dict(tensor)}],
            semantics={"mutation": "none", "determinism": "unspecified"},
        )
        self.workload = manifest(
            "WorkloadCase", name, axes={}, tensors={"x": tensor}, correctness={"comparator": "not_asserted"}
        )
        self.implementation = manifest(
            "ImplementationRevision",
            name,
            projectRevision={},
            callable={"language": "any", "interface": "kiverify_cuda" if is_kernel else "torch_eager"},
            support={"hardwareArchitectures": [], "dtypes": []},
            source={"contentDigest": sha256(source.encode()), "fileName": self.file_name},
            licensing={},
        )
        self.measurement = {"timer": "cuda_events", "primaryStatistic": "mean"}
        self.protocol = manifest(
            "BenchmarkProtocol", name, harness={"name": "test"}, measurement=self.measurement
        )
        self.environment = manifest("ExecutionEnvironment", name, hardware=SXM, software={})
        self.timing = {"primaryStatistic": "mean", "samples": 100, "latencyNs": {"mean": int(mean)}}
        self.run = manifest(
            "BenchmarkRun", name, status="passed", timing=self.timing, observedAt="2026-03-05T08:38:15Z"
        )

    def with_reference(self, source):
        self.reference = source
        artifact = {"uri": "https://example.org/reference.py", "digest": sha256(source.encode())}
        self.operation["spec"]["reference"] = {"language": "python", "artifact": artifact}
        return self

    def write_sources(self, folder):
        (folder / self.file_name).write_text(self.source)
        if self.reference:
            (folder / f"{self.name}-reference.py").write_text(self.reference)

    def on_kernelbench_host(self, host):
        self.run["spec"]["sourceNative"] = {"source": "kernelbench", "benchmark": f"{host}/times.json"}
        self.environment["spec"]["hardware"] = PCIE if "PCIe" in host else SXM
        return self

    def compiled(self):
        self.implementation["spec"]["callable"]["interface"] = "torch_compile_inductor"
        return self

    def submission(self):
        self.workload["spec"]["operationSpecDigest"] = digest(self.operation)
        self.implementation["spec"]["operation"] = {"specDigest": digest(self.operation)}
        for part in ("implementation", "workload", "protocol", "environment"):
            self.run["spec"][part + "Digest"] = digest(getattr(self, part))
        return {
            "projects": [self.project],
            "operations": [self.operation],
            "workloads": [self.workload],
            "implementations": [{"projectSlug": "example", "manifest": self.implementation}],
            "runs": [{"run": self.run, "protocol": self.protocol, "environment": self.environment}],
        }


class KiverifyTest(unittest.TestCase):
    python = sys.executable
    program = BUILD / "bin" / "kiverify"
    # Code that speaks to its test through files cannot run in the sandbox.
    is_confined = True
    maxDiff = None

    def setUp(self):
        # The name would break any command that went through a shell.
        self.home = self.temporary_directory("ki $(false) 'x ")
        for folder in ("records", "source", "tmp"):
            (self.home / folder).mkdir()
        self.records = []
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "TMPDIR": str(self.home / "tmp"),
            "CUDACXX": str(STANDIN / "nvcc"),
            "LD_LIBRARY_PATH": str(BUILD / "standin" / os.environ.get("KITOOLS_DRIVER", "new")),
            "PYTHONPATH": str(STANDIN / "python"),
            "PYTHONDONTWRITEBYTECODE": "1",
            "KIVERIFY_ENV": "STANDIN_*",
            "STANDIN_COUNTER": str(self.home / "counter"),
        }

    def temporary_directory(self, prefix):
        directory = tempfile.TemporaryDirectory(prefix=prefix)
        self.addCleanup(directory.cleanup)
        return Path(directory.name)

    def tearDown(self):
        self.assertEqual(list((self.home / "tmp").glob("kiverify*")), [])

    def add(self, name="run", source=None, mean=2e6):
        self.records.append(Record(name, source or kernel(), mean))
        return self.records[-1]

    def write(self):
        """Writes the records that were added since the last call."""
        while self.records:
            record = self.records.pop()
            (self.home / "records" / f"{record.name}.json").write_text(json.dumps(record.submission()))
            record.write_sources(self.home / "source")

    def start(self, *arguments, program=None, **standin):
        self.write()
        if program is None and (not self.is_confined or SHARING_SETTINGS & set(standin)):
            arguments = (*arguments, "--no-sandbox")
        return subprocess.Popen(
            [program or self.program, *arguments],
            cwd=self.home,
            env=self.environment | {f"STANDIN_{key.upper()}": str(value) for key, value in standin.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process, status):
        out, self.stderr = process.communicate()
        self.assertEqual(process.returncode, status, out + self.stderr)
        return out

    def call(self, status, *arguments, **options):
        return self.finish(self.start(*arguments, **options), status)

    def plan(self, status, *arguments, **standin):
        """The results by run name."""
        out = self.call(status, "records", "--source", "source", "--format", "json", *arguments, **standin)
        return {result["name"]: result for result in json.loads(out)["results"]}

    def rerun(self, status, *arguments, **standin):
        return self.plan(status, "--rerun", "--python", self.python, *arguments, **standin)

    def record(self, status, subject, *arguments, **standin):
        subject.submission()
        subject.write_sources(self.home / "source")
        for part in (*PARTS, "operation"):
            (self.home / f"{part}.json").write_text(json.dumps(getattr(subject, part)))
        flags = [f"--{part}={part}.json" for part in PARTS] + ["--catalog=operation.json", "--source=source"]
        return self.call(
            status, "--record", *flags, "--out=records", "--python", self.python, *arguments, **standin
        )

    def evidence(self, result, name="samples.json"):
        return json.loads((self.home / result["directory"] / name).read_text())

    def expect_audit(self, result, status, reason=None, words="."):
        audit = result["audit"]
        self.assertEqual((audit["status"], audit["reason"]), (status, reason), result)
        self.assertRegex(f"{audit['message']}\n{audit['log']}", words)

    def assert_noted(self, result, words):
        self.assertIn(words, "\n".join(result["notes"]))

    def expect(self, result, verdict, reason=None, words=""):
        self.assertEqual((result["verdict"], result["reason"]), (verdict, reason), result)
        self.assertIn(words, f"{result['message']}\n{result['log']}")


def skip_all(why):
    print(f"skipped: {why}")
    sys.exit(SKIPPED)
