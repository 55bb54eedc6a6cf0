"""The pages Display, Camera and Debug draw."""

import functools

from coney.client.debug.controls import HUD_CHOICES, LAYERS, Controls
from coney.client.ui.items import Action, Choice, Info, Item, Slider, Toggle, attribute
from coney.client.ui.options import display_page

_FLYING = "Close the menu to fly it. The sticks move and turn it, R1 rises, L1 sinks and L2 hurries."
_ABOUT_LAYERS = (
    "Floors are green, walls red, and what can be climbed yellow.",
    "The brains' graph: walks are blue, drops white, climbs yellow and jumps pink.",
    "What can be struck is green, and what is striking is red.",
    "The scripts' boxes and flags.",
    "Each brain's goal and target, and the route that it is on.",
)


def display_items(controls: Controls) -> list[Item]:
    app = controls.app
    return [
        Choice("HUD", lambda: controls.hud, controls.set_hud_override, HUD_CHOICES, help="Overrules the scripts."),
        Info("Draw calls", str(app.display.renderer.draw_calls) if app.display else "0"),
        *display_page(app.settings).build(),
        Action("Save", app.settings.save),
    ]


def camera_items(controls: Controls) -> list[Item]:
    items: list[Item] = [
        Toggle("Free camera", lambda: controls.free_camera is not None, controls.set_free_camera, help=_FLYING),
        Action("Reset", controls.reset_camera, help="Back behind the player."),
    ]
    if camera := controls.free_camera:
        items += [
            Slider("Speed, m/s", *attribute(camera, "speed"), 1, 60, 1),
            Slider("Field of view", *attribute(camera, "fov"), 10, 140, 5),
            Info("Position", ", ".join(f"{each:.2f}" for each in camera.eye)),
        ]
    return items


def layer_items(controls: Controls) -> list[Item]:
    is_on, switch = controls.layers.__contains__, controls.set_debug_draw
    return [
        Toggle(layer.capitalize(), functools.partial(is_on, layer), functools.partial(switch, layer), help=about)
        for layer, about in zip(LAYERS, _ABOUT_LAYERS, strict=True)
    ]
