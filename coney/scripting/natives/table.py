"""Every native: its name, signature, origin, status and function.

A function becomes a native by `@native("Name")`, in a module that `MODULES` lists. It takes the `Stage` and then as
many of the signature's arguments as it needs, already converted: int, float, bool, str or None, or a list for a table,
which is written back afterwards. A parameter annotated `HumanId`, `EntityId`, `ThingId` or `GangId` gets that id. If
there is no such thing the function is not called, unless the annotation allows None.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MODULES = (
    "flow", "callbacks", "world", "humans", "traits", "gangs", "things", "inventory",
    "hud", "counters", "cameras", "sound", "weather", "results", "own",
    "speech", "remarks", "loot", "wording", "menus", "particles", "flights", "doors", "glass", "cars",
    "brains", "goals", "orders", "spawners", "turf", "tactics", "dealers", "views", "debug", "debug_host",
    "config", "tuning", "story", "rumble", "scenes", "lights", "poses", "tags", "trains", "icons", "commands",
)  # fmt: skip


class Status(StrEnum):
    IMPLEMENTED = "implemented"  # it has its effect
    PARTIAL = "partial"  # it has some of its effect, or stores what nothing reads yet
    STUB = "stub"  # it returns a harmless value


@dataclass(frozen=True)
class Work:
    """How one form of a native is carried out."""

    name: str
    function: Callable[..., Any]
    status: Status
    form: int
    otherwise: object
    signature: str | None


@dataclass(frozen=True)
class Native:
    name: str
    category: str
    forms: tuple[str, ...]
    result: str  # "" for none
    work: tuple[Work, ...] = ()

    @property
    def origin(self) -> str:
        return "coney" if self.name.startswith("Coney.") else "original"

    @property
    def status(self) -> Status:
        if not self.work:
            return Status.STUB
        return Status.PARTIAL if any(work.status is Status.PARTIAL for work in self.work) else Status.IMPLEMENTED

    @property
    def summary(self) -> str:
        return " ".join((self.work[0].function.__doc__ or "").split("\n\n")[0].split()) if self.work else ""


def native(
    *names: str, partial: bool = False, form: int = 0, otherwise: object = None, signature: str | None = None
) -> Callable[[F], F]:
    """Make a function the native of that name. Its docstring's first paragraph goes on the reference page.

    `form` is 1 for the second of two forms. `otherwise` is the result for a bad handle, if not the harmless one.
    `signature`, such as "name:string -> number", is for Coney's own natives, whose names start with `Coney.`.
    """

    def mark(function: F) -> F:
        status = Status.PARTIAL if partial else Status.IMPLEMENTED
        work = [Work(name, function, status, form, otherwise, signature) for name in names]
        vars(function).setdefault("native_work", []).extend(work)
        return function

    return mark


@cache
def all_natives() -> MappingProxyType[str, Native]:
    natives = {}
    for line in files(__package__).joinpath("signatures.tsv").read_text("utf-8").splitlines()[1:]:
        name, category, forms, result = line.split("\t")
        natives[name] = Native(name, category, tuple(form.strip(" -") for form in forms.split("|")), result.strip("-"))
    for module_name in MODULES:
        module = importlib.import_module(f"{__package__}.{module_name}")
        for work in _work_in(module):
            if work.signature is not None:
                form, _, result = work.signature.partition("->")
                natives[work.name] = Native(work.name, "coney", (form.strip(),), result.strip())
            known = natives[work.name]
            if any(other.form == work.form for other in known.work):
                raise TypeError(f"the native {work.name} is written twice")
            natives[work.name] = replace(known, work=(*known.work, work))
    return MappingProxyType(natives)


def _work_in(module: object) -> list[Work]:
    """Marked functions are found among a module's names, and in its list `NATIVES` if it makes some from a table."""
    names = vars(module)
    own = [value for value in names.values() if getattr(value, "__module__", None) == names["__name__"]]
    return [work for value in (*own, *names.get("NATIVES", ())) for work in getattr(value, "native_work", ())]
