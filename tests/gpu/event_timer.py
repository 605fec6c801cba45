"""Times the modules of compare_timers.py with torch.cuda.Event, and with nothing of kiverify's.

Its arguments are their folders. It prints the samples of each in nanoseconds, as JSON.
"""

from __future__ import annotations

import importlib
import json
import os
import runpy
import sys
from pathlib import Path
from typing import Any

SKIPPED = 77
FLUSH_BYTES = 256 << 20


def time_module(torch: Any, folder: Path, flush: Any) -> list[float]:
    measurement = json.loads((folder / "protocol.yaml").read_text(encoding="utf-8"))["spec"]["measurement"]
    module = runpy.run_path(str(folder / "products.py"))
    model, inputs = module["Model"]().to("cuda:0"), [one.to("cuda:0") for one in module["get_inputs"]()]
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    # Left to itself, an event looks its stream up, which takes microseconds inside the timed span.
    stream = torch.cuda.current_stream()
    samples = []
    for _ in range(measurement["warmupIterations"] + measurement["samples"]):
        torch.cuda.synchronize()
        if measurement["synchronization"] == "device_sync_l2_flush":
            flush.fill_(42)
        start.record(stream)
        model(*inputs)
        stop.record(stream)
        torch.cuda.synchronize()
        samples.append(start.elapsed_time(stop) * 1e6)
    return samples[measurement["warmupIterations"] :]


def main(folders: list[Path]) -> int:
    # kiverify's workers do not get these, and the products must be in fp32 on both sides.
    for name in ("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE", "NVIDIA_TF32_OVERRIDE"):
        os.environ.pop(name, None)
    try:
        torch = importlib.import_module("torch")
    except ImportError as error:
        print(f"this Python cannot import torch: {error}")
        return SKIPPED
    if not torch.cuda.is_available():
        print(f"torch {torch.__version__} cannot use CUDA")
        return SKIPPED
    torch.cuda.set_device(0)
    flush = torch.empty(FLUSH_BYTES // 4, device="cuda:0")
    print(json.dumps({folder.name: time_module(torch, folder, flush) for folder in folders}))
    return 0


if __name__ == "__main__":
    sys.exit(main([Path(folder) for folder in sys.argv[1:]]))
