"""Maps in real matches, alone and online."""

import shutil
from pathlib import Path

import pytest

from coney.assets.maps.source import MapSource, level_name
from coney.assets.store import AssetStore
from coney.errors import ConeyError
from coney.match import Match, MatchOptions, list_modes
from coney.sim.cards import Announcement
from coney.sim.inputs import Button, stick_byte
from coney.sim.seen import State
from tests.support import arena as arenas
from tests.support.arena import Arena
from tests.support.gltf import GltfDraft, ground, sheet
from tests.support.network import Network, fighter

COURTYARD = Path(__file__).parent / "data/courtyard.glb"
EXAMPLES = Path(__file__).parents[3] / "docs/examples"
FENCE_Y = 5
MODES = [mode.name for mode in list_modes(arenas.store()) if not mode.only_there]


def with_maps(*folders):
    return AssetStore([*arenas.store().sources, MapSource(folders)])


@pytest.fixture
def play(capsys):
    def start(path, mode, **options):
        maps = MapSource()
        return Arena(mode, maps.add(Path(path)), sources=[maps], **options)

    yield start
    assert not capsys.readouterr().err


def test_a_player_runs_over_blender_s_fence_and_not_through_its_wall(play):
    arena = play(COURTYARD, "explore")
    me, pad = arena.body(), arena.world.players[0].input
    pad.left_y = stick_byte(-1)
    arena.run(3)
    assert FENCE_Y - 1 < me.y < FENCE_Y
    pad.buttons = Button.TRIANGLE
    assert arena.run(1, lambda: me.state == State.CLIMBING)
    arena.run(6)
    assert FENCE_Y < me.y < 16


def test_computer_gangs_cross_blender_s_fence_and_fight_to_a_result(play):
    arena = play(COURTYARD, "brawl", players=0)
    assert arena.run(20, lambda: (arena.world.humans["state"] == State.CLIMBING).any())
    assert arena.result(300).winner.endswith(" win")


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_plays_on_a_map_with_no_markers(play, tmp_path, mode):
    bare = GltfDraft().mesh(ground(15)).mesh(sheet((-4, 6, 0), (8, 0, 0), (0, 0, 4), 3)).save(tmp_path / "bare.gltf")
    arena = play(bare, mode, bots=True)
    assert arena.run(40, lambda: arena.world.hits > 0) == (mode != "explore")
    assert arena.body().z == 0


def test_the_script_beside_a_map_runs(play, tmp_path):
    shutil.copy(EXAMPLES / "courtyard.lua", tmp_path)
    arena = play(shutil.copy(COURTYARD, tmp_path), "explore")
    arena.lua("Teleport(HuGetPlayer(1), {-9.5, -7.5, 1.1})")
    arena.run(0.5)
    assert arena.board.get(Announcement).text == "P1 has found a knife"


def test_a_mistake_in_that_script_is_told_by_its_file_and_line(play, tmp_path, capsys):
    (tmp_path / "courtyard.lua").write_text("\nMissing()")
    assert play(shutil.copy(COURTYARD, tmp_path), "explore").body()
    assert " courtyard.lua:2: " in capsys.readouterr().err


def test_a_guest_needs_the_same_map_under_any_name(tmp_path):
    store = with_maps()
    network = Network(Match(store, MatchOptions(level_name(store, str(COURTYARD)), "free-for-all", ai=2)))
    GltfDraft().mesh(ground()).save(tmp_path / "courtyard.gltf")
    with pytest.raises(ConeyError, match="you do not have the map courtyard, or have another version"):
        network.join(own_store=with_maps(tmp_path))
    shutil.copy(COURTYARD, tmp_path / "From a friend.GLB")
    guest = network.join(own_store=with_maps(tmp_path), hands=fighter(1))
    network.run(8)
    assert guest.session.playing
    assert network.world.hits > 0
