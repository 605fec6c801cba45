"""The code that the kit records, each with the manifests that `kiverify --record` takes."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "fixtures" / "kernels"

EVENTS = {
    "measurement": {
        "timer": "cuda_events",
        "primaryStatistic": "mean",
        "warmupIterations": 10,
        "samples": 100,
    }
}
# The settings of the example protocol in KernelIndex's registry.
FIXED_CLOCK = {
    "measurement": {
        "timer": "device_events",
        "primaryStatistic": "median",
        "synchronization": "device_sync",
        "compileIncluded": False,
        "inputRegeneration": "per_sample",
        "warmupIterations": 50,
        "samples": 200,
    },
    "devicePolicy": {"clocksLocked": True, "persistenceMode": True},
}
# The side of the matrix and the number of products. In fp32, an H100 should need about 10 µs, 1 ms and 10 ms.
PRODUCTS = {"short": (256, 1), "medium": (2048, 3), "long": (2048, 30)}


def tensor(dtype: str, *shape: int, generator: str | None = None, **parameters: float) -> dict[str, Any]:
    data = {"data": {"generator": generator, "parameters": parameters}} if generator else {}
    return {"shape": shape, "dtype": dtype, **data}


@dataclass
class Subject:
    file_name: str
    source: str
    inputs: dict[str, dict[str, Any]]
    output: dict[str, Any]
    protocol: dict[str, Any] = field(default_factory=lambda: EVENTS)

    def specs(self) -> dict[str, tuple[str, dict[str, Any]]]:
        def arguments(tensors: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
            return [
                {"name": name, "tensor": {"shape": one["shape"], "dtype": one["dtype"]}}
                for name, one in tensors.items()
            ]

        is_cuda = self.file_name.endswith(".cu")
        operation = {
            "family": "other",
            "axes": {},
            "inputs": arguments(self.inputs),
            "outputs": arguments({"y": self.output}),
            "semantics": {"mutation": "destination" if is_cuda else "none", "determinism": "unspecified"},
        }
        workload = {
            "operationSpecDigest": "name:operation",
            "axes": {},
            "tensors": {**self.inputs, "y": self.output},
            "correctness": {"comparator": "not_asserted"},
        }
        implementation = {
            "projectRevision": {},
            "operation": {"specDigest": "name:operation"},
            "callable": {
                "language": "cuda" if is_cuda else "python",
                "interface": "kiverify_cuda" if is_cuda else "torch_eager",
            },
            "support": {"hardwareArchitectures": [], "dtypes": []},
            "source": {
                "fileName": self.file_name,
                "contentDigest": "sha256:" + hashlib.sha256(self.source.encode()).hexdigest(),
            },
            "licensing": {},
        }
        return {
            "operation": ("OperationSpec", operation),
            "workload": ("WorkloadCase", workload),
            "implementation": ("ImplementationRevision", implementation),
            "protocol": ("BenchmarkProtocol", {"harness": {"name": "kiverify"}, **self.protocol}),
        }

    def write(self, folder: Path, kilint: Path) -> None:
        folder.mkdir(parents=True)
        (folder / self.file_name).write_text(self.source, encoding="utf-8")
        shutil.copy(EXAMPLE / "project.yaml", folder)
        for part, (kind, spec) in self.specs().items():
            name = folder.name if part == "implementation" else part
            manifest = {"apiVersion": "kernelindex.dev/v1alpha1", "kind": kind, "metadata": {"name": name}}
            (folder / f"{part}.yaml").write_text(json.dumps({**manifest, "spec": spec}, indent=2) + "\n")
        subprocess.run([kilint, "--fix", "."], cwd=folder, check=True, capture_output=True, text=True)


def read(name: str) -> str:
    return (HERE / "subjects" / name).read_text(encoding="utf-8")


def of_ones(name: str, dtype: str, shape: tuple[int, int], output: tuple[int, int]) -> Subject:
    source = read(name).replace('#include "ones_check.h"\n', read("ones_check.h"))
    return Subject(
        name,
        source,
        {"x": tensor(dtype, *shape, generator="ones")},
        tensor("fp32", *output, generator="zeros"),
    )


def recurrent(cell: str, layers: int, shape: tuple[int, int, int]) -> Subject:
    source = re.sub(
        r"(?m)^(CELL, LAYERS, SHAPE = ).*", rf"\g<1>{(cell, layers, shape)}", read("recurrent.py")
    )
    return Subject("recurrent.py", source, {"x": tensor("fp32", *shape)}, tensor("fp32", *shape[:2], 512))


def products(side: int, count: int, synchronization: str) -> Subject:
    source = re.sub(r"(?m)^(SIDE, PRODUCTS = ).*", rf"\g<1>{side}, {count}", read("products.py"))
    measurement = {**EVENTS["measurement"], "primaryStatistic": "median", "synchronization": synchronization}
    matrix = tensor("fp32", side, side)
    return Subject("products.py", source, {"x": matrix}, matrix, {"measurement": measurement})


def all_subjects() -> dict[str, Subject]:
    normal = {
        "x": tensor("fp32", 2048, 4096, generator="normal", mean=0, stddev=1),
        "weight": tensor("fp32", 4096, generator="normal", mean=1, stddev=0.1),
    }
    rmsnorm = (EXAMPLE / "rmsnorm.cu").read_text(encoding="utf-8")
    return {
        "wgmma": of_ones("wgmma.cu", "fp16", (64 * 1024, 64), (1024, 512)),
        "cublas": of_ones("cublas.cu", "fp32", (2048, 2048), (2048, 2048)),
        "short-gru": recurrent("GRU", 2, (8, 8, 128)),
        "long-lstm": recurrent("LSTM", 6, (10, 256, 128)),
        "fixed-clock": Subject(
            "rmsnorm.cu", rmsnorm, normal, tensor("fp32", 2048, 4096, generator="zeros"), FIXED_CLOCK
        ),
        **{
            f"products-{size}-{cache}": products(*shape, synchronization)
            for size, shape in PRODUCTS.items()
            for cache, synchronization in (("warm", "device_sync"), ("flushed", "device_sync_l2_flush"))
        },
    }
