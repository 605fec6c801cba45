"""Paired timing of commands. Only ratios taken within one call mean anything."""

import statistics
import subprocess
import sys
import time

# What did not meet its target.
missed = []


def wall_time(command, statuses=(0, 1, 3), **options):
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False, **options)
    elapsed = time.perf_counter() - start
    if done.returncode not in statuses:
        sys.exit(f"{command[0]} exited with {done.returncode}: {done.stderr.decode()[-500:]}")
    return elapsed


def paired(first, second, rounds=15):
    """The median times of two commands that take turns, and the median of first / second in each turn."""
    pairs = [(wall_time(first), wall_time(second)) for _ in range(rounds + 1)][1:]
    return (
        statistics.median(a for a, _ in pairs),
        statistics.median(b for _, b in pairs),
        statistics.median(a / b for a, b in pairs),
    )


def peak_mib(command):
    # A child of this script would start with the interpreter's own peak, so GNU time runs it.
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    return int(done.stderr.split()[-1]) / 1024


def report(what, value, unit, at_most=None, at_least=None, detail=""):
    met = value <= at_most if at_most is not None else value >= at_least
    if not met:
        missed.append(what)
    target = f"at most {at_most}" if at_most is not None else f"at least {at_least}"
    print(
        f"{what:<52} {value:8.2f} {unit:<4} {target:<13} {'met' if met else 'MISSED':<7} {detail}", flush=True
    )


def report_ratio(what, first, second, rounds=15, **target):
    a, b, ratio = paired(first, second, rounds)
    report(what, ratio, "x", detail=f"{a * 1000:.1f} ms / {b * 1000:.1f} ms", **target)
