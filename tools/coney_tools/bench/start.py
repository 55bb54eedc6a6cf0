"""From the command to the first frame, and loading each level."""

from collections.abc import Iterator
from functools import partial

from coney import match
from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import LEVEL, AssetStore
from coney.jit.prepare import prepare
from coney_tools.bench.timing import Figure, Setting, best, seconds_of


def _load(level: str) -> float:
    return seconds_of(
        lambda: match.Match(AssetStore(builtin_sources()), match.MatchOptions(level, "free-for-all")).step()
    )


def measure(setting: Setting) -> Iterator[Figure]:
    yield Figure(
        "start", "python -c 'import numba', to compare", best(lambda: setting.python("-c", "import numba")), "s"
    )
    yield Figure("start", "coney play, to the first frame", best(setting.first_frame), "s")
    yield Figure("start", "the same with no picture", best(lambda: setting.play("--frames", 1)["seconds"]), "s")
    prepare(match.KERNEL_GROUPS)
    for level in AssetStore(builtin_sources()).ids(LEVEL):
        yield Figure("level load", f"{level}, to its first tick", 1000 * best(partial(_load, level)), "ms")
