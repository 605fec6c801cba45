"""Loads the code of a record, and says in one line what it did wrong."""

from __future__ import annotations

import contextlib
import importlib.machinery
import importlib.util
import os
import random
import sys
import traceback
from collections.abc import Iterator
from typing import Any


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


def load_module(path: str, name: str) -> Any:
    """Imports the file as a real module, since torch.compile and Triton read their functions' source."""
    loader = importlib.machinery.SourceFileLoader(f"kiverify_{name}", path)
    spec = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with doing(f"importing the {name}"):
        loader.exec_module(module)
    return module


def member(module: Any, symbol: str) -> Any:
    found = module
    for name in symbol.split("."):
        found = getattr(found, name, None)
    if not callable(found):
        raise CodeError(f"the {module.__name__.partition('_')[2]} defines no {symbol}")
    return found


def set_seed(torch: Any, seed: int) -> None:
    torch.manual_seed(seed)
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
