"""The kit's steps in their order, and how long each should take.

A step yields its lines of the summary, and raises Failed, Skipped or OutOfTime unless it passes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from check_steps import checked_samples, sandbox, second_test, tf32
from compare_timers import compare_timers
from form_steps import bundle, definition, task
from manifest_steps import record_and_rerun, recording_of, registry_protocol, self_test, tampered_copy, wgmma
from record_steps import judged_record, noisy_record, steady_records
from solution_steps import inline_cuda, kept_result, pair, triton_kernel
from visit import Visit

# What a call may spend. The rest of its 8 minutes is for a last calibration and the archive.
CALL_SECONDS = 450
# These three are assumed, and not measured.
PROCESS_SECONDS = 1.5
IMPORT_SECONDS = 5
BUILD_SECONDS = 5


@dataclass(frozen=True)
class Step:
    name: str
    take: Callable[[Visit], Iterator[str]]
    # The processes that open the card, the imports of PyTorch, and the runs of nvcc or of Triton's compiler.
    # A match is allowed five rounds, and a miss twelve.
    processes: int
    imports: int = 0
    builds: int = 0
    # For long trials, and for drawing and comparing large tensors on the CPU.
    other_seconds: float = 0
    # Such a step goes on for as long as the later steps can spare.
    fills_the_call: bool = False

    def seconds(self) -> float:
        starts = self.processes * PROCESS_SECONDS + self.imports * IMPORT_SECONDS
        return starts + self.builds * BUILD_SECONDS + self.other_seconds


# Every call begins with this, because it may meet another card.
SELF_TEST = Step("self-test", self_test, processes=8)
PARTS = {
    1: (
        Step("sandbox", sandbox, processes=7, imports=1, builds=1),
        Step("timer against torch.cuda.Event", compare_timers, processes=20, imports=8, other_seconds=10),
        Step("record and rerun", record_and_rerun, processes=26, imports=2, builds=2, other_seconds=10),
        Step("tampered copy", tampered_copy, processes=32, imports=1, builds=1, other_seconds=5),
        Step("wgmma and TMA", wgmma, processes=3, builds=1),
        Step("cuBLAS", recording_of("cublas"), processes=3, builds=1),
        Step("the registry's protocol", registry_protocol, processes=13, builds=2),
        Step("cuDNN RNN", recording_of("short-gru", "long-lstm"), processes=6, imports=2),
    ),
    2: (
        Step("Triton kernel", triton_kernel, processes=22, imports=1, builds=1, other_seconds=15),
        Step("pair", pair, processes=24, imports=1, builds=1, other_seconds=15),
        # The compiler needs most of a minute for PyTorch's headers.
        Step("load_inline", inline_cuda, processes=11, imports=1, builds=1, other_seconds=45),
        Step("KernelBench's problem 2", judged_record, processes=10, imports=1, other_seconds=10),
        Step("steady KernelBench records", steady_records, processes=10, imports=1, fills_the_call=True),
        Step("KernelBench's problem 11", noisy_record, processes=17, imports=1, other_seconds=30),
    ),
    3: (
        Step("checked and unchecked", checked_samples, processes=22, imports=1),
        Step("bf16 and the second test", second_test, processes=9, imports=1),
        Step("TF32 and a wide draw", tf32, processes=9, imports=1),
        Step("kept result", kept_result, processes=10, imports=1),
        Step("several files", bundle, processes=24, imports=1),
        Step("Definition", definition, processes=40, imports=1, builds=1, other_seconds=60),
        Step("GPU MODE task", task, processes=20, imports=1),
    ),
}
