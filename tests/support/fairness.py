"""One player attacks another who runs about. Counts the attacks that connect on his screen, and on the server."""

import math
import random
from dataclasses import dataclass, field

from coney.sim.inputs import Button
from coney.sim.limits import HISTORY_TICKS, MAX_HUMANS
from coney.sim.maths import TAU
from coney.sim.referee.judging import judge
from coney.sim.seen import POSITION_STEPS, State
from coney.sim.state import Happening
from tests.support.network import Network, match, push


@dataclass
class Tally:
    on_screen: set = field(default_factory=set)  # of rounds
    on_server: set = field(default_factory=set)
    corrections_m: list = field(default_factory=list)

    @property
    def landed(self):
        return len(self.on_screen & self.on_server) / len(self.on_screen)


def _connected(world, attacker):
    events = world.events[: world.event_count]
    blows = (events["kind"] == Happening.HIT) | (events["kind"] == Happening.SEIZED)
    return bool((blows & (events["other"] == attacker) & (events["subject"] < MAX_HUMANS)).any())


class Pursuit:
    """In each round the runner sets off from within reach, in any direction. The attacker presses once, soon after."""

    def __init__(self, link, button=Button.SQUARE, compensated=True, seed=0):
        self.tally, self._button, self._chance = Tally(), button, random.Random(seed)
        self._network = network = Network(match(mode="free-for-all", ai=0), seed)
        self._attacker, self._runner = network.join("Attacker", link), network.join("Runner")
        self._screen = match().simulation  # a referee of what the attacker has drawn
        self._round, self._patience, self._course, self._pace, self._corrections = 0, -1, 0.0, 0.0, 0
        self._power = float(self._attacker.session.own.power)
        network.run(5)
        self._attacker.hands, self._runner.hands = self._attack, self._run
        self._attacker.eyes, network.after_tick = self._note_correction, self._note_server
        self._submit, self._attacker.session.submit = self._attacker.session.submit, self._submit_and_judge
        if not compensated:
            self._step, network.server.match.step = network.server.match.step, self._step_in_the_present

    def play(self, rounds):
        network, chance = self._network, self._chance
        for _ in range(rounds):
            self._round, self._pace, self._course = self._round + 1, 0.0, chance.uniform(0, TAU)
            self._patience = -1
            network.place(self._attacker, 0, 0)
            network.place(self._runner, 0, chance.uniform(0.9, 1.5), self._course)
            for player in (self._attacker, self._runner):
                human = network.world.humans[player.session.own_id]
                human.health, human.power = human.max_health, self._power
            network.run(0.5)
            self._patience, self._pace = chance.randrange(6), chance.choice([0.8, 1.0])
            network.run(1.5)
        return self.tally

    def _run(self, _player, pad):
        push(pad, self._course, self._pace)

    def _attack(self, player, pad):
        runner = player.picture.entities[self._runner.session.own_id]
        moving = math.hypot(runner.vx, runner.vy) > 1
        pad.buttons = self._button * (moving and self._patience == 0)
        self._patience -= moving

    def _submit_and_judge(self, pad):
        self._submit(pad)
        session, world, runner = self._attacker.session, self._screen.world, self._runner.session.own_id
        tick, drawn = session.feed.tick - 1, session.picture.entities[runner]
        frame = world.history.frames[(tick - 1) % HISTORY_TICKS]
        frame.entities[runner], frame.human_end = drawn.seen, 2
        frame.tick, seen = round(session.picture.tick), frame.entities[runner]
        seen.x, seen.y = round(drawn.x * POSITION_STEPS), round(drawn.y * POSITION_STEPS)
        world.tick, world.human_end, world.event_count = tick, 2, 0
        world.humans[session.own_id] = world.humans[runner] = session.own
        stand_in = world.humans[runner]
        stand_in.generation, stand_in.warps, stand_in.state = seen.generation, seen.warps, State.FREE
        world.intents[session.own_id].view_tick = tick - 1
        judge(world, self._screen.rules, self._screen.mesh)
        if _connected(world, session.own_id):
            self.tally.on_screen.add(self._round)

    def _step_in_the_present(self):
        self._network.world.players["input"]["view_tick"] = self._network.world.tick - 1
        self._step()

    def _note_server(self):
        if _connected(self._network.world, self._attacker.session.own_id):
            self.tally.on_server.add(self._round)

    def _note_correction(self, player):
        stats = player.session.stats
        if stats.corrections != self._corrections and self._round:
            self.tally.corrections_m.append(stats.last_correction_m)
        self._corrections = stats.corrections
