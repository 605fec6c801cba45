"""Finds what the code has loaded: its own files, installed packages, and files that are neither."""

from __future__ import annotations

import ast
import contextlib
import functools
import importlib.metadata
import os
import re
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .loading import FOLDERS, file_of

C_ENDINGS = (".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp", ".cuh", ".inl")
INCLUDE = re.compile(rb'#\s*include\s*["<]([^">\n]+)[">]')


@functools.cache
def packages_in(site: Path) -> dict[str, importlib.metadata.Distribution]:
    """The packages that are installed in a folder, by the names of their top modules."""
    found = {}
    for package in importlib.metadata.distributions(path=[str(site)]):
        listed = package.read_text("RECORD") or package.read_text("top_level.txt") or package.name
        for line in listed.splitlines():
            found[re.split("[/.,]", line, maxsplit=1)[0]] = package
    return found


def package_of(path: Path) -> importlib.metadata.Distribution | None:
    for site in map(Path, sys.path):
        if site.is_absolute() and site in path.parents and os.path.join(site, "") not in FOLDERS:
            top = path.relative_to(site).parts[0].partition(".")[0]
            if top in packages_in(site):
                return packages_in(site)[top]
    return None


def is_standard(path: Path) -> bool:
    tops = [
        Path(sysconfig.get_path(name, vars={"platbase": sys.base_prefix}))
        for name in ("stdlib", "platstdlib")
    ]
    return any(top in path.parents for top in tops) and not {"site-packages", "dist-packages"} & set(
        path.parts
    )


def imports_of(path: Path) -> Iterator[tuple[int, str]]:
    """The level and the dotted name of all that a file's import statements may mean."""
    with contextlib.suppress(SyntaxError, ValueError, OSError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((0, one.name) for one in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((node.level, f"{node.module or ''}.{one.name}".lstrip(".")) for one in node.names)


def named_by(path: Path, top: Path) -> Iterator[Path]:
    """The files that one may import for another workload, and the headers that only a compiler opens."""
    if path.suffix in C_ENDINGS:
        for name in INCLUDE.findall(path.read_bytes()):
            yield from (
                folder / os.fsdecode(name) for folder in (path.parent, top) if not name.startswith(b"/")
            )
    elif path.suffix == ".py":
        for level, name in imports_of(path):
            place = path.parents[level - 1] if 0 < level <= len(path.parents) else top
            for part in name.split("."):
                yield from (place / f"{part}.py", place / part / "__init__.py")
                place /= part


class Imports:
    def __init__(self, lists_files: bool) -> None:
        self.before = set(sys.modules)
        self.opened: set[str] | None = set() if lists_files else None
        if lists_files:
            sys.addaudithook(self.note)

    def note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if (
            self.opened is None
            or event not in ("open", "ctypes.dlopen")
            or not isinstance(arguments[0], (str, Path))
        ):
            return
        if event != "open" or not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self.opened.add(os.path.abspath(arguments[0]))

    def describe(self) -> dict[str, Any]:
        opened, self.opened = self.opened, None
        # The code's caches, and the copies of the other bundles, are in the worker's own folder.
        workplace, tops = Path(tempfile.gettempdir()).parent, [Path(folder) for folder in FOLDERS]
        own, strays, packages = set(), set(), {}
        for name, module in list(sys.modules.items()):
            path, first = Path(file_of(module)), name.partition(".")[0]
            if (
                name in self.before
                or first in ("torch", __package__)
                or not path.is_file()
                or is_standard(path)
            ):
                continue
            if package := package_of(path):
                packages[first] = package
            elif any(top in path.parents for top in tops):
                own.add(path)
            elif workplace not in path.parents:
                strays.add(str(path))
        # What PyTorch imports for itself would only keep equal environments apart.
        wanted = {name.partition(".")[0] for path in own for level, name in imports_of(path) if level == 0}
        for name in wanted & self.before - {"torch"}:
            if (path := Path(file_of(sys.modules.get(name)))).is_file() and (package := package_of(path)):
                packages[name] = package
        libraries = {
            re.sub("^(?![a-z])", "x_", re.sub("[^a-z0-9]+", "_", package.name.lower())): package.version
            for name, package in packages.items()
            if name in wanted or name == "triton"
        }
        files = [] if opened is None else self.bundle(own | set(map(Path, opened)), tops[-1], workplace)
        return {"files": files, "libraries": libraries, "strays": sorted(strays)}

    @staticmethod
    def bundle(loaded: set[Path], top: Path, workplace: Path) -> list[str]:
        """An environment, or the temporary folder, may lie inside the code's folder."""
        top = Path(os.path.normpath(top))
        environment = Path(sys.prefix)
        pending = [
            path
            for path in (Path(os.path.normpath(one)) for one in loaded)
            if top in path.parents
            and workplace not in path.parents
            and not (top in environment.parents and environment in path.parents)
            and "__pycache__" not in path.parts
            and not (is_standard(path) or package_of(path))
        ]
        found = set()
        while pending:
            if (path := Path(os.path.normpath(pending.pop()))) not in found and os.path.isfile(path):
                found.add(path)
                pending += named_by(path, top)
        return sorted(os.path.relpath(path, top) for path in found)
