"""The page Player."""

import functools
import math
from collections.abc import Callable

from coney.assets.types import Marker
from coney.client.debug.controls import Controls
from coney.client.debug.pages.common import link, picker
from coney.client.debug.pages.world import characters
from coney.client.ui.items import Action, Info, Item, Link, Page, Slider, Toggle
from coney.scripting.natives import debug
from coney.scripting.stage import Stage
from coney.sim.seen import State
from coney.sim.state import Trait

_SWITCHES: tuple[tuple[str, Trait, Callable[[Stage, bool], None], str], ...] = (
    ("God mode", Trait.INVULNERABLE, debug.set_god_mode, "He loses no health."),
    ("Flight", Trait.FLYING, debug.set_flight, "R2 rises, R1 sinks and L2 hurries."),
    ("Noclip", Trait.NOCLIP, debug.set_noclip, "Flight that passes through everything."),
    ("Frozen", Trait.FROZEN, debug.set_frozen, "He stays exactly as he is."),
)


def items(controls: Controls) -> list[Item]:
    server, session = controls.server, controls.app.game.session
    if (own := session.own) is None:
        return [Info("You have no human now.")]

    def clips() -> dict[str, int]:
        moves = session.simulation.anim_sets[own.anim_set].moves
        return {f"{anim} {moves[anim].clip.name}": anim for anim in sorted(moves)}

    return [
        link("Teleport", lambda: _teleport_items(controls)),
        *(
            Toggle(
                label,
                functools.partial(server.read, debug.has_trait, trait),
                server.doing(put),
                help=about,
            )
            for label, trait, put, about in _SWITCHES
        ),
        picker("Change character", lambda: characters(controls), server.doing(debug.change_character)),
        picker("Play a clip", clips, server.doing(debug.play_anim)),
        Action("Stop the clip", lambda: server.do(debug.stop_anim)),
        Info("Position", f"{own.x:.2f}, {own.y:.2f}, {own.z:.2f}"),
        Info("State", f"{State(own.state).name.lower()}, anim {own.anim}"),
        Info("Health", f"{own.health} of {own.max_health}"),
    ]


def _teleport_items(controls: Controls) -> list[Item]:
    server, game = controls.server, controls.app.game

    def to_marker(marker: Marker) -> None:
        x, y, z = marker.position
        across, along, _ = marker.size or (0, 0, 0)
        server.do(debug.teleport, (x + across / 2, y + along / 2, z), -math.degrees(marker.heading))

    def markers() -> dict[str, Marker]:
        level = game.session.simulation.level
        return {f"{each.name} at {each.position[0]:.0f}, {each.position[1]:.0f}": each for each in level.markers}

    def to_point() -> Page:
        game.look()
        point = [round(float(each), 1) for each in game.place]
        get, put, far = point.__getitem__, point.__setitem__, debug.FARTHEST
        axes = [
            Slider(name, functools.partial(get, n), functools.partial(put, n), -far, far, 1.0)
            for n, name in enumerate("XYZ")
        ]
        return Page("To a point", lambda: [*axes, Action("Go", lambda: server.do(debug.teleport, point))])

    items: list[Item] = [picker("To a marker", markers, to_marker), Link("To a point", to_point)]
    if camera := controls.free_camera:
        items.append(
            Action("To the free camera", lambda: server.do(debug.teleport, camera.eye, -math.degrees(camera.yaw)))
        )
    return items
