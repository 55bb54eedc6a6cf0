"""What the buttons would do just now: in a hold, on the ground, or beside something that can be used."""

import math

import numpy as np

from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.hud.crowd import nearest_rows
from coney.client.ui.painter import Painter, steady
from coney.client.ui.theme import DIM, GREEN, PANEL, PAPER, SODIUM, TROUGH, faded
from coney.sim.anims import Anim
from coney.sim.cards import Prompt, Saying
from coney.sim.combat.actions import ARMS_LENGTH
from coney.sim.combat.aiming import HAND_HEIGHT, LOB_SPEED
from coney.sim.combat.races import NEEDED, RACING, TOLERANCE
from coney.sim.limits import LONE, MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.rules import Hold
from coney.sim.seen import Mark, Seen, State, ThingState
from coney.sim.state import Aiming, Human

TIP_HEIGHT = 36
_SIZE = 20
_DIAL = 56
_LOW_HEALTH = 0.3
_ARC_DOTS, _RING_DOTS, _RING_METRES = 18, 20, 0.6
_MUG = "{triangle} Mug"
_HOLDING = {
    Hold.FRONT: "{square} Strike    {left_stick}+{circle} Throw    " + _MUG,
    Hold.REAR: "{square} Strike    " + _MUG + "    {l2} Let go",
    Hold.MOUNT: "{square} Pound    {circle} Haul up    {l2} Get off",
}


def tip_for(game: Game, own: Human, with_moves: bool) -> str:
    """What is near him comes first, but only while the action button is free for it."""
    is_free = int(own.state) < State.SEIZING and not own.aiming
    return (_scripts_tip(game, own) if is_free else "") or (moves_tip(game, own) if with_moves else "")


def _scripts_tip(game: Game, own: Human) -> str:
    near = [(math.dist(it.position, game.place), slot, it) for slot, it in game.cards(Prompt).items()]
    _, slot, text = min(((gap, slot, it.text) for gap, slot, it in near if gap <= it.radius), default=(0, 0, ""))
    # A door's or a stereo's has its id for a slot, and the button would pick something up first.
    return "" if MAX_HUMANS <= slot < MAX_ENTITIES and own.held == NOBODY and _loose_thing(game) else text


def moves_tip(game: Game, own: Human) -> str:
    state = int(own.state)  # numpy is slow to compare its own numbers with an enum's
    if state == State.DOWN:
        return "Mash {square} to get up"
    if _is_mashing(own):
        return "Press {l1} and {r1} in turn"
    if _is_racing(own):
        steer = "Hold {left_stick} toward the green"
        if state == State.FOLLOWING:
            return steer + " to break free"
        return steer if int(own.anim) == Anim.CUFF_STRUGGLE else game.phrase(Saying.STEER_MUGGING, steer)
    if state == State.LEADING:
        hold = game.hold_led_by(game.session.own_id)
        tip = _HOLDING.get(hold, "").replace(_MUG, game.phrase(Saying.MUG, _MUG))
        return tip + "    {r1} Cuff" * bool(hold == Hold.MOUNT and own.cuffs)
    if state == State.FOLLOWING:
        return "{square} Struggle    {circle} Escape    {r1} Reverse" if game.hold_led_by(own.partner) else ""
    if state != State.FREE:
        return ""
    if own.aiming:
        return "{left_stick} Aim    {square} Throw"
    friends = _friends_in_reach(game, own)
    if any(int(seen.marks) & Mark.CUFFED and int(seen.state) == State.FREE for seen in friends):
        return "{triangle} Take off the cuffs"
    if own.flashes and any(int(seen.state) == State.OUT for seen in friends):
        return game.phrase(Saying.REVIVE, "{left} Revive")
    if own.flashes and game.meters.health < _LOW_HEALTH:
        return "{right} Heal"
    return f"{{triangle}} Pick up the {thing}" if own.held == NOBODY and (thing := _loose_thing(game)) else ""


def _within(game: Game, first: int, end: int, metres: float) -> list[Seen]:
    """What is seen of the entities in a range of ids that are that near, the nearest first."""
    near = (game.picture.entities[int(entity)] for _, entity, *_ in nearest_rows(game, first, end, metres))
    return [drawn.seen for drawn in near if abs(drawn.z - game.place[2]) <= 2]


def _is_racing(own: Human) -> bool:
    state = int(own.state)
    led = int(own.anim) - (state == State.FOLLOWING)
    return state in (State.LEADING, State.FOLLOWING) and led in (*RACING, Anim.MUG_START)


def _is_mashing(own: Human) -> bool:
    return int(own.anim) == Anim.UNCUFFING and own.partner != NOBODY


def _friends_in_reach(game: Game, own: Human) -> list[Seen]:
    near = _within(game, 0, MAX_HUMANS, ARMS_LENGTH + 1) if own.gang != LONE else []
    return [seen for seen in near if int(own.friends) >> int(seen.gang) & 1 and seen.player != own.player]


def _loose_thing(game: Game) -> str:
    simulation = game.session.simulation
    for seen in _within(game, MAX_HUMANS, MAX_ENTITIES, ARMS_LENGTH):
        if seen.state == ThingState.RESTING and simulation.rules.objects[seen.look].grip:
            return simulation.object_names[seen.look].replace("_", " ")
    return ""


@steady
def draw_tip(painter: Painter, text: str, bottom: float) -> None:
    if text:
        middle, width = painter.canvas.width / 2, painter.measure(text, _SIZE, Face.BOLD) + 32
        painter.canvas.rect(middle - width / 2, bottom - TIP_HEIGHT, width, TIP_HEIGHT, PANEL, radius=TIP_HEIGHT / 2)
        painter.say(text, middle, bottom - TIP_HEIGHT + 5, _SIZE, PAPER, 0.5, Face.BOLD)


def mugging_angle(game: Game, own: Human) -> float:
    """The way to push the stick, clockwise from up."""
    return float(game.camera.follow.view_yaw - own.race_angle)


def draw_mugging(painter: Painter, game: Game, own: Human) -> None:
    """A dial as the stick sees it: the way to push in green, and round it how far he has got."""
    if not (_is_racing(own) and own.race):
        return
    canvas, (right, up) = painter.canvas, game.pad.left
    x, y, wanted = canvas.width / 2 + 170, canvas.height * 0.5, mugging_angle(game, own)
    cone = math.radians(TOLERANCE[own.race])
    on_it = math.hypot(right, up) > 0.5 and abs(math.remainder(math.atan2(right, up) - wanted, math.tau)) < cone
    canvas.circle(x, y, _DIAL + 12, PANEL)
    canvas.arc(x, y, _DIAL, wanted - cone, 2 * cone, faded(GREEN, 0.85), _DIAL - 14)
    canvas.circle(x, y, _DIAL + 9, TROUGH, border=6)
    canvas.arc(x, y, _DIAL + 9, 0, math.tau * int(own.race_ticks) / int(NEEDED[own.race]), SODIUM, 6)
    reach = (_DIAL - 18) / max(math.hypot(right, up), 1)
    canvas.circle(x + right * reach, y - up * reach, 10, PAPER if on_it else DIM)


def draw_mashing(painter: Painter, game: Game, own: Human, bottom: float) -> None:
    if _is_mashing(own):
        share = float(own.mash) / game.session.simulation.tuning.combat_mash_goal
        painter.meter(painter.canvas.width / 2 - 120, bottom - TIP_HEIGHT - 24, 240, 14, share, SODIUM)


def draw_aim(painter: Painter, game: Game, own: Human) -> None:
    """The path of a throw at a place, and a ring where any aimed throw will come down."""
    if not own.aiming or int(own.state) != State.FREE:
        return
    mark, hand = np.array((own.aim_x, own.aim_y, own.aim_z), float), np.add(game.place, (0, 0, HAND_HEIGHT))
    angles = np.linspace(0, math.tau, _RING_DOTS, endpoint=False)
    points = mark + _RING_METRES * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    if own.aiming == Aiming.AT_PLACE:
        shares, seconds = np.linspace(0.1, 0.97, _ARC_DOTS), math.dist(mark[:2], hand[:2]) / LOB_SPEED
        arc = hand + (mark - hand) * shares[:, None]
        arc[:, 2] += game.session.simulation.tuning.move_gravity * seconds**2 * shares * (1 - shares) / 2
        points = np.concatenate([points, arc])
    for index, (x, y, depth) in enumerate(painter.canvas.project(points).tolist()):
        if depth > 0:
            painter.canvas.circle(x, y, 3.5, SODIUM if index < _RING_DOTS else faded(PAPER, 0.8))
