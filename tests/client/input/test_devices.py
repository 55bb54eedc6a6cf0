import math

import pytest

from coney.client.input.bindings import CONTROLS, rebind
from coney.client.input.devices import Devices
from coney.client.input.events import Device, Focus, Nav, PadNavigator, Pressed
from coney.client.input.pad import Pad, squared
from coney.client.preferences import PREFERENCES
from coney.client.sdl import sdl2
from coney.client.settings import Settings
from coney.errors import ConeyError
from coney.sim.inputs import Button, Input
from tests.support.controller import VirtualController


@pytest.fixture
def settings():
    return Settings(PREFERENCES)


@pytest.fixture
def devices(settings):
    made = Devices(settings)
    made.focus_on(Focus.GAME)
    yield made
    made.close()


def keys(devices, *changes):
    """ "+W" presses a key and "-W" releases it."""
    for change in changes:
        event = sdl2.SDL_Event(sdl2.SDL_KEYDOWN if change[0] == "+" else sdl2.SDL_KEYUP)
        event.key.state, event.key.keysym.scancode = change[0] == "+", sdl2.SDL_GetScancodeFromName(change[1:].encode())
        sdl2.SDL_PushEvent(event)
    return list(devices.poll())


def move_mouse(devices, x, y):
    event = sdl2.SDL_Event(sdl2.SDL_MOUSEMOTION)
    event.motion.xrel, event.motion.yrel = x, y
    sdl2.SDL_PushEvent(event)
    list(devices.poll())


@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_a_round_stick_at_its_rim_runs_in_every_direction(degrees):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    right, up = squared(x, y)
    assert math.hypot(right, up) > 0.999
    assert math.atan2(up, right) == pytest.approx(math.atan2(y, x))
    assert squared(x * 0.15, y * 0.15) == (0, 0)


def test_up_on_the_pad_is_the_consoles_byte_zero():
    Pad(Button.CROSS, (1, 1), (-1, 0)).write(record := Input.new())
    assert (record.buttons, record.left_x, record.left_y, record.right_x, record.right_y) == (64, 255, 0, 0, 128)


def test_two_taps_within_one_slow_frame_are_both_played(devices):
    keys(devices, "+J", "-J", "+J", "-J")
    assert [devices.next_pad().buttons for _ in range(5)] == [Button.SQUARE, 0, Button.SQUARE, 0, 0]


def test_keys_run_walk_and_press_pairs(devices):
    keys(devices, "+W", "+D", "+R")
    assert devices.next_pad() == Pad(Button.L1 | Button.R1, (1, 1))
    keys(devices, "-R", "+Left Ctrl")
    assert math.hypot(*devices.next_pad().left) == pytest.approx(0.6)


def test_a_menu_takes_the_keys_and_lets_go_of_those_held(devices):
    assert keys(devices, "+W", "+Escape") == [Nav.ESCAPE]
    devices.focus_on(Focus.MENU)
    assert keys(devices, "+S", "+Return") == [Nav.DOWN, Nav.ENTER]
    assert devices.next_pad() == Pad()
    devices.focus_on(Focus.BINDING)
    assert keys(devices, "+N") == [Pressed("N", on_pad=False)]


def test_the_mouse_turns_the_camera_or_with_orders_held_is_the_right_stick(devices):
    move_mouse(devices, 100, 50)
    yaw, pitch = devices.take_look()
    assert yaw == pytest.approx(-2 * pitch) and yaw < 0
    keys(devices, "+C")
    move_mouse(devices, 0, -300)
    assert (devices.next_pad(), devices.take_look()) == (Pad(Button.R2, right=(0, 1)), (0, 0))
    keys(devices, "-C")
    assert [devices.next_pad(), devices.next_pad()] == [Pad(right=(0, 1)), Pad()]


def test_a_controller_can_come_and_go_in_play(devices):
    with VirtualController() as controller:
        list(devices.poll())
        controller.set(a=1, lefttrigger=1, leftx=0.71, lefty=-0.71)
        list(devices.poll())
        pad = devices.next_pad()
        assert (pad.buttons, devices.device) == (Button.CROSS | Button.L2, Device.XBOX)
        assert pad.left == pytest.approx((1, 1), abs=0.001)
    assert Nav.UNPLUGGED in list(devices.poll())
    assert (devices.next_pad(), devices.device) == (Pad(), Device.KEYBOARD)


def test_rebinding_a_taken_key_swaps_it(devices, settings):
    rebind(CONTROLS["r1"].keys, "R", settings)
    assert (settings[CONTROLS["r1"].keys], settings[CONTROLS["rage"].keys]) == ("R", "Q")
    rebind(CONTROLS["r1"].keys, "J", settings)
    assert settings[CONTROLS["square"].keys] == "Mouse Left"
    keys(devices, "+J")
    assert devices.next_pad().buttons == Button.R1


@pytest.mark.parametrize("assignment", ["Keys/Square=Mouse Lfet", "Keys/Square=Escape", "Pad/Square=square"])
def test_a_misspelt_binding_is_refused(settings, assignment):
    with pytest.raises(ConeyError, match="Square cannot be"):
        settings.override_assignment(assignment)


def test_a_held_direction_repeats_in_menus_and_cross_does_not():
    navigator, pad = PadNavigator(), Pad(Button.CROSS, (0, -1))
    steps = [step for tick in range(30) for step in navigator.update(pad, tick / 30)]
    assert steps.count(Nav.ACCEPT) == 1
    assert 5 <= steps.count(Nav.DOWN) <= 7
