import random

import pytest

from coney.scripting.lua.errors import LuaError
from coney.scripting.natives.signature import NIL_HANDLE, parse_form
from coney.scripting.natives.table import Status, all_natives
from tests.support.scene import Scene


def convert(parameter, value):
    return parse_form(parameter)[0].converter()(value)


@pytest.mark.parametrize(
    ("parameter", "value", "expected"),
    [
        ("a:int", -2.9, -2),
        ("a:int", "12", 12),
        ("a:int", "twelve", 0),
        ("a:int", 1e20, 2**31 - 1),
        ("a:int", float("nan"), 0),
        ("a:uint", -1.0, 0),
        ("a:handle", 1e20, NIL_HANDLE),
        ("a:float", 0.1, 0.10000000149011612),
        ("a:float", None, 0.0),
        ("a:bool", 0.0, False),
        ("a:bool", "yes", False),
        ("a:bool", 2.0, True),
        ("a:string", 1.5, "1.5"),
        ("a:string", None, None),
        ("a:num[2]", None, [0.0, 0.0]),
    ],
)
def test_arguments_are_converted_as_the_original_does(parameter, value, expected):
    assert convert(parameter, value) == expected


def test_every_signature_can_be_read():
    natives = all_natives().values()
    assert sum(native.origin == "original" for native in natives) == 956
    for native in natives:
        for form in native.forms:
            parameters = parse_form(form)
            assert len(parameters) == form.count(":"), native.name
            assert all(parameter.converter() for parameter in parameters)


def test_an_omitted_argument_takes_its_default_and_nil_does_not():
    scene = Scene("TeleportToFlag(Hero, Flag(5, 5, 90)) TeleportToFlag(Victim, Flag(9, 9, 90), nil)")
    assert scene["{HuGetHeading(Hero), HuGetHeading(Victim)}"] == [90, 0]


def test_a_table_argument_is_written_back():
    assert Scene("place = {4, 5, 0.7} HuCreate('a', 1000, place, 0, nil, 0, -1)")["place"] == [4, 5, 0]


def test_a_stub_returns_a_harmless_value_and_is_reported():
    scene = Scene()
    harmless = {"": None, "number": 0, "handle": NIL_HANDLE, "bool": None}
    stubs = {native.result: name for name, native in all_natives().items() if native.status is Status.STUB}
    assert {result: scene[f"{stubs[result]}(1)"] for result in harmless} == harmless
    assert scene.match.stubs_called == {stubs[result]: 1 for result in harmless}


def test_coneys_own_natives_are_not_bare_globals():
    scene = Scene()
    own = [name.removeprefix("Coney.") for name, native in all_natives().items() if native.origin == "coney"]
    assert all(scene[f"type(Coney.{name})"] == "function" for name in own)
    assert {name for name in own if scene[f"type({name})"] != "nil"} <= set(all_natives())


def test_a_removed_humans_handle_does_not_name_the_next_one():
    scene = Scene("HuDelete(Victim) New = Extra(Blues, 3, 3) HuKill(Victim)")
    scene.run(0.2)
    assert scene["{IsAHuman(Victim) or 0, HuIsAlive(New), HuGet(1) == New}"] == [0, 1, 1]


_VALUES = (
    *("nil", "0", "1", "-1", "2", "3", "0.5", "200", "1000", "1e30", "-1e30", "0/0", "1/0", "NilHandle", "Note"),
    *("''", "'Note'", "'bat'", "'\\255\\0'", "{}", "{1, 2, 3, 4}", "{1e30, 0/0, -1e30}", "{Flag1, Hero}", "{'a', 'b'}"),
    *("Hero", "Hero", "Victim", "Victim", "Flag1", "Box", "Bat", "Camera", "Reds", "Blues"),
)
_FITTING = {"handle": _VALUES[-10:-2], "string": _VALUES[15:19], "int": _VALUES[:9], "uint": _VALUES[:9]}
_PROPS = """
Flag1, Bat, Box = Flag(3, 3), Thing("bat", 2, 0), AddVolumeBox("box", 0, {-2, -2, -1}, {4, 4, 3})
Camera = CameraCreateLocked("camera", {0, -5, 2}, 60, 0, 0)
"""


@pytest.mark.parametrize("seed", range(4))
def test_any_arguments_give_a_result_or_a_clear_error_and_play_goes_on(seed):
    dice = random.Random(seed)
    written = [native for native in all_natives().values() if native.work]
    dice.shuffle(written)
    for first in range(0, len(written), 80):
        scene = Scene(_PROPS)
        for native in written[first : first + 80]:
            for _ in range(3):
                kinds = [None if each.length else each.kind for each in parse_form(dice.choice(native.forms))]
                choices = (_FITTING.get(kind, _VALUES) if dice.random() < 0.8 else _VALUES for kind in kinds)
                call = f"{native.name}({', '.join(map(dice.choice, choices))})"
                try:
                    scene.lua(call)
                except LuaError as error:
                    cause = error.__cause__
                    assert cause is None or type(cause).__name__ == "ConeyError", f"{call}: {cause!r}"
            scene.run(1 / 30)
        scene.run(0.5)
        humans = scene.world.humans
        assert all(abs(humans[axis]).max() < 1e6 for axis in ("x", "y", "z", "heading", "rage"))
