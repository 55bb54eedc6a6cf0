"""Natives that store the interface's texts, which a disc's preloads fill in its language."""

from dataclasses import dataclass, field

from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.scripting.text import plain
from coney.sim.cards import Phrase, Saying

_MOST_TEXTS = 512  # of a kind
_SHOWN = frozenset(Saying)


@dataclass
class Wording:
    """Each by its number, with its markup."""

    phrases: dict[int, str] = field(default_factory=dict)
    announcements: dict[int, str] = field(default_factory=dict)
    hints: dict[int, str] = field(default_factory=dict)
    hints_allowed: bool = True


def _store(texts: dict[int, str], number: int, text: str | None) -> None:
    if 0 <= number < _MOST_TEXTS:
        texts[number] = text or ""


def _post(stage: Stage, number: int) -> None:
    if text := plain(stage.session.kept(Wording).phrases.get(number)):
        stage.board.post(Phrase(text), number)
    else:
        stage.board.remove(Phrase, number)


def post_phrases(stage: Stage) -> None:
    """Tell clients of those that were stored before this level began."""
    for number in Saying:
        _post(stage, number.value)


@native("CfgHUDMessage")
def define_phrase(stage: Stage, number: int, text: str | None) -> None:
    """Stores an interface text. The HUD shows those that it has a place for: 1, 4 and 384, the prompts to mug, revive
    and steer a mugging; 63, the countdown's last word; 219, a replay; 224, no winner; 229 and 230, the headings of a
    new objective in lines 0 and 1."""
    _store(stage.session.kept(Wording).phrases, number, text)
    if number in _SHOWN:
        _post(stage, number)


@native("CfgAnnounceMessage")
def define_announcement(stage: Stage, kind: int, text: str | None) -> None:
    """Stores a text for `HUDSetAnnounceMsg`. Number 2 is also shown when the objective in line 1 is ticked off."""
    _store(stage.session.kept(Wording).announcements, kind, text)


@native("CfgTutorialMessage", partial=True)
def define_hint(stage: Stage, number: int, text: str | None) -> None:
    """Stores one of the game's own hints. Only 21 is ever shown, with a level's first objective in line 1: what brings
    up the others is not documented."""
    _store(stage.session.kept(Wording).hints, number, text)


@native("HUDEnableGameTutorialText")
def allow_hints(stage: Stage, allowed: bool) -> None:
    """With false, the hints of `CfgTutorialMessage` are not shown, from this level on. Scripts' own hints still are."""
    stage.session.kept(Wording).hints_allowed = allowed
