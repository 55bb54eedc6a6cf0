"""The research's figures, for whoever has the disc: `CONEY_DISC=game.iso pytest tests/test_real_disc.py`."""

import os
from pathlib import Path

import pytest

from coney.assets import media, store
from coney.assets.builtin.sources import builtin_sources
from coney.assets.ps2.sources import disc_sources
from coney.assets.store import AssetStore
from coney.match import Match, MatchOptions
from tests.support.tools import coney_tools

pytestmark = pytest.mark.skipif(not os.environ.get("CONEY_DISC"), reason="CONEY_DISC does not name a disc")


@pytest.fixture(scope="module")
def assets():
    return AssetStore([*disc_sources(Path(os.environ["CONEY_DISC"]), None), *builtin_sources()])


def test_every_entry_decodes_to_the_known_counts():
    ran = coney_tools("verify", os.environ["CONEY_DISC"], "--no-scripts")
    assert ran.status == 0, ran.out


def test_the_random_table(assets):
    assert assets.get(media.RANDOM_TABLE, media.ONLY)[1:4] == (0xFFC27482, 0x82A6958B, 0x21AC240A)


@pytest.mark.parametrize(("model", "triangles"), [("dyn_trashcan", 28), ("dyn_baton", 36), ("dyn_jukebox", 88)])
def test_props(assets, model, triangles):
    assert sum(len(mesh.triangles) for mesh in assets.get(store.MODEL, model).meshes) == triangles


def test_a_character_and_his_walk(assets):
    assert len(assets.get(store.FIGURE, "bopp_bo").mesh.triangles) == 1138
    walk = assets.get(store.ANIM_SET, "warr_re_cv").moves[408].clip
    assert walk.body_positions[30] == pytest.approx((0.0254, -0.0160, 1.0278), abs=1e-4)
    assert [event.frame for event in walk.events] == [12, 30]


def test_the_first_mission_has_all_its_scenery(assets):
    scenery = assets.get(store.SCENERY, "level99")
    assert (len(scenery.solid), len(scenery.detail)) == (pytest.approx(1344, abs=9), pytest.approx(473, abs=9))


@pytest.mark.parametrize(
    ("level", "checkpoint", "kind", "place"),
    [("level99", 2, 30, (46, 34.2)), ("level99", 3, 30, (46.2, 34.6)), ("level102", 1, 91, (-9.1, 8.9))],
)
def test_where_the_player_starts(assets, level, checkpoint, kind, place):
    match = Match(assets, MatchOptions(level=level, checkpoint=checkpoint))
    world = match.simulation.world
    player = world.humans[world.players[match.join("Player")].human]
    assert (player.character, (player.x, player.y)) == (kind, pytest.approx(place, abs=0.1))
