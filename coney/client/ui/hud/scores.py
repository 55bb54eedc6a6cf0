"""Who is winning: the leaders in the corner, and the whole scoreboard on request."""

from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.painter import Painter, steady
from coney.client.ui.theme import CLEAR, DIM, GOLD, INK, PANEL, PAPER, SODIUM, TROUGH, faded, from_bytes
from coney.sim.cards import Standing
from coney.sim.limits import MAX_HUMANS

_LEADERS = 3
_ROW = 29


def _shown(game: Game, count: int) -> list[tuple[int, int, Standing]]:
    """The first few as (rank, human, standing), the last of which gives way to the player if he is further down."""
    ranking = game.ranking
    rows = [(rank, *entry) for rank, entry in enumerate(ranking[:count], 1)]
    if (own := game.own_rank) and own > count:
        rows[-1] = (own, *ranking[own - 1])
    return rows


def draw_leaders(painter: Painter, game: Game, right: float, top: float) -> None:
    if game.ranking and game.ranking[0][1].knockouts:
        _draw_leaders(painter, tuple(_shown(game, _LEADERS + 1)), game.session.own_id, right, top)


@steady
def _draw_leaders(
    painter: Painter, rows: tuple[tuple[int, int, Standing], ...], own: int, right: float, top: float
) -> None:
    canvas = painter.canvas
    canvas.rect(right - 280, top - 6, 280 + canvas.width - right, 26 * len(rows) + 12, CLEAR, right=PANEL)
    for rank, human, standing in rows:
        colour = SODIUM if human == own else PAPER
        canvas.text(
            f"{rank}. {canvas.elide(standing.name, 19, 160, Face.BOLD)}", right - 40, top, 19, colour, 1, Face.BOLD, 0.9
        )
        canvas.text(str(standing.knockouts), right, top, 19, GOLD, 1, Face.BOLD, 0.9)
        top += 26


def draw_scoreboard(painter: Painter, game: Game) -> None:
    canvas, session = painter.canvas, game.session
    rows = _shown(game, max(int((canvas.height - 250) // _ROW), 1))
    width, height = 620, 126 + _ROW * len(rows)
    left, top = (canvas.width - width) / 2, (canvas.height - height) / 2
    canvas.rect(left, top, width, height, faded(INK, 0.88))
    canvas.rect(left, top + 9, width, 2, PAPER)
    title = f"{session.mode} · {session.level_name}".replace("-", " ").upper()
    canvas.text(canvas.elide(title, 30, width - 200, Face.TITLE), left + 24, top + 20, 30, SODIUM, face=Face.TITLE)
    if game.online:
        present = sum(member.present for member in session.roster.values())
        canvas.text(f"{present} online", left + width - 24, top + 28, 20, DIM, 1)
    for heading, x in (("KOs", 430), ("Falls", 510), ("Ping", width - 24)):
        canvas.text(heading, left + x, top + 74, 18, DIM, 1, Face.BOLD)
    gangs = {member: gang for gang in session.tables.gangs for member in gang.members}
    for index, (rank, human, standing) in enumerate(rows):
        y, own = top + 104 + index * _ROW, human == session.own_id
        if own or index % 2 == 0:
            canvas.rect(left + 12, y - 2, width - 24, _ROW, SODIUM if own else faded(TROUGH, 0.5))
        colour = INK if own else PAPER
        seen = game.picture.entities[human].seen if 0 <= human < MAX_HUMANS else None
        member = None if seen is None else session.roster.get(int(seen.player))
        if seen is not None and (gang := gangs.get(int(seen.look))):
            canvas.circle(left + 78, y + 12.5, 8, INK)
            canvas.circle(left + 78, y + 12.5, 6, from_bytes(gang.colour))
        canvas.text(canvas.elide(standing.name, 20, 272, Face.BOLD), left + 94, y, 20, colour, face=Face.BOLD)
        ping = "CPU" if member is None else f"{member.ping_ms:.0f}" if member.present else "away"
        for value, x in ((rank, 58), (standing.knockouts, 430), (standing.falls, 510), (ping, width - 24)):
            canvas.text(str(value), left + x, y, 20, colour, 1)
