"""Runs a command, and lists the system calls of all its processes that were denied. It needs Linux 5.3.

Usage: denials.py COMMAND [ARGUMENT...]
"""

from __future__ import annotations

import contextlib
import ctypes
import errno
import os
import signal
import struct
import sys
from collections.abc import Iterator

TRACE_ME, RESUME, SET_OPTIONS, GET_CALL = 0, 24, 0x4200, 0x420E
# Mark the stops at system calls, follow fork, vfork, clone and exec, and end the tracees with the tracer.
OPTIONS = 0x1F | 0x100000
ENTRY, EXIT, AT_CALL = 1, 2, signal.SIGTRAP | 0x80
ALL_THREADS = 0x40000000

ptrace = ctypes.CDLL(None).ptrace
ptrace.argtypes = (ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p)


def paths_among(thread: int, arguments: tuple[int, ...]) -> Iterator[str]:
    for address in arguments:
        with contextlib.suppress(OSError, ValueError), open(f"/proc/{thread}/mem", "rb", 0) as memory:
            memory.seek(address)
            if (text := memory.read(512).partition(b"\0")[0]).startswith(b"/"):
                yield text.decode(errors="replace")


def denials(command: list[str]) -> Iterator[str]:
    if os.fork() == 0:
        ptrace(TRACE_ME, 0, None, None)
        os.dup2(2, 1)
        os.execvp(command[0], command)
    calls: dict[int, tuple[int, ...]] = {}
    call = ctypes.create_string_buffer(88)
    with contextlib.suppress(ChildProcessError):
        while True:
            thread, status = os.waitpid(-1, ALL_THREADS)
            stop = os.WSTOPSIG(status) if os.WIFSTOPPED(status) else 0
            if stop == signal.SIGTRAP:
                ptrace(SET_OPTIONS, thread, None, OPTIONS)
            if stop == AT_CALL and ptrace(GET_CALL, thread, len(call), call) > 0:
                (error,) = struct.unpack_from("q", call, 24)
                if call.raw[0] == ENTRY:
                    calls[thread] = struct.unpack_from("3Q", call, 24)
                elif call.raw[0] == EXIT and -error in (errno.EACCES, errno.EPERM, errno.ENOSYS):
                    number, *arguments = calls[thread]
                    places = " ".join(paths_among(thread, tuple(arguments))) or hex(arguments[0])
                    yield f"system call {number} ({places}): {os.strerror(-error)}"
            ptrace(RESUME, thread, None, 0 if stop in (AT_CALL, signal.SIGTRAP, signal.SIGSTOP) else stop)


if __name__ == "__main__":
    print(*dict.fromkeys(denials(sys.argv[1:])), sep="\n")
