"""`--script-trace`: a line for every call into a script and to a native. The same run gives the same lines."""

from typing import TextIO

from coney.scripting.lua.values import Table, Value, number_text, type_name
from coney.sim.state import World

_ITEMS_SHOWN = 32
_TEXT_SHOWN = 200


class Trace:
    def __init__(self, file: TextIO, world: World) -> None:
        self._file = file
        self._world = world

    def call(self, kind: str, name: str, values: tuple[Value, ...] = ()) -> None:
        self._line(f"{kind} {ascii(name)[1:-1]}({', '.join(map(_show, values))})")

    def result(self, value: Value) -> None:
        self._line(f"  = {_show(value)}")

    def error(self, message: str) -> None:
        self._line(f"error {message!a}")

    def _line(self, text: str) -> None:
        self._file.write(f"{self._world.tick} {text}\n")


def _show(value: Value, inside: bool = False) -> str:
    if type(value) is float:
        return number_text(value)
    if type(value) is str:
        return ascii(value[:_TEXT_SHOWN])
    if isinstance(value, Table) and not inside:
        return "{" + ", ".join(_show(item, inside=True) for item in value.sequence()[:_ITEMS_SHOWN]) + "}"
    return type_name(value)
