"""For kernels that call a C library, or that it calls on a thread of its own without Python's lock."""

import ctypes
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from coney.jit.kernels import Entry, Function
from coney.jit.records import Vector


def callback(function: Function) -> Function:
    """An entry that C can call too. There a record is a pointer to it, and an `int` is 64 bits."""
    if numba.config.DISABLE_JIT:
        return function
    return cast(Function, Entry(function, targetoptions={"nopython": True, "error_model": "numpy", "_nrt": False}))


def address_of(function: Any) -> int | None:
    """Where C finds a callback, or None when nothing is compiled."""
    if numba.config.DISABLE_JIT:
        return None
    function.load()
    (compiled,) = function.overloads.values()
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_cfunc_wrapper_name))


def shorts_at(address: int, count: int) -> Vector[np.int16]:
    """Memory that someone else keeps alive, as an array. In a kernel it can only be indexed."""
    return cast(Vector[np.int16], np.ctypeslib.as_array((ctypes.c_int16 * int(count)).from_address(int(address))))


def _pointer_to_shorts(_typing_context: Any, address: Any) -> Any:
    pointer = types.CPointer(types.int16)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return pointer(types.int64), generate


_as_pointer = intrinsic(_pointer_to_shorts)
overload(shorts_at, jit_options={"_nrt": False})(lambda address, count: lambda address, count: _as_pointer(address))


def call_c(address: int, arguments: tuple[Any, ...]) -> None:
    """Call a function that returns nothing. Each argument goes as its own type, so an `int` is 64 bits."""
    numbers = [np.asarray(argument) for argument in arguments]
    kinds = [np.ctypeslib.as_ctypes_type(number.dtype) for number in numbers]
    ctypes.CFUNCTYPE(None, *kinds)(int(address))(*(number.item() for number in numbers))


def _calling(_typing_context: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        passed = cgutils.unpack_tuple(builder, values[1])
        function = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
        builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)
        return context.get_dummy_value()

    return types.none(types.int64, arguments), generate


_call = intrinsic(_calling)
overload(call_c, jit_options={"_nrt": False})(
    lambda address, arguments: lambda address, arguments: _call(address, arguments)
)
