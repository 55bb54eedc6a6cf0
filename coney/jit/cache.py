"""Stores compiled entries under a hash of their module and all that it imports.

numba's own cache looks at one file's date, so it goes stale when a callee or a constant in another file changes.
"""

import functools
import hashlib
import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numba
from llvmlite import binding
from numba.core import caching
from numba.core.runtime import rtsys

from coney.fingerprint import cache_entry, source_fingerprint

_READS_ENVIRONMENT = re.compile(r'(?<!\n)@"?(_ZN08NumbaEnv[^"\s,)]*)')  # a definition begins its line


@functools.cache
def _toolchain() -> str:
    cpu = numba.config.CPU_NAME or binding.get_host_cpu_name() + binding.get_host_cpu_features().flatten()
    settings = (sys.implementation.cache_tag, numba.__version__, cpu, bool(numba.config.BOUNDSCHECK))
    return hashlib.sha256(repr(settings).encode()).hexdigest()[:8]


@functools.cache
def group_folder(module: str, source: Path) -> Path:
    return cache_entry(f"kernels/{module}", f"{source_fingerprint(source)}-{_toolchain()}")


def completion_mark(module: str, source: Path) -> Path:
    """It exists once all of the module's entries are stored."""
    return group_folder(module, source) / "complete"


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._py_file = inspect.getfile(function)
        self._folder = group_folder(function.__module__, Path(self._py_file))

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"

    @classmethod
    def from_function(cls, function: Callable[..., Any], _file: str) -> "_Locator":
        return cls(function)


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes: ClassVar = [_Locator]

    def reduce(self, result: Any) -> Any:
        """Leave out the Python environments that no code reads: there is one for each kernel that an entry calls."""
        *payload, environments = super().reduce(result)
        read = set(_READS_ENVIRONMENT.findall(result.library.get_llvm_str()))
        return (*payload, tuple(each for each in environments if each.env_name in read))

    def rebuild(self, target_context: Any, payload: Any) -> Any:
        """Load the machine code, and leave the bitcode beside it unparsed: only a caller's compilation reads that."""
        (name, kind, (machine_code, bitcode)), described, *rest = payload
        if b"NRT_" in machine_code:
            rtsys.initialize(target_context)
        wrappers = described.llvm_cpython_wrapper_name, described.llvm_cfunc_wrapper_name
        target_context.codegen()._engine._defined_symbols.update((described.llvm_func_name, *wrappers))
        nothing = binding.parse_assembly("").as_bitcode()
        result = super().rebuild(target_context, ((name, kind, (machine_code, nothing)), described, *rest))
        result.library._get_module_for_linking = functools.cache(lambda: binding.parse_bitcode(bitcode))
        return result


class SourceKeyedCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        # numba would first import all that it needs for compiling.
        return self._load_overload(signature, target_context)
