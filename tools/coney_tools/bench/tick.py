"""A whole server tick, with brains, scripts and one client's snapshot, by the number of fighters."""

from collections.abc import Iterator

from coney_tools.bench.timing import Figure, Setting


def measure(setting: Setting) -> Iterator[Figure]:
    for fighters in (8, 25, 64, 125, 250):
        stats = setting.play("--ai", fighters - 1, "--bot", "--frames", 1800)
        yield Figure("tick", f"{fighters} fighters, median", stats["tick_ms_p50"], "ms")
        yield Figure("tick", f"{fighters} fighters, 99th percentile", stats["tick_ms_p99"], "ms")
