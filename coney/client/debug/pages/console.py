"""The page Lua console."""

from collections.abc import Sequence
from dataclasses import dataclass

from coney.client.debug.controls import Controls
from coney.client.debug.pages.common import link, picker
from coney.client.ui.items import Action, Heading, Info, Item, Text, Toggle
from coney.scripting import console
from coney.scripting.natives.debug import trace_calls
from coney.scripting.stage import Stage

_STATEMENTS_KEPT = 100
_LINES_SHOWN = 250


@dataclass
class Statement(Text):
    """Runs when it is entered. The overlay's up and down keys recall `history`."""

    history: Sequence[str] = ()


def lines(texts: Sequence[str]) -> list[Item]:
    return [Info(text, help=text) for text in texts]


def items(controls: Controls) -> list[Item]:
    server, history = controls.server, controls.statements

    def run(text: str) -> None:
        if text.strip():
            history[:] = [*(each for each in history if each != text), text][-_STATEMENTS_KEPT:]
            controls.answers.appendleft((text, server.do(console.execute, text)))

    def reload() -> None:
        controls.app.store.forget()
        controls.start_level(controls.app.game.session.level_name, "", 0)

    def globals_() -> list[Item]:
        return [Info(name, value, help=value) for name, value in controls.server.do(console.list_globals)]

    def schedule() -> list[Item]:
        return [Info(name, f"in {ms} ms") for name, ms in controls.server.read(console.list_schedule)[:_LINES_SHOWN]]

    answers = [item for text, answer in controls.answers for item in (Heading(text), *lines(answer))]
    return [
        Statement("Run", str, run, console.LONGEST_STATEMENT, history=history, help="Statements, or an expression."),
        picker("History", lambda: {text: text for text in reversed(history)}, run, "Run one again."),
        link("Globals", globals_),
        link("Schedule", schedule, "The calls that are waiting.", live=True),
        link("Call trace", lambda: _trace_items(controls), "The latest calls, newest first.", live=True),
        Action("Reload", reload, help="Read the scripts and mods again, and restart the level."),
        *answers[:_LINES_SHOWN],
    ]


def _trace(stage: Stage) -> tuple[bool, list[str]]:
    return stage.trace is not None, list(reversed(stage.part(console.CallLog).lines))


def _trace_items(controls: Controls) -> list[Item]:
    tracing, calls = controls.server.read(_trace)
    return [Toggle("Trace calls", lambda: tracing, lambda on: controls.server.do(trace_calls, on)), *lines(calls)]
