"""Records what one client draws beside what the server did, to compare the two."""

import numpy as np

from coney.sim.limits import HISTORY_TICKS

HUMANS = 160
NEARBY_METRES = 20
_BLEND_FRAMES = 40


def _places(humans):
    return np.stack([humans[axis] for axis in "xyz"], axis=-1)


class Film:
    def __init__(self, network, player):
        self.first_tick, self.own = int(network.world.tick), player.session.own_id
        self.true, self.seen, self.times, self.drawn = [], [], [], []
        self._world, self._moved_by_script = network.world, []  # after the tick's frame was written
        network.after_tick, player.eyes = self._note_tick, self._note_frame

    def _note_tick(self):
        humans = self._world.humans[:HUMANS]
        self.true.append(_places(humans))
        self.seen.append(self._world.history.frames[(self._world.tick - 1) % HISTORY_TICKS].entities[:HUMANS].copy())
        self._moved_by_script.append(humans["warps"] & 3 != self.seen[-1]["warps"])

    def _note_frame(self, player):
        if self.first_tick <= player.picture.tick < self.first_tick + len(self.true) - 1:
            self.times.append(float(player.picture.tick))
            self.drawn.append(player.picture.entities[:HUMANS].copy())

    def _paths(self):
        """By frame and human: as drawn, as on the server at the time shown, and whether the two can be compared."""
        drawn, true, seen = np.array(self.drawn), np.array(self.true), np.array(self.seen)
        share, ticks = np.modf(np.array(self.times) - self.first_tick)
        before, after, places = ticks.astype(int), ticks.astype(int) + 1, _places(drawn)
        path = true[before] + (true[after] - true[before]) * share[:, None, None]
        counts = (seen[before]["generation"] != 0) & (seen[before]["generation"] == seen[after]["generation"])
        counts &= (seen[before]["warps"] == seen[after]["warps"]) & (drawn["seen"]["warps"] == seen[after]["warps"])
        counts &= ~np.array(self._moved_by_script)[after]
        counts &= np.linalg.norm(places - places[:, self.own, None], axis=-1) < NEARBY_METRES
        # The own human, and whoever he holds, are shown at another time.
        held = np.cumsum(drawn["seen"]["partner"][:, self.own, None] == np.arange(HUMANS), axis=0)
        counts[_BLEND_FRAMES:] &= held[_BLEND_FRAMES:] == held[:-_BLEND_FRAMES]
        counts[:_BLEND_FRAMES] = counts[:, self.own] = False
        return places, path, counts

    def strides(self):
        """How far each is drawn from where he was a frame before, the own human and whoever he holds included."""
        drawn = np.array(self.drawn)
        same = (np.diff(drawn["seen"]["generation"], axis=0) == 0) & (np.diff(drawn["seen"]["warps"], axis=0) == 0)
        return np.linalg.norm(np.diff(_places(drawn), axis=0), axis=-1)[same]

    def errors(self):
        places, path, counts = self._paths()
        return np.linalg.norm(places - path, axis=-1)[counts]

    def steps(self):
        """From frame to frame: as drawn, and as on the server."""
        places, path, counts = self._paths()
        warps = np.array(self.drawn)["seen"]["warps"]
        both = counts[1:] & counts[:-1] & (warps[1:] == warps[:-1])
        return np.diff(places, axis=0)[both], np.diff(path, axis=0)[both]
