"""The clock of the frame loop."""

import time

from coney.assets.timing import TICK_HZ


class Pace:
    """In test mode every frame lasts one tick, however long it really took."""

    def __init__(self, test_mode: bool) -> None:
        self._test_mode = test_mode
        self._read = self._due = time.perf_counter()

    def elapsed(self) -> float:
        """Seconds since this was last asked."""
        last, self._read = self._read, time.perf_counter()
        return 1 / TICK_HZ if self._test_mode else self._read - last

    def worked_ms(self) -> float:
        return (time.perf_counter() - self._read) * 1000

    def wait(self, frames_per_second: int) -> None:
        """Sleep until the next frame is due. 0 is no cap."""
        if frames_per_second and not self._test_mode:
            now = time.perf_counter()
            # Counting from the last deadline keeps the rate exact; a late frame is not made up for.
            self._due = max(self._due + 1 / frames_per_second, now)
            time.sleep(self._due - now)
