"""Runs an OpenCL C kernel in place on PyTorch tensors or NumPy arrays, through DLPack.

    LD_LIBRARY_PATH=../build/lib python3 tensor.py cuda|cpu|numpy [KERNEL_FILE]

With no translator, give CUDA the file from `yoke build saxpy.cl --for cuda -o FILE`.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_char_p,
    c_float,
    c_int,
    c_size_t,
    c_void_p,
    py_object,
    pythonapi,
)
from importlib import import_module
from typing import Any

CUDA = 2  # DLPack's device type


class Handle(c_void_p):
    """A pointer that ctypes does not turn into an int."""


class Range(Structure):
    _fields_ = (("opaque", c_size_t * 11),)


class Arg(Structure):
    _fields_ = (("opaque", c_size_t * 3),)


class Error(Structure):
    _fields_ = (("status", c_int), ("call", c_char_p), ("message", c_char_p))


yoke = CDLL("libyoke.so.0")
yoke.yk_last_error.restype = POINTER(Error)
pythonapi.PyCapsule_GetPointer.restype = Handle


def call(name: str, *args: object, returns: Any = Handle) -> Any:
    function = yoke[f"yk_{name}"]
    function.restype = returns
    yoke.yk_clear_error()
    result = function(*args)
    error = yoke.yk_last_error().contents
    if error.status:
        raise RuntimeError(f"{error.call.decode()}: {error.message.decode()}")
    return result


@contextmanager
def queue_for(tensor: Any) -> Iterator[Handle]:
    """A queue on the tensor's device. All that is made meanwhile ends with it."""
    kind, index = tensor.__dlpack_device__()
    device = call("device_find", b"cuda:%d" % index if kind == CUDA else b"cpu", None)
    options = (c_size_t * 2)(16, device.value)  # their size, and the device
    scope = call("scope_open")
    try:
        queue = call("context_queue", call("context_create", options))
        yield queue
        # So the deleters run now, and not on another thread while Python exits.
        call("finish", queue)
    finally:
        call("scope_close", scope)


def borrow(queue: Handle, tensor: Any) -> Any:
    """The tensor as a buffer. Its library puts the queue behind its own work."""
    is_cuda = tensor.__dlpack_device__()[0] == CUDA
    stream = call("queue_native", queue).value if is_cuda else None
    try:
        capsule = py_object(tensor.__dlpack__(stream=stream, max_version=(1, 0)))
    except TypeError:  # a library from before DLPack 1.0
        capsule = py_object(tensor.__dlpack__(stream=stream))
    if pythonapi.PyCapsule_IsValid(capsule, b"dltensor_versioned"):
        function, name, used = "", b"dltensor_versioned", b"used_dltensor_versioned"
    else:
        function, name, used = "_legacy", b"dltensor", b"used_dltensor"
    managed = pythonapi.PyCapsule_GetPointer(capsule, name)
    buffer = call(f"dlpack_import{function}", call("queue_context", queue), managed)
    pythonapi.PyCapsule_SetName(capsule, used)  # the deleter is Yoke's to call now
    return buffer


def value_arg(type_name: bytes, value: Any) -> Any:
    """The argument points to the value, which must last until the launch."""
    kind = call("type_find", type_name, returns=c_int)
    return call("arg_value", kind, byref(value), returns=Arg)


def saxpy(queue: Handle, path: str, a: float, x: Any, y: Any) -> None:
    """Queues y += a * x."""
    if x.shape != y.shape:
        raise ValueError("x and y differ in shape")
    program = call(
        "program_load", call("queue_context", queue), os.fsencode(path), None
    )
    kernel = call("kernel_create", program, b"saxpy")
    buffers = borrow(queue, x), borrow(queue, y)
    count = c_size_t(call("buffer_count", buffers[1], returns=c_size_t))
    factor = c_float(a)
    args = [value_arg(b"ulong", count), value_arg(b"float", factor)]
    args += [call("arg_buffer", buffer, returns=Arg) for buffer in buffers]
    items = call("range_make", 1, count, c_size_t(1), c_size_t(1), returns=Range)
    call("launch", queue, kernel, items, (Arg * 4)(*args), c_size_t(4), None)


def main() -> int:
    parser = argparse.ArgumentParser(description="y += 2x on a tensor, in place")
    parser.add_argument("place", choices=["cuda", "cpu", "numpy"])
    parser.add_argument("kernel_file", nargs="?", default="saxpy.cl")
    given = parser.parse_args()

    library = import_module("numpy" if given.place == "numpy" else "torch")
    where = {} if given.place == "numpy" else {"device": given.place}
    x = library.arange(1 << 20, dtype=library.float32, **where).reshape(1024, 1024)
    y = x + 1
    with queue_for(y) as queue:
        saxpy(queue, given.kernel_file, 2, x, y)
        # The library's stream goes behind the kernel. For None, the host waits.
        stream = (
            library.cuda.current_stream().cuda_stream if given.place == "cuda" else None
        )
        call("dlpack_release", queue, c_void_p(stream))
        right = int((y == 3 * x + 1).sum())
    print(f"{right} of {1 << 20} elements are right")
    return 0 if right == 1 << 20 else 1


if __name__ == "__main__":
    sys.exit(main())
