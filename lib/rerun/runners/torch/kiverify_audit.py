"""Watches the calls that the audit has chosen, and keeps their outputs. kiverify itself judges them.

lib/rerun/measure/watched_call.h describes what is reported.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any

from kiverify_code import TIMED_VALUES, Arguments, AuditError, set_seed
from kiverify_tensors import as_plain, checksum, dense, describe, leaves, tensors_in

# How long an output is left alone before the second look at it, and how long a thread may take to end.
SETTLE_SECONDS = 0.005
LAST_SETTLE_SECONDS = 0.25
THREAD_SECONDS = 2.0


class Observer:
    def __init__(self, arguments: Arguments, inputs: list[Any]) -> None:
        self.torch, self.arguments, self.inputs = arguments.torch, arguments, inputs
        self.plan = arguments.request["audit"]

    def input_sums(self, view: dict[str, int]) -> list[int]:
        return [checksum(dense(self.torch, one), view) for one in tensors_in(self.torch, self.inputs)]

    def changed_inputs(self, before: list[int], view: dict[str, int]) -> list[str]:
        labels = self.arguments.labels(self.inputs)
        return [label for label, old, new in zip(labels, before, self.input_sums(view)) if old != new]

    def outputs(self, result: Any, prefer_inputs: bool) -> list[Any]:
        """An operation that works in place has its results in its inputs, whatever the call returns."""
        found = list(leaves(result))
        request = self.arguments.request
        if self.arguments.source != "workload" or not request["mutates"]:
            return found
        given = {argument["name"]: value for argument, value in zip(request["arguments"], self.inputs)}
        names = request["results"]
        if len(found) == len(names):
            return [given.get(name, one) if prefer_inputs else one for name, one in zip(names, found)]
        if len(found) == sum(name not in given for name in names):
            return [given[name] if name in given else found.pop(0) for name in names]
        return found

    def look(self, outputs: list[Any], view: dict[str, int], stem: str = "") -> list[dict[str, Any]]:
        """With a stem, it also writes each output to a file."""
        seen: list[dict[str, Any]] = []
        for index, output in enumerate(outputs):
            tensor = as_plain(self.torch, output)
            if tensor is None:
                seen.append({"opaque": type(output).__name__})
                continue
            tensor = dense(self.torch, tensor)
            seen.append({**describe(tensor), "bytes": tensor.numel() * tensor.element_size()})
            if not stem:
                seen[-1]["checksum"] = checksum(tensor, view)
                continue
            try:
                with open(f"{self.plan['folder']}/{stem}-{index}", "wb") as copy:
                    seen[-1]["checksum"] = checksum(tensor, view, copy)
            except OSError as error:
                raise AuditError(
                    f"cannot keep an output in {self.plan['folder']}: {error.strerror}"
                ) from None
        return seen


class SubjectObserver(Observer):
    """Its methods are the timing loop's hooks."""

    def __init__(self, arguments: Arguments, inputs: list[Any]) -> None:
        super().__init__(arguments, inputs)
        self.checks = {check["trial"]: check for check in self.plan["checks"]}
        self.trial = -1 - arguments.request["timing"]["discarded"]
        self.check: dict[str, Any] | None = None
        self.calls: list[dict[str, Any]] = []
        self.result: Any = None
        self.result_bytes: list[int] = []
        self.retired: list[Any] = []
        self.threads: set[threading.Thread] = set()
        self.view = self.plan["checks"][0]["view"]
        self.sums = self.input_sums(self.view)
        self.changed: list[str] = []

    def before_trial(self, renew: Callable[[], None] | None) -> None:
        self.trial += 1
        self.check = self.checks.get(self.trial)
        if self.check is None:
            if renew is not None:
                renew()
            return
        # The calls since the last check may have changed an input too.
        self.changed = [] if renew else self.changed_inputs(self.sums, self.view)
        self.replace_inputs(self.check["seed"], self.check["moves"])
        self.view = self.check["view"]
        self.sums = self.input_sums(self.view)
        # The allocator will hand these blocks out again, and every float with all bits set is a NaN.
        torch, device = self.torch, self.arguments.device
        poison = [torch.full((size,), 255, dtype=torch.uint8, device=device) for size in self.result_bytes]
        del poison
        self.threads = set(threading.enumerate())

    def replace_inputs(self, seed: int, moves: bool) -> None:
        fresh = self.arguments.draw(seed)
        if self.arguments.source == "file" and self.plan["folder"]:
            self.torch.save(fresh, self.arguments.file(seed))
        if not moves:
            self.inputs[:] = self.refilled(self.inputs, fresh)
            return
        # While the old tensors live, no new one can have their address or their id().
        old = tensors_in(self.torch, self.inputs)
        self.retired += [one for one in old if one.numel() * one.element_size() <= self.view["blockBytes"]]
        self.inputs[:] = fresh

    def refilled(self, old: Any, new: Any) -> Any:
        """A copy between storages leaves no trace on the tensor, not even in its version counter."""
        if type(old) in (list, tuple) and type(old) is type(new) and len(old) == len(new):
            return type(old)(self.refilled(*pair) for pair in zip(old, new))
        if not all(
            isinstance(one, self.torch.Tensor) and one.layout == self.torch.strided for one in (old, new)
        ):
            return new
        layouts = [
            (describe(one), one.stride(), one.storage_offset(), one.untyped_storage().nbytes())
            for one in (old, new)
        ]
        if layouts[0] != layouts[1]:
            return new
        old.untyped_storage().copy_(new.untyped_storage())
        return old

    def keep(self, result: Any) -> None:
        if self.check is not None:
            self.result = result

    def after_trial(self) -> None:
        if self.check is None:
            return
        started = set(threading.enumerate()) - self.threads
        outputs = self.outputs(self.result, prefer_inputs=True)
        seen = self.look(outputs, self.view, f"subject-{len(self.calls)}" if self.plan["folder"] else "")
        is_last = len(self.calls) + 1 == len(self.checks)
        deadline = time.monotonic() + (THREAD_SECONDS if is_last else LAST_SETTLE_SECONDS)
        for thread in started:
            thread.join(max(0, deadline - time.monotonic()))
        time.sleep(LAST_SETTLE_SECONDS if is_last and threading.active_count() > 1 else SETTLE_SECONDS)
        for first, second in zip(seen, self.look(outputs, self.view)):
            first["late"] = first != second
        changed = self.changed + self.changed_inputs(self.sums, self.view)
        self.calls.append({"outputs": seen, "changedInputs": changed, "inputs": str(self.sums)})
        tensors = [one for one in outputs if type(one) is self.torch.Tensor]
        self.result, self.result_bytes = None, [one.numel() * one.element_size() for one in tensors]


def observe_reference(
    arguments: Arguments, inputs: list[Any], call: Callable[[], Any]
) -> list[dict[str, Any]]:
    """Calls the reference twice for each check, to see whether it agrees with itself."""
    observer = Observer(arguments, inputs)
    calls: list[dict[str, Any]] = []
    for index, check in enumerate(observer.plan["checks"]):
        seed, view = check["seed"], check["view"]
        stem = f"reference-{index}" if observer.plan["folder"] else ""
        inputs.clear()  # The device may have no room for two sets.
        inputs += arguments.draw(seed)
        sums = observer.input_sums(view)
        seen = observer.look(observer.outputs(call(), prefer_inputs=False), view, stem)
        calls.append({"outputs": seen, "changedInputs": observer.changed_inputs(sums, view)})
        if not stem:
            continue
        # Drawing again also shows a get_inputs() that no seed fixes.
        if calls[-1]["changedInputs"] or seed == TIMED_VALUES:
            inputs.clear()
            inputs += arguments.draw(seed)
        set_seed(arguments.torch, seed + 1)
        again = observer.outputs(call(), prefer_inputs=False)
        if observer.look(again, view) != seen:
            calls[-1]["again"] = observer.look(again, view, f"again-{index}")
        del again
    return calls
