"""As much of a CUDA build of PyTorch as the worker uses, on top of the stand-in driver."""

import contextlib
import ctypes
import math
import os
import sys
from types import SimpleNamespace

__version__ = "2.9.0+standin"
version = SimpleNamespace(cuda="12.8")

_driver = ctypes.CDLL("libcuda.so.1")
_driver.standinWork.argtypes = (ctypes.c_void_p, ctypes.c_double)
_driver.cuMemsetD32Async.argtypes = (ctypes.c_uint64, ctypes.c_uint, ctypes.c_size_t, ctypes.c_void_p)
_driver.standinSideStream.restype = ctypes.c_void_p
_stream = ctypes.c_void_p()
_seed = 0
_counters = {"stats": {"unique_graphs": 0}}
sys.modules["torch._dynamo.utils"] = SimpleNamespace(counters=_counters)


def _log(line):
    if "STANDIN_LOG" in os.environ:
        with open(os.environ["STANDIN_LOG"], "a") as log:
            print(line, file=log)


def _set_device(device):
    context = ctypes.c_void_p()
    assert _driver.cuInit(0) == 0
    assert _driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), device) == 0
    assert _driver.cuCtxSetCurrent(context) == 0
    # Not the default stream, nor in step with it: events on any stream but this one would miss the work.
    assert _driver.cuStreamCreate(ctypes.byref(_stream), 1) == 0


class _Event:
    def __init__(self, enable_timing):
        self.handle = ctypes.c_void_p()
        assert _driver.cuEventCreate(ctypes.byref(self.handle), 0 if enable_timing else 2) == 0

    def record(self, stream):
        assert _driver.cuEventRecord(self.handle, ctypes.c_void_p(stream.cuda_stream)) == 0

    def elapsed_time(self, stop):
        milliseconds = ctypes.c_float()
        assert _driver.cuEventElapsedTime(ctypes.byref(milliseconds), self.handle, stop.handle) == 0
        return milliseconds.value


cuda = SimpleNamespace(
    Event=_Event,
    is_available=lambda: True,
    set_device=_set_device,
    synchronize=_driver.cuCtxSynchronize,
    current_stream=lambda: SimpleNamespace(cuda_stream=_stream.value),
    empty_cache=lambda: _log("empty-cache"),
)
no_grad = contextlib.nullcontext
backends = SimpleNamespace(
    cuda=SimpleNamespace(
        matmul=SimpleNamespace(allow_tf32=os.environ.get("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE") == "1")
    ),
    cudnn=SimpleNamespace(allow_tf32=True),
)


def manual_seed(seed):
    global _seed
    _seed = seed
    _log(f"seed {seed}")


class Module:
    device = "cpu"

    def to(self, device):
        self.device = device
        for part in vars(self).values():
            if isinstance(part, Module):
                part.to(device)
        return self

    def __call__(self, *inputs):
        assert all(item.device == self.device for item in inputs)
        return self.forward(*inputs)


class Tensor(Module):
    def __init__(self, *shape, dtype="float32"):
        self.shape = shape
        self.dtype = f"torch.{dtype}"
        self.seed = _seed

    def fill_(self, value):
        address, words = ctypes.c_uint64(), math.prod(self.shape)
        assert _driver.cuMemAlloc_v2(ctypes.byref(address), ctypes.c_size_t(4 * words)) == 0
        assert _driver.cuMemsetD32Async(address, value, words, _stream) == 0
        assert _driver.cuMemFree_v2(address) == 0


class _Recurrent(Module):
    def __init__(self, inputs, hidden, layers, **_options):
        self.nanoseconds = hidden * layers * 1e3

    def forward(self, x):
        work(self.nanoseconds)
        return x, None


def equal(left, right):
    return left.seed == right.seed


def mm(left, right):
    work(2 * math.prod(left.shape) * right.shape[1] / 5e4)


rand = empty = Tensor
nn = SimpleNamespace(Module=Module, LSTM=_Recurrent, GRU=_Recurrent)


def compile(model, backend, mode):
    _log(f"compile {backend} {mode}")
    add_graph()
    return model


# The rest is for the tests' modules.


def add_graph():
    _counters["stats"]["unique_graphs"] += 1


def work(nanoseconds, side_stream=False):
    _driver.standinWork(_driver.standinSideStream() if side_stream else _stream, nanoseconds)
