"""Lays the parts of the HUD out on the screen."""

from coney.client.game import Game
from coney.client.preferences import CONTROLS_CARD, NAME_TAGS, NET_GRAPH, PROMPTS
from coney.client.settings import SUBTITLES, Settings
from coney.client.ui.hud import crowd, fighter, knacks, network, prompts, radar, scores, scripted
from coney.client.ui.painter import Painter
from coney.client.ui.theme import BLOOD, GOLD, eased, faded, ramp
from coney.sim.cards import Hint, HudHidden, Intro, Knack, OrdersRule, Performance, Result, ScriptMenu, Stopwatch, Tally
from coney.sim.inputs import Button
from coney.sim.limits import LONE
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import Human

_MARGIN, _GAP = 28, 10
_CONTROLS_SECONDS = 12
_KNOCKOUT_SECONDS = 1.2


class Hud:
    def __init__(self, painter: Painter, settings: Settings, mesh: Mesh) -> None:
        self._painter, self._settings = painter, settings
        self._panel, self._radar = fighter.FighterPanel(), radar.Radar(painter.canvas, mesh)
        self._crowd = crowd.Crowd(painter)
        self._controls_until: float | None = None
        self._card_presses = 0

    def put_controls_away(self) -> None:
        self._controls_until = 0.0

    def draw(self, game: Game, seconds: float, typing: bool) -> None:
        painter, canvas = self._painter, self._painter.canvas
        right, text_width = canvas.width - _MARGIN, canvas.width - 2 * radar.RADIUS - 3 * _MARGIN
        introducing = (intro := game.card(Intro)) and game.tick < intro.starts
        cinematic = introducing or game.card(HudHidden) or game.screen.letterbox > 0.5 or game.card(Result)
        if game.cards(Performance):
            scripted.draw_scene_texts(painter, game, self._settings[SUBTITLES])
        floor = scripted.draw_hint(painter, game, _MARGIN, min(text_width, 760))
        top = self._draw_play(game, seconds, right, floor) if game.hud_forced or not cinematic else 0
        scripted.draw_announcements(painter, game, top)
        if game.card(ScriptMenu):
            scripted.headline(painter, "Choosing what to play", canvas.width / 2, canvas.height / 2, 32, GOLD, right)
        scripted.draw_intro(painter, game)
        scripted.draw_result(painter, game)
        above_tips = min(floor - prompts.TIP_HEIGHT - 2 * _GAP, canvas.height - 160 * typing)
        network.draw_chat(painter, game, _MARGIN, above_tips, min(text_width, 560), typing)
        if self._settings[NET_GRAPH]:
            network.draw_net_graph(painter, game, right, canvas.height - 2 * radar.RADIUS - 70)
        if game.pad.buttons & Button.SELECT:
            scores.draw_scoreboard(painter, game)

    def _draw_play(self, game: Game, seconds: float, right: float, floor: float) -> float:
        """Gives the first line under the panel and the objectives."""
        painter, own, others = self._painter, game.session.own, self._crowd
        others.find(game)
        if self._settings[NAME_TAGS]:
            others.draw_tags(painter, game)
        crowd.draw_marks(painter, game)
        if (options := game.hud_options).radar:
            middle = right - radar.RADIUS, painter.canvas.height - _MARGIN - radar.RADIUS
            self._radar.draw(painter, game, others, *middle, options.radar_scale)
        if game.session.host is None:
            network.draw_ping(painter, game, right + 18, painter.canvas.height - 28)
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
            prompts.draw_tip(painter, "Watching until there is a place    {square} Next", floor - _GAP)
        else:
            self._draw_own(game, own, floor)
        self._draw_controls(game, seconds, max(top + 50, 210))
        return top + 4

    def _draw_own(self, game: Game, own: Human, floor: float) -> None:
        painter, width, height = self._painter, self._painter.canvas.width, self._painter.canvas.height
        fighter.draw_target(painter, game, own, 98 if game.card(Stopwatch) else _MARGIN - 4)
        if int(own.state) >= State.DYING:
            scripted.headline(painter, "KNOCKED OUT", width / 2, height * 0.4, 56, BLOOD, width)
        elif knack := game.card(Knack):
            prompts.draw_tip(painter, knacks.TIPS.get(knack.game, ""), floor - _GAP)
            knacks.draw_knack(painter, game, knack)
        elif game.pad.buttons & Button.R2 and own.gang != LONE and game.card(OrdersRule) != OrdersRule(shown=False):
            fighter.draw_orders(painter, game)
        else:
            prompts.draw_tip(painter, prompts.tip_for(game, own, self._settings[PROMPTS]), floor - _GAP)
            prompts.draw_mugging(painter, game, own)
            prompts.draw_mashing(painter, game, own, floor - _GAP)
            prompts.draw_aim(painter, game, own)
        if (age := game.seconds - game.scored_at) < _KNOCKOUT_SECONDS:
            colour = faded(GOLD, ramp((_KNOCKOUT_SECONDS - age) * 4))
            scripted.headline(
                painter, "KNOCKOUT", width / 2, height * 0.16, 44, colour, width, 1.5 - 0.5 * eased(age * 6)
            )

    def _draw_controls(self, game: Game, seconds: float, top: float) -> None:
        if self._controls_until is None:
            self._controls_until = game.level_began + _CONTROLS_SECONDS * self._settings[CONTROLS_CARD]
        if game.card_presses != self._card_presses:
            self._card_presses = game.card_presses
            self._controls_until = seconds + (0 if seconds < self._controls_until else 5 * _CONTROLS_SECONDS)
        elif game.cards(Hint) and not self._card_presses:
            self._controls_until = seconds  # the script is doing the teaching
        if seconds < self._controls_until and not game.pad.buttons & Button.SELECT:
            fighter.draw_controls(self._painter, _MARGIN, top, ramp(self._controls_until - seconds))
