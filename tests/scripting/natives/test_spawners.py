import pytest

from coney.scripting.cast import Cast
from coney.sim.ai.views import is_on_screen
from coney.sim.inputs import YAW_STEPS
from tests.support.street import Street


@pytest.fixture
def street():
    """A player looks along +y, toward where the spawner will be."""
    street = Street()
    street.player("P", "Reds", 0, 0)
    return street


def add(street, state=1, value=0, total=-1, delay=0, limit=2):
    types = f"{{{street.soldier}, {street.soldier - 1}}}"
    terms = f"{total}, {delay}, {limit}, {state}, 0, 0, 'Note', {value}"
    street.lua(f"GangAddSpawner(Greys, 's', 0, {types}, '', {{0, 20, 0}}, 0, {terms})")


def made(street, seconds=1.5):
    street.run(seconds)
    return len(street.heard)


def remove(street, number):
    street.stage.part(Cast).remove(int(street.heard[number][0]) >> 16)


def test_it_keeps_to_its_limit_and_its_total(street):
    add(street, total=3)
    assert made(street) == 2 and street.heard[0][1:] == (street.lua("Greys"), "s")
    assert set(street.world.humans[1:3]["character"]) == {street.soldier, street.soldier - 1}
    assert street.lua("GangIsASpawner(Greys, 's')")
    remove(street, 0)
    remove(street, 1)
    assert made(street) == 3 and not street.lua("GangIsASpawner(Greys, 's')")


def test_a_wave_waits_for_the_last_of_the_one_before(street):
    add(street, limit=-2)
    assert made(street) == 2
    remove(street, 0)
    assert made(street) == 2
    remove(street, 1)
    assert made(street) == 4


def test_the_delay_spaces_them(street):
    add(street, delay=1000, limit=9)
    assert made(street, 3.5) == 4


def test_scripts_start_it_and_change_the_limits(street):
    add(street, state=0)
    assert made(street) == 0
    street.lua("GangStartSpawner(Greys, 's', 2, 2)")
    assert (made(street), made(street)) == (0, 2)
    street.lua("GangSetMaxConcurrent(Greys, 's', 9) SetSpawnMax(5)")
    assert made(street) == 5


@pytest.mark.parametrize(("state", "y"), [(3, 15), (5, -15)])
def test_it_waits_for_the_player_to_come_or_go(street, state, y):
    add(street, state, 10 if state == 3 else 30)
    assert made(street) == 0
    street.put("P", 0, y)
    assert made(street) == 2


def test_an_off_screen_spawner_waits_until_he_looks_away(street):
    add(street)
    street.lua("GangSetSpawnerMustBeOffScreen(Greys, 's', true)")
    assert made(street) == 0
    street.pad.yaw = YAW_STEPS // 2
    assert made(street) == 2


def test_an_unseen_spawner_picks_far_places_out_of_sight(street):
    add(street, 8, 20, limit=6)
    assert made(street) == 6
    for human in street.world.humans[1:7]:
        place = float(human.x), float(human.y), float(human.z)
        assert street.apart("P", place) > 19 and not is_on_screen(street.world, street.simulation.mesh, *place)


def test_an_unseen_place_is_on_the_gangs_turf(street):
    street.lua("GangAddTurfBox(Greys, AddVolumeBox('turf', 0, {15, -20, -1}, {10, 10, 4}))")
    add(street, state=8, value=10, limit=4)
    assert made(street) == 4
    assert all(15 <= man.x <= 25 and -20 <= man.y <= -10 for man in street.world.humans[1:5])
