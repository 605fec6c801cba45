"""Loads the code of a record, and says in one line what it did wrong."""

from __future__ import annotations

import contextlib
import importlib.machinery
import importlib.util
import os
import random
import sys
import traceback
import types
from collections.abc import Iterator
from typing import Any

# The tops of the bundles that have been loaded, each with a final slash.
FOLDERS: list[str] = []


class CodeError(Exception):
    pass


@contextlib.contextmanager
def doing(what: str) -> Iterator[None]:
    try:
        yield
    except CodeError:
        raise
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_next and os.path.dirname(__file__) in trace.tb_frame.f_code.co_filename:
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace)
        detail = str(error).strip().partition("\n")[0]
        raise CodeError(f"{what} raised {type(error).__name__}{': ' if detail else ''}{detail}") from None


def share_folder(folder: str, role: str, comes_first: bool) -> None:
    """Lets the code import the files beside it, as a script or as a package would."""
    FOLDERS.append(folder)
    package = sys.modules[f"kiverify_{role}"] = types.ModuleType(f"kiverify_{role}")
    package.__path__ = [folder]
    names = {name.partition(".")[0] for name in os.listdir(folder)}
    # A file that is alone, and is called triton.py, must still be able to import Triton.
    if len(names) == 1 and not os.path.isdir(os.path.join(folder, *names)):
        return
    sys.path.insert(0 if comes_first else len(sys.path), folder)
    if not comes_first:
        return
    # The problem keeps its own helper of the same name, since it has imported that.
    for name, module in list(sys.modules.items()):
        path = file_of(module)
        if name.partition(".")[0] in names and any(path.startswith(other) for other in FOLDERS[:-1]):
            del sys.modules[name]


def file_of(module: object) -> str:
    """It asks the module nothing, since a lazy one would import more."""
    with contextlib.suppress(AttributeError):
        members = object.__getattribute__(module, "__dict__")
        if isinstance(path := members.get("__file__"), str):
            return path
        if (spec := members.get("__spec__")) and spec.origin is None:
            return next((os.path.join(one, "") for one in spec.submodule_search_locations or ()), "")
    return ""


def load_module(path: str, role: str, folder: str = "", seen: Any = None, comes_first: bool = True) -> Any:
    """Imports the file as a real module, since torch.compile and Triton read their functions' source.

    `folder` is the top of its bundle, and `seen` a module whose globals it starts with.
    """
    folder = os.path.join(folder or os.path.dirname(path), "")
    share_folder(folder, role, comes_first)
    *packages, stem = os.path.splitext(os.path.relpath(path, folder))[0].split(os.sep)
    if packages:
        sys.path.insert(0, os.path.dirname(path))
    name = ".".join([f"kiverify_{role}", *(part.replace(".", "_") for part in (*packages, stem))])
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if seen is not None:
        vars(module).update({key: value for key, value in vars(seen).items() if not key.startswith("__")})
    with doing(f"importing the {role}"):
        loader.exec_module(module)
    return module


def member(module: Any, symbol: str) -> Any:
    found = module
    for name in symbol.split("."):
        found = getattr(found, name, None)
    if not callable(found):
        role = module.__name__.partition(".")[0].partition("_")[2]
        raise CodeError(f"the {role} defines no {symbol}")
    return found


def set_seed(torch: Any, seed: int) -> None:
    torch.manual_seed(seed)
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
