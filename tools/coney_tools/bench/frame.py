"""A frame of play at 1280 x 720, on whatever OpenGL driver there is."""

from collections.abc import Iterator

from coney_tools.bench.timing import Figure, Setting


def measure(setting: Setting) -> Iterator[Figure]:
    for preset in ("faithful", "enhanced"):
        for fighters in (8, 128):
            options = ("--preset", preset, "--size", "1280x720", "--ai", fighters - 1, "--bot", "--frames", 300)
            stats = setting.play(*options, "--screenshot", setting.scratch / "frame.png")
            yield Figure("frame", f"{preset}, {fighters} fighters, median", stats["frame_ms_p50"], "ms")
