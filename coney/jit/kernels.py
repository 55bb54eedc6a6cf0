"""The two decorators for compiled code: `entry` for what Python calls, and `kernel` for what only kernels call.

Each function is compiled once, for its annotations, and cannot allocate.
`NUMBA_DISABLE_JIT=1` leaves both as plain Python, for debugging.
"""

import contextlib
import functools
import inspect
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, overload

import numba
import numpy as np
from numba import types
from numba.core import codegen, compiler, compiler_lock, registry

from coney.jit.cache import SourceKeyedCache, completion_mark
from coney.jit.records import READ_ONLY, Record, Rows, dtype_of
from coney.jit.unboxing import use_quick_unboxing
from coney.saving import exclusively

Function = TypeVar("Function", bound=Callable[..., Any])

_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
# Division by zero follows numpy, since nothing in a kernel could handle the exception.
_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


@functools.cache
def _numba_type(annotation: Any) -> Any:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    if origin is Annotated:
        inner = _numba_type(annotation.__origin__)
        return inner.copy(readonly=True) if READ_ONLY in annotation.__metadata__ else inner
    if origin is np.ndarray:
        shape, dtype = (typing.get_args(argument) for argument in arguments)
        return types.Array(numba.from_dtype(np.dtype(dtype[0])), len(shape), "C")
    if origin is Rows:
        return types.Array(numba.from_dtype(dtype_of(arguments[0])), 1, "C")
    if origin is tuple:
        return types.Tuple([_numba_type(argument) for argument in arguments])
    if issubclass(annotation, Record):
        return numba.from_dtype(dtype_of(annotation))
    if issubclass(annotation, tuple):
        members = typing.get_type_hints(annotation, include_extras=True).values()
        return types.BaseTuple.from_types([_numba_type(member) for member in members], annotation)
    return numba.from_dtype(np.dtype(annotation))


class _Annotated(registry.CPUDispatcher):  # type: ignore[misc]
    """Compiles when first needed, for the annotated types alone. numba would compile again for each literal."""

    def load(self) -> None:
        if self._can_compile:
            hints = typing.get_type_hints(self.py_func, include_extras=True)
            result = _numba_type(hints.pop("return"))
            self.compile(result(*(_numba_type(hint) for hint in hints.values())))
            self.disable_compile()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        self.load()
        return super().get_call_template(args, kws)


class Entry(_Annotated):
    def load(self) -> None:
        # The loading thread may call an entry while the main one is preparing it.
        with compiler_lock.global_compiler_lock:
            if not self._can_compile:
                return
            self._cache = SourceKeyedCache(self.py_func)
            use_quick_unboxing()
            # A second process waits for the first one's result instead of making its own.
            mark = completion_mark(self.__module__, Path(inspect.getfile(self.py_func)))
            with contextlib.nullcontext() if mark.exists() else exclusively(mark.with_name(f"{self.__name__}.lock")):
                super().load()

    def typeof_pyval(self, value: Any) -> Any:
        # Compiling registers types, which must not happen on one thread while another is typing arguments.
        with compiler_lock.global_compiler_lock:
            return super().typeof_pyval(value)

    def _compile_for_args(self, *_args: Any) -> Any:
        self.load()
        return self


class _Inner(_Annotated):
    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])


class _Kernel:
    """Stands in for a dispatcher, which is slow to make and which a start from the cache never needs."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @functools.cached_property
    def _numba_type_(self) -> Any:
        options = _OPTIONS | {"no_cpython_wrapper": True}
        # numba's type holds it only weakly.
        self._dispatcher = _Inner(self._function, targetoptions=options, pipeline_class=_LinkOnlyCompiler)
        return self._dispatcher._numba_type_

    def __call__(self, *_args: Any) -> None:
        raise TypeError(f"{self._function.__name__} is a kernel, which only compiled code can call; make it an entry")


class _LinkOnlyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that only runs linked into an entry. Optimising and assembling it alone would repeat at every depth."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _LinkOnlyCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing_context: Any, target_context: Any, _library: Any, *rest: Any) -> None:
        super().__init__(typing_context, target_context, _LinkOnlyLibrary(target_context.codegen(), "kernel"), *rest)
        self.state.flags.no_compile = True

    def compile_extra(self, function: Any) -> Any:
        # The entry point serves only as the key by which callers find the code.
        return super().compile_extra(function)._replace(entry_point=lambda: None)


def kernel(function: Function) -> Function:
    """A function for other kernels to call."""
    return function if numba.config.DISABLE_JIT else cast(Function, _Kernel(function))


@overload
def entry(function: Function, /) -> Function: ...
@overload
def entry(*, nogil: bool) -> Callable[[Function], Function]: ...
def entry(function: Any = None, /, *, nogil: bool = False) -> Any:
    """A cached function for Python to call. `nogil` suits long decodes only: each return waits for the GIL."""

    def compiled(function: Any) -> Any:
        return function if numba.config.DISABLE_JIT else Entry(function, targetoptions=_OPTIONS | {"nogil": nogil})

    return compiled if function is None else compiled(function)
