"""Inputs that are built to exhaust a checker. The tests see them refused, and the benchmarks time that."""

import json
import resource
import subprocess
from dataclasses import dataclass
from typing import Callable

MEMORY_CAP = 512 << 20


@dataclass
class Case:
    name: str
    what: str
    content: Callable[[], str | bytes]
    # The rule that must report it, and words of that finding.
    rule: str
    says: str

    def write(self, directory):
        content = self.content()
        path = directory / self.name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


def cap_memory(size=MEMORY_CAP):
    resource.setrlimit(resource.RLIMIT_AS, (size, size))


def manifest(spec, kind="SoftwareProject", name="p"):
    envelope = {"apiVersion": "kernelindex.dev/v1alpha1", "kind": kind, "metadata": {"name": name}}
    return json.dumps({**envelope, "spec": spec}, separators=(",", ":"))


def zstd(text):
    return subprocess.run(["zstd", "-c"], input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def alias_bomb():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    return "a0: &a0 [x]\n" + "".join(levels)


def unknown_keys(count):
    return {f"k{n}": 0 for n in range(count)}


def long_tensor_name():
    tensors = {"t" * 400_000: {"shape": [None] * 100_000, "dtype": "fp32"}}
    return manifest({"tensors": tensors}, "WorkloadCase")


def bench_record():
    sections = {
        "workload": unknown_keys(70_000),
        "protocol": unknown_keys(70_000),
        "implementation": {},
        "run": {},
    }
    return json.dumps(sections)


PROJECT = manifest({"name": "P"})
TOO_MANY = ("limit-exceeded", "too many faults")

# One for each documented limit.
LIMITS = [
    Case("deep.json", "400,000 brackets in JSON", lambda: "[" * 400_000, "limit-exceeded", "64 levels"),
    Case(
        "deep.yaml", "400,000 brackets in YAML", lambda: "a: " + "[" * 400_000, "limit-exceeded", "64 levels"
    ),
    Case("aliases.yaml", "an alias bomb", alias_bomb, "limit-exceeded", "over 99 times"),
    Case(
        "line.jsonl.zst",
        "a 3 GB line in zstd",
        lambda: zstd('{"a":"') + zstd("x" * 30_000_000) * 100,
        "limit-exceeded",
        "this line is over 1 MiB",
    ),
    Case(
        "file.json.zst",
        "a 3 GB file in zstd",
        lambda: zstd(" " * 30_000_000) * 100,
        "limit-exceeded",
        "over 64 MiB",
    ),
    Case(
        "keys.json",
        "70,000 unknown keys",
        lambda: manifest({"name": "P", **unknown_keys(70_000)}),
        "schema",
        'unknown field "k69999"',
    ),
    Case(
        "name.json",
        "a 900,000-character name",
        lambda: manifest({"name": "P"}, name="n" * 900_000),
        "schema",
        "found 900,000",
    ),
    Case(
        "directives.yaml",
        "100,000 %TAG directives",
        lambda: "".join(f"%TAG !t{n}! tag:t\n" for n in range(100_000)) + "---\n" + PROJECT,
        "limit-exceeded",
        "%TAG",
    ),
]

# A little text that stands for very many faults, or for very long ones.
FLOODS = [
    Case("items.json", "a list of 3,000,000 numbers", lambda: f"[{PROJECT}{',1' * 3_000_000}]", *TOO_MANY),
    Case(
        "lines.jsonl.zst",
        "3,000,000 broken lines",
        lambda: zstd(f"{PROJECT}\n" + "{\n" * 3_000_000),
        *TOO_MANY,
    ),
    Case("tags.yaml", "2,000,000 YAML tags", lambda: f"- {PROJECT}\n" + "- !t 1\n" * 2_000_000, *TOO_MANY),
    Case(
        "fields.json",
        "a bundle of 1,500,000 unknown keys",
        lambda: json.dumps({"run": json.loads(PROJECT), **unknown_keys(1_500_000)}),
        *TOO_MANY,
    ),
    Case(
        "repeats.json",
        "30,000 repeated keys under a long one",
        lambda: PROJECT[:-1] + f',"{"k" * 500_000}":[' + '{"a":0,"a":0},' * 30_000 + "0]}",
        *TOO_MANY,
    ),
    Case("shape.json", "100,000 faults under a long key", long_tensor_name, *TOO_MANY),
    Case("flat.json", "a bench record of 140,000 unknown keys", bench_record, "schema", 'field "k69999"'),
]
