"""As much of a CUDA build of PyTorch as the worker uses, on top of the stand-in driver."""

import array
import contextlib
import ctypes
import math
import mmap
import os
import random
import sys
from types import SimpleNamespace

__version__ = "2.9.0+standin"
version = SimpleNamespace(cuda="12.8")

_driver = ctypes.CDLL("libcuda.so.1")
_driver.standinWork.argtypes = (ctypes.c_void_p, ctypes.c_double)
_driver.cuMemsetD32Async.argtypes = (ctypes.c_uint64, ctypes.c_uint, ctypes.c_size_t, ctypes.c_void_p)
_driver.standinScale.argtypes = (ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_float)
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
set_grad_enabled = bool
strided, uint8, float32, bool = "torch.strided", "torch.uint8", "torch.float32", "torch.bool"
bfloat16 = "torch.bfloat16"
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
        if device == bfloat16:
            return self
        self.device = device
        for part in vars(self).values():
            if isinstance(part, Module):
                part.to(device)
        return self

    def parameters(self):
        return []

    def __call__(self, *inputs):
        assert all(item.device == self.device for item in inputs)
        return self.forward(*inputs)


class _Storage:
    """Host memory that costs nothing until it is touched. The stand-in driver reads it as the device's."""

    def __init__(self, size):
        self.size, self.memory = size, mmap.mmap(-1, max(size, 1))

    def nbytes(self):
        return self.size

    def copy_(self, other):
        self.memory[:] = other.memory

    def fill_(self, byte):
        self.memory[: self.size] = bytes([byte]) * self.size


class Tensor(Module):
    layout = strided
    is_meta = False

    def __init__(self, *shape, dtype="float32"):
        self.shape = shape
        self.dtype = f"torch.{dtype.removeprefix('torch.')}"
        self.storage = _Storage(self.numel() * self.element_size())

    def __mul__(self, factor):
        product = Tensor(*self.shape, dtype=self.dtype).to(self.device)
        _driver.standinScale(product.data_ptr(), self.data_ptr(), self.storage.size // 4, factor)
        return product

    def is_floating_point(self):
        return True

    def tolist(self):
        return array.array("f", self.storage.memory[:]).tolist()

    @property
    def is_cpu(self):
        return self.device == "cpu"

    def is_complex(self):
        return False

    def contiguous(self):
        return self

    resolve_neg = contiguous

    def numel(self):
        return math.prod(self.shape)

    def element_size(self):
        return int(self.dtype[len(self.dtype.rstrip("0123456789")) :]) // 8

    def stride(self):
        return tuple(math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape)))

    def storage_offset(self):
        return 0

    def untyped_storage(self):
        return self.storage

    def data_ptr(self):
        return ctypes.addressof(ctypes.c_char.from_buffer(self.storage.memory))

    def view(self, dtype):
        self.dtype = dtype
        return self

    def as_strided(self, shape, _strides):
        self.shape = tuple(shape)
        return self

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


def mm(left, right):
    work(2 * math.prod(left.shape) * right.shape[1] / 5e4)


def empty(*shape, dtype=float32, device="cpu"):
    return Tensor(*shape, dtype=dtype).to(device)


def full(shape, _value, **options):
    return empty(*shape, **options)


def device(_name):
    return contextlib.nullcontext()


def rand(*shape):
    """Only the first values are drawn, so that a large tensor stays cheap."""
    tensor, engine = Tensor(*shape), random.Random(_seed)
    values = array.array("f", [engine.random() for _ in range(min(tensor.numel(), 1024))]).tobytes()
    tensor.storage.memory[: len(values)] = values
    return tensor


# No mode sees a call, so a wide draw is a usual one.
randn = rand_like = randn_like = rand
overrides = SimpleNamespace(TorchFunctionMode=contextlib.nullcontext)
autograd = SimpleNamespace(
    profiler_legacy=SimpleNamespace(
        profile=lambda: contextlib.nullcontext(SimpleNamespace(function_events=[]))
    )
)
nn = SimpleNamespace(Module=Module, Parameter=Tensor, LSTM=_Recurrent, GRU=_Recurrent)


def compile(model, backend, mode):
    _log(f"compile {backend} {mode}")
    add_graph()
    return model


# The rest is for the tests' modules.


def add_graph():
    _counters["stats"]["unique_graphs"] += 1


def work(nanoseconds, side_stream=False):
    _driver.standinWork(_driver.standinSideStream() if side_stream else _stream, nanoseconds)
