"""Imports torch once, and forks a worker for each of kiverify's requests.

This process touches neither CUDA nor a record's code, so each worker starts clean, with a context of its own.
"""

from __future__ import annotations

import contextlib
import ctypes
import gc
import importlib
import json
import os
import sys
import tempfile
import warnings
from typing import Any

# Nothing is written beside the installed files.
sys.dont_write_bytecode = True

from kiverify_worker.channel import CHANNEL, Channel  # noqa: E402
from kiverify_worker.worker import serve  # noqa: E402


def enter_sandbox(ruleset: int, instructions: bytes) -> None:
    """A forked process has one thread, as Landlock needs."""
    os.chdir(os.environ["TMPDIR"])
    library = ctypes.CDLL(os.path.join(os.path.dirname(os.path.abspath(__file__)), "libkiconfine.so"))
    if code := library.kiconfine(ruleset, instructions, ctypes.c_size_t(len(instructions))):
        raise OSError(code, f"cannot enter the sandbox: {os.strerror(code)}")


def become_worker(request: dict[str, Any], descriptors: list[int]) -> None:
    log, channel, *ruleset = descriptors
    os.dup2(log, 2)
    os.dup2(channel, CHANNEL)
    os.environ.update(request["variables"])
    tempfile.tempdir = None
    status = 1
    try:
        if ruleset:
            enter_sandbox(ruleset[0], bytes(request["filter"]))
        for descriptor in descriptors:
            os.close(descriptor)
        status = serve(Channel())
        sys.stderr.flush()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        os._exit(status)  # A thread that the code left running must not hold the round open.


def main() -> None:
    channel = Channel()
    # A worker tries again, and says what is wrong.
    with contextlib.suppress(Exception):
        importlib.import_module("torch")
    gc.freeze()  # A collection in a worker would copy every page of torch's objects.
    while request := channel.receive():
        text, descriptors = request
        if text == b"places":
            places = (sys.prefix, sys.base_prefix, sys.executable, *sys.path)
            channel.send(b"=" + b"\0".join(map(os.fsencode, places)))
            continue
        reader, writer = os.pipe()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python warns of the idle threads of numpy's BLAS.
            # The process between ends at once, which makes the worker kiverify's own child.
            between = os.fork()
            if between == 0 and (worker := os.fork()):
                os.setpgid(worker, worker)
                os.write(writer, str(worker).encode())
                os._exit(0)
        os.close(writer)
        if between == 0:
            os.close(reader)
            channel.socket.detach()
            become_worker(json.loads(text), descriptors)
        os.waitpid(between, 0)
        channel.send(b"=" + os.read(reader, 32))
        for descriptor in (reader, *descriptors):
            os.close(descriptor)


if __name__ == "__main__":
    main()
