"""Chooses the KernelBench records that the kit reruns, and copies them with their modules."""

from __future__ import annotations

import itertools
import json
import math
import shutil
import subprocess
from pathlib import Path
from typing import Any

HOST = "H100_Modal"
# This one must be reproduced. The other's std is a tenth of its mean, so it is only reported.
JUDGED = f"{HOST}/torch/level1/2_"
NOISY = f"{HOST}/torch/level1/11_"
MOST_RECORDS = 60
# A steady record, and one whose round takes seconds: its inputs are drawn on the CPU.
MOST_SPREAD = 0.02
MOST_MEAN_NS = 30e6
MOST_ELEMENTS = 150e6

Manifest = dict[str, Any]


def output_of(*command: str | Path, statuses: tuple[int, ...] = (0,), cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode not in statuses:
        raise subprocess.CalledProcessError(done.returncode, command, done.stdout, done.stderr)
    return done.stdout


class Catalog:
    """JSON Lines as `kiimport kernelbench` writes them: a manifest or a run's bundle on each."""

    def __init__(self, path: Path, programs: Path) -> None:
        rows = map(json.loads, output_of(programs / "kidigest", "--format=json", path).splitlines())
        digests = {(row["kind"], row["name"]): row["digest"] for row in rows}
        self.entries: dict[str, Manifest] = {}
        text = output_of("zstd", "-dc", "--", path) if path.suffix == ".zst" else path.read_text("utf-8-sig")
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip():
                continue
            try:
                entry = json.loads(line)
                manifest = entry.get("run", entry)
                self.entries[digests[manifest["kind"], manifest["metadata"]["name"]]] = entry
            except (ValueError, KeyError, AttributeError):
                raise ValueError(
                    f"{path}:{number}: expected a line of `kiimport kernelbench --out FILE.jsonl`"
                ) from None

    def run(self, digest: str) -> Manifest:
        return self.entries[digest]["run"]["spec"]

    def identifier(self, digest: str) -> str:
        return self.run(digest).get("sourceNative", {}).get("externalId", "")

    def is_steady_and_quick(self, digest: str) -> bool:
        run = self.run(digest)
        mean, deviation = run["timing"]["latencyNs"]["mean"], run["measurements"][0]["value"]
        tensors = self.entries[run["workloadDigest"]]["spec"]["tensors"].values()
        elements = sum(math.prod(tensor["shape"]) for tensor in tensors)
        return deviation <= MOST_SPREAD * mean and mean <= MOST_MEAN_NS and elements <= MOST_ELEMENTS

    def with_references(self, digest: str) -> list[str]:
        run = self.run(digest)
        operation = self.entries[run["workloadDigest"]]["spec"]["operationSpecDigest"]
        return [operation, run["workloadDigest"], run["implementationDigest"], digest]


def choose(catalog: Catalog, ready: list[str]) -> list[tuple[str, str]]:
    """Each digest with its role. Levels and modes take turns, by digest, which favours none."""
    chosen = []
    groups: dict[tuple[str, str], list[str]] = {}
    for digest in sorted(ready):
        identifier = catalog.identifier(digest)
        if identifier.startswith((JUDGED, NOISY)):
            chosen.append((digest, "judged" if identifier.startswith(JUDGED) else "noisy"))
        elif identifier.startswith(f"{HOST}/") and catalog.is_steady_and_quick(digest):
            _, mode, level, _ = identifier.split("/")
            groups.setdefault((mode, level), []).append(digest)
    turns = itertools.chain(*itertools.zip_longest(*(groups[key] for key in sorted(groups))))
    steady = [(digest, "steady") for digest in turns if digest]
    return (sorted(chosen, key=lambda entry: entry[1]) + steady)[:MOST_RECORDS]


def pack_records(checkout: Path, catalog_path: Path, programs: Path, folder: Path) -> int:
    """Returns their number. A stale record is left out here, since only git history can show it."""
    catalog = Catalog(catalog_path, programs)
    # A report names no path above the folder that it is made in.
    command = (programs / "kiverify", catalog_path.resolve(), "--source=.", "--format=json")
    results = json.loads(output_of(*command, statuses=(0, 4), cwd=checkout))["results"]
    sources = {one["run"]: checkout / one["source"] for one in results if one["verdict"] == "ready"}
    chosen = choose(catalog, list(sources))
    if not chosen:
        raise ValueError(f"no steady {HOST} record of {catalog_path} can be rerun from {checkout}")
    order = []
    for digest, role in chosen:
        _, mode, level, problem = catalog.identifier(digest).split("/")
        module = folder / "modules" / sources[digest].parent.name
        module.mkdir(parents=True, exist_ok=True)
        shutil.copy(sources[digest], module)
        order.append({"run": digest, "role": role, "level": level, "mode": mode, "problem": problem})
    (folder / "order.json").write_text(json.dumps(order, indent=2) + "\n")
    needed = dict.fromkeys(entry for digest, _ in chosen for entry in catalog.with_references(digest))
    (folder / "records.jsonl").write_text(
        "".join(json.dumps(catalog.entries[entry]) + "\n" for entry in needed)
    )
    for licence in checkout.glob("LICENSE*"):
        shutil.copy(licence, folder)
    return len(chosen)
