"""A kernel that finds who or what is nearest to a place in the picture."""

from coney.client.motion import is_present
from coney.jit.kernels import entry
from coney.jit.records import F32, I32, Record, Rows
from coney.net.picture import Picture
from coney.sim.maths import length


class Near(Record):
    distance: F32  # over the ground
    entity: I32
    x: F32
    y: F32
    z: F32
    state: I32
    health: I32
    player: I32
    gang: I32


@entry
def find_nearest(found: Rows[Near], picture: Picture, first: int, end: int, x: float, y: float, metres: float) -> int:
    """Fill `found` from a range of ids, the nearest first and without the own human, and give the count."""
    count = 0
    for entity in range(first, end):
        drawn = picture.entities[entity]
        if not is_present(drawn) or entity == picture.own:
            continue
        distance, place = length(drawn.x - x, drawn.y - y), min(count, len(found) - 1)
        if distance > metres or (count == len(found) and distance >= found[place].distance):
            continue
        while place > 0 and found[place - 1].distance > distance:
            found[place] = found[place - 1]
            place -= 1
        near, seen, count = found[place], drawn.seen, min(count + 1, len(found))
        near.distance, near.entity, near.x, near.y, near.z = distance, entity, drawn.x, drawn.y, drawn.z
        near.state, near.health, near.player, near.gang = seen.state, seen.health, seen.player, seen.gang
    return count
