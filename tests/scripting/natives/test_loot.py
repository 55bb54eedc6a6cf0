import pytest

from coney.sim.seen import ThingState
from tests.support.scene import Scene


def lying(scene):
    things = [thing for thing in scene.world.things if thing.generation and thing.state != ThingState.HELD]
    return sorted(scene.simulation.object_names[thing.type] for thing in things)


@pytest.mark.parametrize(
    ("script", "dropped"),
    [
        ("HuSetCarriedItem(Victim, 'bat')", ["bat"]),
        ("HuSetCarriedItem(Victim, 'bat') HuSetCarriedItem(Victim, 'none')", []),
        ("HuPutItemInPocket(Victim, 3, 2)", ["paint", "paint"]),
        ("HuPutItemInPocket(Victim, 3, 2) HuRemoveItemInPocket(Victim)", []),
    ],
)
def test_what_a_human_has_on_him_is_dropped_once_when_he_is_knocked_out(script, dropped):
    scene = Scene(f"Teleport(Victim, {{9, 9, 0}}) {script}")
    for _ in range(2):
        scene.lua("HuRevive(Victim) HuKill(Victim)")
        scene.run(4)
        assert lying(scene) == dropped


def test_a_mugger_gets_the_pocket_and_the_carried_object():
    scene = Scene("HuSetCarriedItem(Victim, 'bat') HuPutItemInPocket(Victim, 7, 2) CfgHuInventoryCallback('Note')")
    scene.mug()
    assert scene["{InvNumberOf(7, 1), GetObjectName(HuGetHeldObject(Hero))}"] == [2, "bat"]
    assert [0, 7] in scene.heard()
