"""The interface's texts, as the synthetic disc's `config_strings_en.lua` has them."""

import pytest

from coney.scripting.text import plain
from coney.sim.cards import Announcement, Hint, Phrase, Saying
from tests.support.ps2.playing import Played
from tests.support.scene import Scene


@pytest.fixture
def played(disc_store):
    return Played(disc_store, "level99", checkpoint=2)


def texts(board, kind):
    return {slot: card.text for slot, card in board.slots(kind).items()}


def test_phrases_reach_clients_under_the_discs_own_scripts(played, disc_store):
    stored = {Saying.MUG: "{triangle} Rob him", Saying.FIGHT: "RUMBLE!", Saying.NEW_OBJECTIVE: "Next"}
    assert texts(played.board, Phrase) == stored
    played.lua("CfgHUDMessage(63, nil) CfgHUDMessage(1, 'Frisk')")
    assert texts(played.board, Phrase) == {Saying.MUG: "Frisk", Saying.NEW_OBJECTIVE: "Next"}
    assert texts(Played(disc_store, "level99", "free-for-all", ai=0).board, Phrase) == {}


def test_a_ready_made_announcement_shows_beside_a_scripts_own(played):
    played.lua("HUDSetAnnounceMsg(5, 'Mine') HUDSetAnnounceMsg(3, 'unused') HUDSetAnnounceMsg(9)")
    assert list(played.board.slots(Announcement).values()) == [Announcement("Mine", 120), Announcement("Saved", 60)]
    assert list(texts(Scene("HUDSetAnnounceMsg(3)").board, Announcement).values()) == ["Checkpoint"]


def test_the_first_bonus_brings_a_hint_and_its_end_an_announcement(played):
    played.lua("HUDSetObjective(1, 'Find it', 0)")
    assert played.board.get(Hint).text == "Press {up} to list what is left"
    played.run(91)
    played.lua("HUDSetObjective(1, 'Find more', 0) HUDSetObjective(1, nil, 2)")
    assert (played.board.get(Hint), list(texts(played.board, Announcement).values())) == (None, ["Extra done"])


def test_the_games_own_hints_can_be_switched_off(played):
    played.lua("HUDEnableGameTutorialText(nil) HUDSetObjective(1, 'Find it', 0)")
    assert played.board.get(Hint) is None
    played.lua("HUDEnableGameTutorialText(true) HUDSetObjective(1, 'Find it', 0)")
    assert played.board.get(Hint)


def test_button_tags_become_buttons():
    assert plain("<COLOR B2B2B2FF><S><X> or <SDL><LAS> </COLOR><R1>") == "{square}{cross} or {left}{left_stick} {r1}"
