"""What a server tells clients of a simulation's rules: all of them on joining, and then only what changes."""

import dataclasses
from typing import TypeVar

from coney.assets.tables import Tables
from coney.net import messages
from coney.net.messages import Level, Rules
from coney.sim.simulation import Simulation

Key = TypeVar("Key")
Entry = TypeVar("Entry")


def _newer(entries: dict[Key, Entry], told: dict[Key, Entry]) -> dict[Key, Entry]:
    changed = {key: entry for key, entry in entries.items() if told.get(key) != entry}
    told.update(changed)
    return changed


class RuleTeller:
    def __init__(self, simulation: Simulation, serial: int, mode: str) -> None:
        self.revision = -1
        self._simulation, self._serial, self._mode = simulation, serial, mode
        self._told = Tables()
        self._invitation: tuple[bytes, bytes] | None = None
        self.take_changes()

    def whole(self) -> Rules:
        simulation = self._simulation
        return Rules(simulation.tables_in_use, simulation.tuning, simulation.shared)

    def take_changes(self) -> Rules | None:
        if self._simulation.revision == self.revision:
            return None
        self.revision, self._invitation = self._simulation.revision, None
        rules, told = self.whole(), self._told
        tables = dataclasses.replace(
            rules.tables,
            characters=_newer(rules.tables.characters, told.characters),
            power_classes=_newer(rules.tables.power_classes, told.power_classes),
            objects=_newer(rules.tables.objects, told.objects),
        )
        return dataclasses.replace(rules, tables=tables)

    def invitation(self) -> tuple[bytes, bytes]:
        """The level's message, and the fingerprint with which a client must answer it."""
        if self._invitation is None:
            simulation, digest = self._simulation, self._simulation.digest()
            seed = int(simulation.world.seed)
            level = Level(self._serial, simulation.level_name, self._mode, seed, self.whole(), digest)
            self._invitation = messages.to_client(level), messages.fingerprint(digest)
        return self._invitation
