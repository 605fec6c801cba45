"""Paired timing of commands. Only ratios taken within one call mean anything."""

import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

# What did not meet its target.
missed = []


def wall_time(command, statuses=(0, 1, 3), **options):
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False, **options)
    elapsed = time.perf_counter() - start
    if done.returncode not in statuses:
        sys.exit(f"{command[0]} exited with {done.returncode}: {done.stderr.decode()[-500:]}")
    return elapsed


def cpu_seconds(who=resource.RUSAGE_CHILDREN):
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def cpu_time(command, **options):
    """The processor time of all of a command's threads and children, which other work barely moves."""
    before = cpu_seconds()
    wall_time(command, **options)
    return cpu_seconds() - before


def spare_seconds():
    """The processor time so far that no other program has taken."""
    idle = int(Path("/proc/stat").read_text().split()[4]) / os.sysconf("SC_CLK_TCK")
    return idle + cpu_seconds() + cpu_seconds(resource.RUSAGE_SELF)


def paired(first, second, rounds=15, clock=wall_time):
    """The median times of two commands that take turns, and the median of first / second in each turn."""
    pairs = [(clock(first), clock(second)) for _ in range(rounds + 1)][1:]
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


def report_times(what, times, kind, **target):
    first, second, ratio = times
    report(what, ratio, "x", detail=f"{first * 1000:.1f} ms / {second * 1000:.1f} ms, {kind} time", **target)


def report_ratio(what, first, second, rounds=15, **target):
    report_times(what, paired(first, second, rounds), "wall", **target)


def report_cpu_ratio(what, first, second, rounds=5, clock=cpu_time, **target):
    report_times(what, paired(first, second, rounds, clock), "processor", **target)


def report_idle_ratio(what, first, second, rounds=15, **target):
    """A ratio of wall times that holds only while two cores are free. Otherwise it is not judged."""
    start, spare = time.perf_counter(), spare_seconds()

    def free_cores():
        return min((spare_seconds() - spare) / (time.perf_counter() - start), len(os.sched_getaffinity(0)))

    time.sleep(0.5)
    times = paired(first, second, rounds) if free_cores() >= 1.85 else None
    if times and free_cores() >= 1.85:
        report_times(what, times, "wall", **target)
    else:
        print(f"skipped: {what} in wall time needs two free cores, and had {free_cores():.1f}", flush=True)
