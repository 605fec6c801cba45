"""Builds a bundle of C++ and CUDA files as a PyTorch extension, once kiverify has checked it."""

from __future__ import annotations

import importlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from .loading import FOLDERS, CodeError, doing

NAME = "kiverify_extension"
SOURCE_ENDINGS = (".c", ".cc", ".cpp", ".cxx", ".cu")
# With no card to ask, the newest chips come first, since older ones lack their instructions.
LIKELY_CHIPS = (100, 90)


def target_flags(chip: int, flags: list[str]) -> list[str]:
    if any(flag.startswith(("-arch", "-gencode")) for flag in flags):
        return []
    name = f"{chip}{'a' if chip >= 90 else ''}"
    return [f"-gencode=arch=compute_{name},code=sm_{name}"]


def compile_only(
    builder: Any, nvcc: str, sources: list[str], includes: list[str], options: dict[str, list[str]]
) -> None:
    """A PyTorch for the CPU lacks CUDA's libraries, but has the headers that a compiler needs."""
    known = subprocess.run(
        [nvcc, "--list-gpu-code"], capture_output=True, text=True, check=False
    ).stdout.split()
    chip = next((one for one in LIKELY_CHIPS if f"sm_{one}" in known), 80)
    folders = [*includes, *builder.include_paths(), sysconfig.get_path("include")]
    common = ["-std=c++20", "-w", f"-DTORCH_EXTENSION_NAME={NAME}", "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"]
    common += [f"-I{folder}" for folder in folders]
    for source in sources:
        if source.endswith(".cu"):
            flags = options.get("cuda_cflags", [])
            flags = [*builder.COMMON_NVCC_FLAGS, *flags, *target_flags(chip, flags)]
        else:
            flags = [f"-Xcompiler={flag}" for flag in options.get("cflags", [])]
        flags = [flag for flag in flags if "-std=" not in flag]
        command = [nvcc, *common, *flags, "-c", source, "-o", os.path.join(tempfile.gettempdir(), "part.o")]
        if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
            raise CodeError(f"the extension does not build: nvcc could not compile {source}")


def load_extension(torch: Any, request: dict[str, Any], on_gpu: bool) -> Any:
    folder = Path(request["folder"])
    FOLDERS.append(request["folder"])
    options = json.loads((folder / "kiverify-build.json").read_bytes())
    sources = sorted(str(path) for path in folder.rglob("*") if path.suffix in SOURCE_ENDINGS)
    has_cuda = any(source.endswith(".cu") for source in sources)
    cutlass = os.environ.get("CUTLASS_DIR", "/usr/local/cutlass")
    includes = [str(folder), f"{cutlass}/include", f"{cutlass}/tools/util/include"]
    nvcc = shutil.which(request["nvcc"])
    if has_cuda and nvcc is None:
        raise CodeError(f"the extension has CUDA files, and there is no {request['nvcc']}; pass --nvcc")
    if nvcc is not None:
        os.environ["CUDA_HOME"] = str(Path(nvcc).resolve().parents[1])
    # The environment need not be active for PyTorch to find its ninja.
    os.environ["PATH"] = os.pathsep.join(
        [os.environ.get("PATH", os.defpath), os.path.dirname(sys.executable)]
    )
    with doing("building the extension"):
        builder = importlib.import_module("torch.utils.cpp_extension")
        if nvcc is not None and has_cuda and not on_gpu:
            compile_only(builder, nvcc, sources, includes, options)
            raise CodeError("the extension compiles, but its CUDA code needs a real device")
        flags = options.get("cuda_cflags", [])
        if has_cuda:
            major, minor = torch.cuda.get_device_capability()
            flags = [*flags, *target_flags(10 * major + minor, flags)]
        return builder.load(
            NAME,
            sources,
            extra_cflags=options.get("cflags", []),
            extra_cuda_cflags=flags,
            extra_ldflags=[
                flag for flag in options.get("ld_flags", []) if on_gpu or not flag.startswith("-l")
            ],
            extra_include_paths=includes,
            with_cuda=on_gpu and nvcc is not None,
        )
