"""Imports torch once, and forks a worker for each of kiverify's requests.

This process touches neither CUDA nor a record's code, so each worker starts clean, with a context of its own.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import sys
import tempfile
import warnings

# Nothing is written beside the installed files.
sys.dont_write_bytecode = True

from kiverify_worker.channel import CHANNEL, Channel  # noqa: E402
from kiverify_worker.worker import serve  # noqa: E402


def become_worker(variables: dict[str, str], log: int, channel: int) -> None:
    os.dup2(log, 2)
    os.dup2(channel, CHANNEL)
    for descriptor in (log, channel):
        os.close(descriptor)
    os.environ.update(variables)
    tempfile.tempdir = None
    status = 1
    try:
        status = serve(Channel())
        sys.stderr.flush()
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
            become_worker(json.loads(text)["variables"], *descriptors)
        os.waitpid(between, 0)
        channel.send(b"=" + os.read(reader, 32))
        for descriptor in (reader, *descriptors):
            os.close(descriptor)


if __name__ == "__main__":
    main()
