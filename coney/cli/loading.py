"""Gets kernels and content ready before play, behind a progress bar when that takes a while."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from typing import TypeVar

from coney.jit.prepare import prepare

T = TypeVar("T")

_FIRST_START = "Compiling for this computer (first start only)"
_TYPICAL_STEP_SECONDS = 12
_UNNOTICED_SECONDS = 0.2  # a shorter load would only flash its screen


def _in_background(work: Callable[[], T]) -> futures.Future[T]:
    """An executor would hold up Ctrl-C until the work was done."""
    future: futures.Future[T] = futures.Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="loading", daemon=True).start()
    return future


@contextlib.contextmanager
def _terminal_bar() -> Iterator[Callable[[float], None]]:
    if not sys.stderr.isatty():
        yield lambda _share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_FIRST_START, total=1)
        yield lambda share: bar.update(task, completed=share)


def get_ready(
    groups: Iterable[str], load: Callable[[], T], show: Callable[[str, float], None] = lambda _text, _share: None
) -> T:
    """Prepare kernel groups while `load` runs beside them, and give its result. `show` is told how far it has got."""
    loaded = _in_background(load)
    text, share, steps_done, step_began = "Loading", 0.0, 0, time.monotonic()
    bar: Callable[[float], None] | None = None

    def report(done: int, total: int) -> None:
        nonlocal share, steps_done, step_began
        if done != steps_done:
            steps_done, step_began = done, time.monotonic()
        # A step reports only when it ends, so the bar creeps toward that end meanwhile.
        waited = time.monotonic() - step_began
        share = max(share, (done + waited / (waited + _TYPICAL_STEP_SECONDS)) / total)
        if bar:
            bar(share)
        show(text, share)

    with contextlib.ExitStack() as stack:

        def compiling(done: int, total: int) -> None:
            nonlocal text, bar
            if loaded.done():
                loaded.result()  # a mistake such as an unknown level need not wait for the compiler
            if bar is None:
                text, bar = _FIRST_START, stack.enter_context(_terminal_bar())
            report(done, total + 1)

        prepare(groups, compiling)
        futures.wait([loaded], _UNNOTICED_SECONDS)
        while not futures.wait([loaded], 0.1).done:
            report(steps_done, steps_done + 1)
    return loaded.result()
