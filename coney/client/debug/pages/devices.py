"""The pages Audio and Input."""

import functools

from coney.assets.store import SOUND
from coney.client import preferences
from coney.client.debug.controls import VOLUMES, Controls
from coney.client.debug.pages.common import picker
from coney.client.ui.items import Heading, Info, Item, Slider, Toggle, setting_item
from coney.sim.inputs import Button


def audio_items(controls: Controls) -> list[Item]:
    app = controls.app
    if not (sound := app.display and app.display.sound):
        return [Info("A headless run has no sound.")]
    get, put = app.settings.__getitem__, controls.set_volume
    return [
        *(
            Slider(bus.title(), functools.partial(get, setting), functools.partial(put, bus), 0, 1, 0.1)
            for bus, setting in VOLUMES.items()
        ),
        Toggle("Test tone", lambda: controls.tone is not None, controls.set_test_tone, help="440 Hz."),
        picker("Play a sound", lambda: {str(name): name for name in app.store.ids(SOUND)}, sound.play),
        Info("Output", "open" if sound.output else "none"),
    ]


def input_items(controls: Controls) -> list[Item]:
    app = controls.app
    pad = app.listener.latest_pad
    return [
        Info("Device", app.devices.device.name.title() if app.devices else "None"),
        Info("Buttons", " ".join(button.name.lower() for button in Button if pad.buttons & button) or "none"),
        Info("Left stick", "{:+.2f}, {:+.2f}".format(*pad.left)),
        Info("Right stick", "{:+.2f}, {:+.2f}".format(*pad.right)),
        Heading("Settings"),
        *(setting_item(app.settings, setting) for setting in preferences.INPUT),
    ]
