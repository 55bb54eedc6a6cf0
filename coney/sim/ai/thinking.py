"""A tick of every brain."""

from coney.assets.tables import BrainType
from coney.jit.kernels import entry, kernel
from coney.sim.ai.census import take_census
from coney.sim.ai.fighting import carry_on, fight
from coney.sim.ai.goals import Outcome, keep_to_post, pursue
from coney.sim.ai.handling import Want, find_thing, handle
from coney.sim.ai.senses import apart, has_post, is_fit, scan, set_target
from coney.sim.ai.state import NO_ATTACK, PEACEFUL, Aim, Brains, Goal, Mind, News, report
from coney.sim.ai.walkers import JOG, OBSTACLE_RANGE, STALLED_TICKS, Wish
from coney.sim.inputs import Command
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import Human, World

_SCANS_A_TICK = 12  # each looks at everyone, so this is what keeps a tick's cost in proportion to the crowd
_IDLE_SCAN_TICKS = 15
_FIGHT_SCAN_TICKS = 30
_WEAPON_RANGE, _WARRIORS_WEAPON_RANGE = 2.0, 1.5
_FRIGHT_TICKS = 300


@kernel
def _present_goal(world: World, brains: Brains, me: Human, mind: Mind) -> Goal:
    """His own goal, else his gang's, else to mind his business."""
    if mind.depth > 0:
        return mind.goals[mind.depth - 1]
    crew = brains.crews[me.gang]
    if mind.posting != crew.postings:
        mind.posting, mind.spot_x, mind.spot_y, mind.spot_z = crew.postings, me.x, me.y, me.z
        mind.spot_until, mind.scan_at, mind.going, mind.arrived = 0, world.tick, 0, 0
    if crew.chief != NOBODY and (crew.overrides or not crew.has_tactic):
        return crew.command
    if crew.routed and mind.deserts:
        return brains.flight
    return crew.duty if crew.has_tactic else brains.crews[LONE].duty


@kernel
def _is_gone(world: World, goal: Goal) -> bool:
    if goal.entity >= MAX_HUMANS:
        return world.things[goal.entity - MAX_HUMANS].generation != goal.generation
    return goal.entity != NOBODY and world.humans[goal.entity].generation != goal.generation


@kernel
def _end_goal(world: World, brains: Brains, who: int, outcome: int) -> None:
    mind = brains.minds[who]
    mind.depth -= 1
    mind.posting, mind.spot_until, mind.going, mind.scan_at = 0, 0, 0, world.tick
    set_target(world, brains, who, NOBODY)
    if mind.goals[mind.depth].token != 0:
        report(brains, News.GOAL_ENDED.value, who, outcome, mind.goals[mind.depth].token)


@kernel
def _take_fright(world: World, mind: Mind) -> None:
    goal = mind.goals[0]
    goal.aim, goal.entity, goal.generation = Aim.AVOID, mind.grudge, world.humans[mind.grudge].generation
    goal.radius, goal.pace, goal.leash, goal.token = 20.0, JOG, PEACEFUL, 0
    mind.depth, goal.until = 1, world.tick + _FRIGHT_TICKS


@kernel
def _arm_himself(world: World, brains: Brains, who: int) -> bool:
    """Between attacks he may stop for a weapon that lies near. True while he is after one."""
    me, mind = world.humans[who], brains.minds[who]
    if me.held != NOBODY or not mind.wants_weapon or mind.attack != NO_ATTACK:
        return False
    if world.tick >= mind.thing_until:
        distance = apart(me, world.humans[mind.target])
        has_time = distance > 2.5 or world.humans[mind.target].state >= State.RISING
        found = mind.thing == NOBODY and has_time
        reach = _WARRIORS_WEAPON_RANGE if mind.type == BrainType.WARRIOR else _WEAPON_RANGE
        mind.thing = find_thing(world, brains, who, who, reach, Want.WEAPON.value) if found else NOBODY
        mind.thing_until = world.tick + (60 if mind.thing != NOBODY else 5 if distance > mind.far_range else 20)
    return mind.thing != NOBODY and handle(world, brains, who, mind.thing, JOG, Command.ACTION.value)


@kernel
def _break_through(world: World, brains: Brains, who: int) -> None:
    """The path graph knows nothing of things, so he smashes one that holds him up."""
    walker, intent = brains.traffic.walkers[who], world.intents[who]
    if walker.wish == Wish.TRAVEL and walker.effort >= STALLED_TICKS and intent.command == Command.NONE:
        thing = find_thing(world, brains, who, who, OBSTACLE_RANGE, Want.OBSTACLE.value)
        if thing != NOBODY:
            intent.command, intent.target = Command.CROSS, thing


@kernel
def _act(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> int:
    me, mind = world.humans[who], brains.minds[who]
    if mind.target == NOBODY:
        return pursue(world, brains, mesh, who, goal)
    me.in_shadow = 0  # only players stalk
    if goal.aim != Aim.STRIKE and _arm_himself(world, brains, who):
        return Outcome.BUSY.value
    grip = brains.grips[world.things[me.held - MAX_HUMANS].type] if me.held != NOBODY else 0
    struck = fight(world, brains, who, grip, goal.value if goal.aim == Aim.STRIKE else NO_ATTACK)
    if has_post(goal) and not struck and mind.attack == NO_ATTACK:
        keep_to_post(world, brains, who, goal)
    return Outcome.DONE.value if struck and goal.aim == Aim.STRIKE else Outcome.BUSY.value


@kernel
def _think(world: World, brains: Brains, mesh: Mesh, who: int, may_scan: bool) -> bool:
    """True if he scanned."""
    me, mind = world.humans[who], brains.minds[who]
    timid = mind.type >= BrainType.CIVILIAN and mind.hits_back and not (mind.fights or mind.off)
    if timid and mind.depth == 0 and mind.grudge != NOBODY and world.tick - mind.hit_at < 5:
        _take_fright(world, mind)
    goal = _present_goal(world, brains, me, mind)
    mind.aim = goal.aim
    named = goal.aim == Aim.FIGHT or goal.aim == Aim.STRIKE
    if mind.depth > 0:
        beaten = named and not is_fit(world.humans[goal.entity])
        if (
            beaten
            or _is_gone(world, goal)
            or 0 < goal.until <= world.tick
            or (goal.aim == Aim.FIGHT and not mind.fights)
        ):
            _end_goal(world, brains, who, Outcome.FAILED.value if _is_gone(world, goal) else Outcome.DONE.value)
            return False
    scans = may_scan and world.tick >= mind.scan_at and not (named or mind.off) and me.state == State.FREE
    scans = scans and (mind.attack == NO_ATTACK or mind.target == NOBODY)
    if scans:
        scan(world, brains, mesh, who, goal)
        mind.scan_at = world.tick + (_IDLE_SCAN_TICKS if mind.target == NOBODY else _FIGHT_SCAN_TICKS) + (who & 3)
    elif named or mind.off or goal.leash == PEACEFUL:
        set_target(world, brains, who, goal.entity if named else NOBODY)
    world.intents[who].target = mind.target
    if me.state != State.FREE:
        world.intents[who].lock = mind.target != NOBODY and me.in_stance
        carry_on(world, brains, mesh, who, goal)
    elif not _is_gone(world, goal):
        outcome = _act(world, brains, mesh, who, goal)
        _break_through(world, brains, who)
        if outcome != Outcome.BUSY and mind.depth > 0:
            _end_goal(world, brains, who, outcome)
    return scans


@entry
def think(world: World, brains: Brains, mesh: Mesh) -> tuple[int, int]:
    """Gives the count of humans and the tick, which are slow to read from Python."""
    take_census(world, brains)
    scans = 0
    for turn in range(world.human_end):
        who = (turn + world.tick * _SCANS_A_TICK) % world.human_end
        me, mind = world.humans[who], brains.minds[who]
        idle = mind.suspended or (mind.off and mind.depth == 0)
        if is_fit(me) and mind.generation == me.generation and not idle and (me.player == NOBODY or mind.off):
            scans += _think(world, brains, mesh, who, scans < _SCANS_A_TICK)
        elif me.player == NOBODY:
            mind.target, mind.attack = NOBODY, NO_ATTACK
    return world.human_end, world.tick
