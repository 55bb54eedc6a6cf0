"""What scripts put on the screen: one function for each kind of card."""

import math

from coney.assets.timing import TICK_HZ
from coney.client.game import Game
from coney.client.render.canvas import LINE_HEIGHT
from coney.client.render.text import Face
from coney.client.ui.captions import draw_caption
from coney.client.ui.painter import Painter
from coney.client.ui.theme import (
    CLEAR,
    DIM,
    GOLD,
    GREEN,
    ICE,
    NEON,
    PANEL,
    PAPER,
    SODIUM,
    Rgba,
    clock_text,
    eased,
    faded,
    from_bytes,
    mixed,
    ramp,
)
from coney.sim.cards import Announcement, Hint, Intro, Objective, Result, Saying, SkipVote, Stopwatch, Subtitle, Tally
from coney.sim.pace import SLOWEST

_OBJECTIVE_SECONDS = 8
_OBJECTIVE_WIDTH = 300
_HEADINGS = {0: Saying.NEW_OBJECTIVE, 1: Saying.NEW_BONUS}  # by line
_RESULT_DELAY_SECONDS = 1.5
_TITLE_FADE_SECONDS = 1.5
_COUNTDOWN = 3
_MOST_LINES = 6


def _age(game: Game, since: int) -> float:
    return (game.tick - since) / TICK_HZ


def _band(painter: Painter, top: float, height: float, alpha: float) -> None:
    painter.canvas.rect(0, top, painter.canvas.width, height, faded(PANEL, 1.1 * alpha))
    painter.canvas.rect(0, top + 6, painter.canvas.width, 2, faded(PAPER, alpha))


def headline(
    painter: Painter, text: str, x: float, y: float, size: float, colour: Rgba, room: float, pop: float = 1
) -> None:
    """Large text centred on (x, y), shrunk if need be to fit its room."""
    scale = min(1, room / max(painter.canvas.measure(text, size, Face.TITLE), 1)) * pop
    painter.canvas.text(
        text, x, y - size * scale * LINE_HEIGHT / 2, size, colour, 0.5, Face.TITLE, outline=0.9, scale=scale
    )


def draw_hint(painter: Painter, game: Game, left: float, width: float) -> float:
    """Gives the top of the hint's box, or of where it would be."""
    bottom = painter.canvas.height - 24
    if not (hints := game.cards(Hint)) or game.in_cinematic:
        return float(bottom)
    lines = painter.wrap(next(iter(hints.values())).text, 22, width - 36)[:_MOST_LINES]
    top = bottom - 20 - 30 * len(lines)
    painter.canvas.rect(left, top, max(painter.measure(line, 22) for line in lines) + 36, bottom - top, PANEL)
    painter.canvas.rect(left, top, 5, bottom - top, ICE)
    for index, line in enumerate(lines):
        painter.say(line, left + 20, top + 11 + index * 30, 22, PAPER)
    return float(top)


def draw_objectives(painter: Painter, game: Game, left: float, top: float, show_all: bool) -> float:
    """An open objective stays, small; a new or a finished one stands out for a while. Gives the next free line."""
    for slot, objective in list(game.cards(Objective).items())[-_MOST_LINES:]:
        age = _age(game, objective.since)
        fresh = ramp(_OBJECTIVE_SECONDS - age)
        if (alpha := fresh if objective.done and not show_all else 1.0) <= 0:
            continue
        x, colour = left - 60 * (1 - eased(age * 4)), faded(GREEN if objective.done else GOLD, alpha)
        lines = painter.wrap(objective.text, 20, _OBJECTIVE_WIDTH)[:3]
        if fresh and not objective.done and slot in _HEADINGS and (heading := game.phrase(_HEADINGS[slot])):
            lines = [painter.wrap(heading, 20, _OBJECTIVE_WIDTH)[0], *lines]
        painter.shade(top, left + max((painter.measure(line, 20) for line in lines), default=0), 26 * len(lines), alpha)
        painter.canvas.circle(x + 8, top + 13, 7, colour, border=0 if objective.done else 2.5)
        for line in lines:
            painter.say(line, x + 24, top, 20, colour if fresh else DIM if objective.done else PAPER)
            top += 26
    return top


def draw_tallies(painter: Painter, game: Game, right: float, top: float) -> None:
    canvas = painter.canvas
    for tally in list(game.cards(Tally).values())[:8]:
        colour, height = faded(tally.colour, 1), 50 if tally.out_of > 0 else 34
        canvas.rect(right - 280, top - 4, 280 + canvas.width - right, height, CLEAR, right=PANEL)
        used = canvas.text(str(tally.value), right, top - 4, 28, mixed(colour, PAPER, 0.3), 1, Face.TITLE, 0.9)
        label = canvas.elide(tally.label, 20, 240, Face.BOLD)
        canvas.text(label, right - max(used, 24) - 10, top + 2, 20, PAPER, 1, Face.BOLD, outline=0.9)
        if tally.out_of > 0:
            painter.meter(right - 200, top + 32, 200, 8, tally.value / tally.out_of, colour)
        top += height


def stopwatch_ms(game: Game, watch: Stopwatch) -> float:
    return watch.ms + watch.direction * max(_age(game, watch.since), 0) * 1000 / max(watch.pace, SLOWEST)


def draw_stopwatch(painter: Painter, game: Game) -> None:
    if watch := game.card(Stopwatch):
        ms = stopwatch_ms(game, watch)
        urgent, middle = watch.direction < 0 and ms < 10_000, painter.canvas.width / 2
        text = clock_text(ms + 999 * (watch.direction < 0))
        painter.canvas.text(text, middle, 16, 44, NEON if urgent else PAPER, 0.5, Face.TITLE, outline=0.9)
        painter.canvas.text(watch.label, middle, 70, 18, PAPER, 0.5, Face.BOLD, outline=0.9)


def draw_announcements(painter: Painter, game: Game, highest: float) -> None:
    top = max(painter.canvas.height * 0.22, highest)
    for announcement in game.cards(Announcement).values():
        if (alpha := ramp(-_age(game, announcement.until) * 3)) > 0:
            for line in painter.wrap(announcement.text, 28, painter.canvas.width - 60)[:3]:
                middle, width = painter.canvas.width / 2, painter.measure(line, 28, Face.TITLE) + 28
                painter.slab(middle - width / 2 - 5, top, width, 36, faded(PANEL, alpha))
                painter.say(line, middle, top + 2, 28, faded(GOLD, alpha), 0.5, Face.TITLE)
                top += 36


def draw_scene_texts(painter: Painter, game: Game, with_subtitles: bool) -> None:
    canvas, subtitle = painter.canvas, game.card(Subtitle)
    if subtitle and subtitle.title_ticks > 0:
        seconds = min(_age(game, subtitle.since), -_age(game, subtitle.since + subtitle.title_ticks))
        draw_caption(canvas, subtitle.text, True, ramp(seconds / _TITLE_FADE_SECONDS))
    elif subtitle and with_subtitles:
        draw_caption(canvas, subtitle.text, False)
    if vote := game.card(SkipVote):
        tally = f"  {len(vote.voters)} of {vote.needed}" if vote.needed > 1 else ""
        text = ("{cross} Skip" if game.may_vote_to_skip else "Votes to skip") + tally
        painter.say(text, canvas.width - 28, canvas.height - 48, 20, DIM, 1)


def _gang_colour(game: Game, name: str, otherwise: Rgba) -> Rgba:
    colours = (gang.colour for gang in game.session.tables.gangs if gang.name == name)
    return next((mixed(from_bytes(colour), PAPER, 0.2) for colour in colours), otherwise)


def draw_intro(painter: Painter, game: Game) -> None:
    if not (intro := game.card(Intro)) or (left := -_age(game, intro.starts)) < -1:
        return
    width, height = painter.canvas.width, painter.canvas.height
    if left > 0:
        alpha = ramp(left * 3)
        _band(painter, height * 0.66, 140, alpha)
        y = height * 0.66 + 86
        painter.canvas.text(intro.title.upper(), width / 2, y - 76, 24, faded(PAPER, alpha), 0.5, Face.TITLE)
        if intro.second:
            first, second = _gang_colour(game, intro.first, SODIUM), _gang_colour(game, intro.second, ICE)
            headline(painter, intro.first.upper(), width * 0.28, y, 56, faded(first, alpha), width * 0.34)
            headline(painter, "VS", width / 2, y, 32, faded(PAPER, alpha), width)
            headline(painter, intro.second.upper(), width * 0.72, y, 56, faded(second, alpha), width * 0.34)
        else:
            headline(painter, intro.first.upper(), width / 2, y, 56, faded(SODIUM, alpha), width * 0.8)
    if left < _COUNTDOWN:
        beat = 1 - left % 1
        text, colour = (str(math.ceil(left)), PAPER) if left > 0 else (game.phrase(Saying.FIGHT, "FIGHT!"), NEON)
        headline(
            painter,
            text,
            width / 2,
            height * 0.36,
            112,
            faded(colour, ramp(4 - 4 * beat)),
            width,
            1.6 - 0.6 * eased(beat * 4),
        )


def draw_result(painter: Painter, game: Game) -> None:
    if not (result := game.card(Result)) or (age := _age(game, result.since) - _RESULT_DELAY_SECONDS) < 0:
        return
    middle, top, alpha = painter.canvas.width / 2, painter.canvas.height * 0.64, ramp(age * 3)
    _band(painter, top, 190, alpha)
    headline(
        painter,
        (result.winner or game.phrase(Saying.NO_WINNER)).upper(),
        middle,
        top + 62,
        72,
        faded(GOLD, alpha),
        middle * 1.6,
        1.4 - 0.4 * eased(age * 4),
    )
    painter.say(result.reason, middle, top + 106, 24, faded(PAPER, alpha), 0.5)
    choices = f"{{cross}} {game.phrase(Saying.REPLAY, 'Again')}      {{start}} Menu"
    painter.say(choices, middle, top + 148, 20, faded(PAPER, ramp(age * 2 - 2)), 0.5)
