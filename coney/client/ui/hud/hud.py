"""Lays the parts of the HUD out on the screen."""

from coney.client.game import Game
from coney.client.preferences import CONTROLS_CARD, NAME_TAGS, NET_GRAPH
from coney.client.settings import Settings
from coney.client.ui.hud import crowd, fighter, network, radar, scores, scripted
from coney.client.ui.painter import Painter
from coney.client.ui.theme import BLOOD, GOLD, eased, faded, ramp
from coney.sim.cards import Hint, HudHidden, Intro, Result, Stopwatch, Tally
from coney.sim.inputs import Button
from coney.sim.limits import LONE
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import Human

_MARGIN = 28
_CONTROLS_SECONDS = 10
_KNOCKOUT_SECONDS = 1.2


class Hud:
    def __init__(self, painter: Painter, settings: Settings, mesh: Mesh) -> None:
        self._painter, self._settings = painter, settings
        self._panel, self._radar = fighter.FighterPanel(), radar.Radar(mesh)
        self._controls_until: float | None = None
        self._card_presses = 0

    def draw(self, game: Game, seconds: float, typing: bool) -> None:
        painter, canvas = self._painter, self._painter.canvas
        right, text_width = canvas.width - _MARGIN, canvas.width - 2 * radar.RADIUS - 3 * _MARGIN
        introducing = (intro := game.card(Intro)) and game.tick < intro.starts
        cinematic = introducing or game.card(HudHidden) or game.screen.letterbox > 0.5 or game.card(Result)
        floor = scripted.draw_hint(painter, game, _MARGIN, min(text_width, 760))
        if game.hud_forced or not cinematic:
            self._draw_play(game, seconds, right, floor)
        scripted.draw_announcements(painter, game)
        scripted.draw_intro(painter, game)
        scripted.draw_result(painter, game)
        network.draw_chat(
            painter, game, _MARGIN, min(floor - 8, canvas.height - 160 * typing), min(text_width, 560), typing
        )
        if self._settings[NET_GRAPH]:
            network.draw_net_graph(painter, game, right, canvas.height - 2 * radar.RADIUS - 70)
        if game.pad.buttons & Button.SELECT:
            scores.draw_scoreboard(painter, game)

    def _draw_play(self, game: Game, seconds: float, right: float, floor: float) -> None:
        painter, own, others = self._painter, game.session.own, crowd.Crowd(game)
        if self._settings[NAME_TAGS]:
            crowd.draw_tags(painter, game, others)
        crowd.draw_marks(painter, game)
        if (options := game.hud_options).radar:
            middle = right - radar.RADIUS, painter.canvas.height - _MARGIN - radar.RADIUS
            self._radar.draw(painter.canvas, game, others, *middle, options.radar_scale)
        if game.session.host is None:
            network.draw_ping(painter, game, right + 14, painter.canvas.height - 32)
        top: float = _MARGIN
        if own is not None and options.panel:
            top = self._panel.draw(painter, game, own, _MARGIN, _MARGIN - 6, seconds)
        top = scripted.draw_objectives(painter, game, _MARGIN, top + 6, bool(game.pad.buttons & Button.UP))
        scripted.draw_stopwatch(painter, game)
        if game.cards(Tally):
            scripted.draw_tallies(painter, game, right, _MARGIN)
        else:
            scores.draw_leaders(painter, game, right, _MARGIN - 6)
        if own is None:
            scripted.draw_tip(painter, "Watching until there is a place    {square} Next", floor)
        else:
            self._draw_own(game, own, floor)
        self._draw_controls(game, seconds, max(top + 10, 190))

    def _draw_own(self, game: Game, own: Human, floor: float) -> None:
        painter, width, height = self._painter, self._painter.canvas.width, self._painter.canvas.height
        fighter.draw_target(painter, game, own, 98 if game.card(Stopwatch) else _MARGIN - 4)
        if own.state >= State.DYING:
            scripted.headline(painter, "KNOCKED OUT", width / 2, height * 0.4, 56, BLOOD, width)
        elif game.pad.buttons & Button.R2 and own.gang != LONE:
            fighter.draw_orders(painter, game)
        elif own.state == State.DOWN:
            scripted.draw_tip(painter, "Mash {square} to get up", floor)
        elif own.state == State.FOLLOWING:
            scripted.draw_tip(painter, "{square} Struggle    {circle} Escape    {r1} Reverse", floor)
        else:
            scripted.draw_prompt(painter, game, floor)
        if (age := game.seconds - game.scored_at) < _KNOCKOUT_SECONDS:
            colour = faded(GOLD, ramp((_KNOCKOUT_SECONDS - age) * 4))
            scripted.headline(
                painter, "KNOCKOUT", width / 2, height * 0.16, 44, colour, width, 1.5 - 0.5 * eased(age * 6)
            )

    def _draw_controls(self, game: Game, seconds: float, top: float) -> None:
        if self._controls_until is None:
            self._controls_until = seconds + _CONTROLS_SECONDS * self._settings[CONTROLS_CARD]
        if game.card_presses != self._card_presses:
            self._card_presses = game.card_presses
            self._controls_until = seconds + (0 if seconds < self._controls_until else 6 * _CONTROLS_SECONDS)
        elif game.cards(Hint) and not self._card_presses:
            self._controls_until = seconds  # the script is doing the teaching
        if seconds < self._controls_until:
            fighter.draw_controls(self._painter, _MARGIN, top, self._controls_until - seconds)
