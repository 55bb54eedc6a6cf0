"""Hands a record to a kernel in constant time.

numba asks a record for its buffer together with the buffer's format, which numpy spells out afresh on every call:
tens of microseconds for the world. The dispatcher has checked the type by then, so the address alone will do.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import boxing, cgutils, pythonapi  # noqa: F401 (boxing registers the unboxer that is replaced)

_PLAIN_BYTES = 0  # PyBUF_SIMPLE


def _unbox_record(record_type: Any, record: Any, unboxing: Any) -> Any:
    builder, buffer = unboxing.builder, unboxing.pyapi.alloca_buffer()
    flags = ir.IntType(32)(_PLAIN_BYTES)
    signature = ir.FunctionType(flags.type, [record.type, buffer.type, flags.type])
    status = builder.call(
        cgutils.get_or_insert_function(builder.module, signature, "PyObject_GetBuffer"), [record, buffer, flags]
    )
    # The address is a Py_buffer's first member.
    address = builder.load(builder.bitcast(buffer, unboxing.context.get_value_type(record_type).as_pointer()))
    failed = cgutils.is_not_null(builder, status)
    return pythonapi.NativeValue(address, cleanup=lambda: unboxing.pyapi.release_buffer(buffer), is_error=failed)


def use_quick_unboxing() -> None:
    pythonapi._unboxers.functions[types.Record] = _unbox_record
