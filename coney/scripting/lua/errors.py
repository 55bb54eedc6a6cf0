"""The ways in which a script fails."""

from coney.errors import ConeyError
from coney.scripting.lua.newer_lua import advice_on_failure
from coney.scripting.lua.values import to_unicode


class LuaError(ConeyError):
    """An error in a script. `message` is the text that the script's own handler gets, or None if there is none."""

    def __init__(self, message: str | None) -> None:
        super().__init__(message)
        self.message = message
        self.place = ""  # `file:line`, where the chunk has that information
        self.reported = False  # `_ERRORMESSAGE` has had it

    def __str__(self) -> str:
        text = "error" if self.message is None else to_unicode(self.message)
        placed = f"{self.place}: {text}" if self.place else text
        return f"{placed}\n{advice}" if (advice := advice_on_failure(text)) else placed


class LuaSyntaxError(LuaError):
    """Source that does not compile. `message` is the reference's text; people are shown `summary`."""

    def __init__(self, message: str, summary: str) -> None:
        super().__init__(message)
        self.summary = summary

    def __str__(self) -> str:
        return self.summary


class ChunkError(LuaError):
    """A compiled chunk that is damaged, or made for another Lua."""


class BudgetError(LuaError):
    """An entry used up its steps or memory. A script cannot catch this: it ends the whole entry."""
