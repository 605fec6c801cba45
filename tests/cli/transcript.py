#!/usr/bin/env python3
"""Runs a transcript of shell commands, and compares what they print with what it says.

In a transcript, indented by two spaces, `$ ` starts a command and `> ` continues it. The lines after it are
its standard output and error, then `[N]` if it exits with N. In expected output, `...` alone stands for any
lines, and a line that ends in ` (glob)` may use `*`. Everything else is commentary.

The commands run in one shell, in an empty directory, with the tools on PATH and the source tree in $ROOT.
A command that exits with 77 skips the rest of the test.
KITOOLS_UPDATE=1 rewrites the output that differs.
"""

import difflib
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
MARK = "\x01end "


@dataclass
class Step:
    before: list = field(default_factory=list)
    command: list = field(default_factory=list)
    expected: list = field(default_factory=list)


def parse(text):
    steps = [Step()]
    for line in text.split("\n"):
        step = steps[-1]
        if step.command and not step.expected and (line.startswith("  > ") or line == "  >"):
            step.command.append(line[4:])
        elif step.command and (line.startswith("  ") or not line) and not line.startswith("  $ "):
            step.expected.append(line[2:])
        else:
            if step.command:
                steps.append(Step())
            if line.startswith("  $ "):
                steps[-1].command.append(line[4:])
            else:
                steps[-1].before.append(line)
    return steps


def without_final_blanks(lines):
    lines = [line.rstrip() for line in lines]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def matches(expected, actual):
    pattern = ""
    for line in without_final_blanks(expected):
        if line == "...":
            pattern += r"(?:.*\n)*?"
        elif line.endswith(" (glob)"):
            pattern += ".*".join(map(re.escape, line[:-7].split("*"))) + r"\n"
        else:
            pattern += re.escape(line) + r"\n"
    return re.fullmatch(pattern, "".join(line + "\n" for line in actual)) is not None


def execute(commands, directory):
    """The lines that each command prints, with its exit status if that is not 0."""
    script = "".join(f'{command}\nprintf "{MARK}%d\\n" $?\n' for command in commands)
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT", "CI"))}
    environment.update(ROOT=str(ROOT), LC_ALL="C.UTF-8", GIT_CONFIG_GLOBAL=os.devnull)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(script)
        file.flush()
        output = subprocess.run(
            ["bash", file.name],
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        ).stdout.decode(errors="backslashreplace")
    parts = re.split(MARK + r"(\d+)\n", output)
    if len(parts) != 2 * len(commands) + 1:
        sys.exit(f"the shell stopped early:\n{output}")
    return [
        without_final_blanks(text.split("\n")) + ([] if status == "0" else [f"[{status}]"])
        for text, status in zip(parts[::2], parts[1::2])
    ]


def render(steps):
    lines = []
    for step in steps:
        lines += step.before
        lines += [("  > " if index else "  $ ") + line for index, line in enumerate(step.command)]
        lines += ["  " + line for line in step.expected]
    return [line.rstrip() for line in lines]


def main(path):
    steps = parse(path.read_text(encoding="utf-8"))
    runnable = [step for step in steps if step.command]
    if not runnable:
        sys.exit(f"{path} has no commands")
    written = render(steps)
    with tempfile.TemporaryDirectory() as directory:
        outputs = execute(["\n".join(step.command) for step in runnable], directory)
    status = 0
    for step, output in zip(runnable, outputs):
        if output[-1:] == [f"[{SKIPPED}]"]:
            print("skipped:", *output[:-1])
            status = SKIPPED
            break
        if not matches(step.expected, output):
            step.expected = output + step.expected[len(without_final_blanks(step.expected)) :]
    actual = render(steps)
    if os.environ.get("KITOOLS_UPDATE") and actual != written:
        path.write_text("\n".join(actual), encoding="utf-8")
        return status
    print(*difflib.unified_diff(written, actual, str(path), "what ran", lineterm=""), sep="\n")
    return status if actual == written else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
