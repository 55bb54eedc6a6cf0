"""Where the computer's fighters can get to in a level."""

import numpy as np

from coney.sim.ai.survey import survey
from coney.sim.mesh import build_mesh


class Reach:
    def __init__(self, level):
        self.mesh = build_mesh(level.collision)
        self.graph = survey(self.mesh)
        start = self.node_at(markers(level, "player")[0].position)
        self.outward, self.homeward = (
            self._flood(start, *ends) for ends in (self.graph.links.T, self.graph.links.T[::-1])
        )

    def node_at(self, position):
        """The nearest standing place, which must be close."""
        distances = np.linalg.norm((self.graph.nodes - position) * (1, 1, 3), axis=1)
        assert distances.min() < 1.2, f"nobody can stand at {position}"
        return distances.argmin()

    def there_and_back(self, position):
        node = self.node_at(position)
        return self.outward[node] and self.homeward[node]

    def _flood(self, start, sources, ends):
        reached = np.arange(len(self.graph.nodes)) == start
        while (new := reached[sources] & ~reached[ends]).any():
            reached[ends[new]] = True
        return reached


def markers(level, name):
    return [marker for marker in level.markers if marker.name == name]
