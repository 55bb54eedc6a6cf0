"""`coney-tools natives`: every native with its origin and status, as a list, as JSON or as the reference page."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from coney.scripting.natives.table import Native, Status, all_natives

_INTRODUCTION = """\
# Natives

Every function that the engine gives to scripts. [Modding](modding.md) explains how to use them and how arguments are
converted. `coney-tools natives --markdown` writes this page. The original's signatures come from the research at
github.com/Ryubara/coney (docs/research/).

An *implemented* native has its effect. A *partial* one has some of it, or stores what nothing reads yet. A *stub* does
nothing and returns a harmless value; `--stats` lists the stubs that a run called.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="write a JSON list")
    form.add_argument("--markdown", action="store_true", help="write the reference page")


def run(options: argparse.Namespace) -> None:
    natives = list(all_natives().values())
    if options.json:
        print(json.dumps([_record(native) for native in natives], indent=1))
    elif options.markdown:
        print(reference_page(), end="")
    else:
        for native in natives:
            print(f"{native.name:36}{native.origin:10}{native.status}")
        print(_totals(natives))


def _record(native: Native) -> dict[str, str]:
    return {
        "name": native.name,
        "origin": native.origin,
        "status": native.status,
        "category": native.category,
        "arguments": " | ".join(native.forms),
        "result": native.result,
        "summary": native.summary,
    }


def _totals(natives: list[Native]) -> str:
    counts = Counter(native.status for native in natives if native.origin == "original")
    shares = ", ".join(f"{counts[status]} {status}" for status in Status)
    return f"Of the original's {counts.total()} natives: {shares}. Coney adds {len(natives) - counts.total()}."


def reference_page() -> str:
    natives = sorted(all_natives().values(), key=lambda native: (native.origin, native.category, native.name.lower()))
    lines = [_INTRODUCTION, _totals(natives)]
    for category, members in groupby(natives, key=lambda native: native.category):
        lines += _section(category, list(members))
    return "\n".join(lines) + "\n"


def _section(category: str, natives: list[Native]) -> Iterator[str]:
    yield f"\n## {category.upper() if category in ('ai', 'hud') else category.capitalize()}\n"
    yield "| Native | Result | Status | What it does |\n| --- | --- | --- | --- |"
    for native in natives:
        if native.work:
            calls = " or ".join(f"`{native.name}({form})`" for form in native.forms)
            yield f"| {calls} | {native.result} | {native.status} | {native.summary} |"
    if stubs := [f"`{native.name}`" for native in natives if not native.work]:
        yield f"\nStubs: {', '.join(stubs)}."
