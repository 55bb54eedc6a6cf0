"""Both ends' decoders, on damaged traffic. The last test runs the others again with numba's bounds checks on."""

import contextlib
import os
import random
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coney.assets.tables import Character, Tables
from coney.net import frames, messages, packets
from coney.net.feed import Feed
from coney.net.fields import COLUMN, FIELDS, HIGH, LOW
from coney.net.formats import MalformedError
from coney.net.replication import Replication
from coney.net.transport import SERVER, Arrivals, Loopback
from coney.sim.board import Change
from coney.sim.cards import Fade
from coney.sim.inputs import YAW_STEPS, Input
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES, MAX_HUMANS, MAX_REWIND_TICKS
from coney.sim.seen import HEADING_STEPS, History
from coney.sim.simulation import Shared
from coney.sim.state import World
from coney.sim.tuning import Tuning

HUMANS, THINGS = 12, 3


class Wire:
    """A server's and a client's work for each tick, around a world that changes at random."""

    def __init__(self, seed):
        self.chance, self.world, self.history, self.tick = random.Random(seed), World.new(), History.new(), 0
        self.server_end = Loopback()
        self.client_end = self.server_end.connect()
        self.replication = Replication(self.world, serial=1)
        self.world.players[0].human = 0
        self.feed = Feed(messages.Seated(0, 0, self.replication.seat(0, 0, 0)), 1, self.history, 0)
        self.values = np.zeros((MAX_ENTITIES, len(FIELDS)), np.int32)

    def _change_world(self):
        chance = self.chance
        for _ in range(chance.choice([0, 3, 3, 30, 30, 600])):
            entity = chance.choice([*range(HUMANS), *range(MAX_HUMANS, MAX_HUMANS + THINGS)])
            column = chance.randrange(len(FIELDS))
            low, high = (0, HEADING_STEPS - 1) if column == COLUMN["heading"] else (int(LOW[column]), int(HIGH[column]))
            near = int(self.values[entity, column]) + chance.randint(-9, 9)
            self.values[entity, column] = max(low, min(chance.choice([low, high, near, near, near]), high))
        frame = self.world.history.frames[self.tick % HISTORY_TICKS]
        frame.tick, frame.human_end, frame.thing_end = self.tick, HUMANS, MAX_HUMANS + THINGS
        frame.entities.view(np.int32)[:] = self.values.ravel()
        self.world.humans[0].x, self.world.humans[0].money = chance.uniform(-99, 99), chance.getrandbits(31)

    def step(self, down=list, up=list):
        """`down` and `up` stand between the ends. Gives the server's faults."""
        sent = up(self.server_end.receive(0).packets)
        faults = self.replication.take(Arrivals([], [0] * len(sent), sent), self.tick) if sent else {}
        self.replication.feed(self.tick)
        self._change_world()
        self.replication.send(self.server_end, self.tick)
        self.tick += 1
        self.feed.take(down(self.client_end.receive(0).packets), self.tick)
        for _ in range(self.feed.steer() if self.feed.in_step else 0):
            self.feed.add_input(Input.new())
        if packet := self.feed.packet():
            self.client_end.send_packets([SERVER], [packet])
        return faults

    def lose(self, arrived):
        return [packet for packet in arrived if self.chance.random() > 0.2]

    def damage(self, arrived):
        return [damaged(packet, self.chance) if self.chance.random() < 0.3 else packet for packet in arrived]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 3, 20])):
        data[chance.randrange(len(data))] = chance.choice([0, 0x7F, 0x80, 0xFF, chance.randrange(256)])
    return bytes(chance.choice([data] * 6 + [data[: chance.randrange(len(data))], data + chance.randbytes(9)]))


@pytest.mark.parametrize("seed", range(4))
def test_any_frames_arrive_exactly_through_heavy_loss(seed):
    wire, checked = Wire(seed), 0
    for _ in range(200):
        assert wire.step(wire.lose, wire.lose) == {}
        if wire.feed.have == wire.tick - 1:
            slot, checked = wire.feed.have % HISTORY_TICKS, checked + 1
            assert wire.history.frames[slot].tobytes() == wire.world.history.frames[slot].tobytes()
        if wire.feed.own_tick == wire.tick - 1:
            assert wire.feed.own[:-1].tobytes() == wire.world.humans[0].tobytes()
    assert checked > 100


def test_a_client_refuses_damaged_snapshots_or_stays_within_its_ranges():
    refused = 0
    for seed in range(150):
        wire = Wire(seed)
        try:
            for tick in range(40):
                wire.step(down=wire.damage if tick > seed % 5 else list)
                values = np.asarray(wire.history.frames)["entities"][wire.feed.have % HISTORY_TICKS].view(np.int32)
                assert ((values.reshape(-1, len(FIELDS)) >= LOW) & (values.reshape(-1, len(FIELDS)) <= HIGH)).all()
        except MalformedError:
            refused += 1
    assert refused > 100


def test_a_keyframe_of_any_content_is_safe_to_decode_from():
    chance, log, history, decoded = np.random.default_rng(1), packets.new_log(), History.new(), 0
    words = np.asarray(history.frames).view(np.int32).reshape(HISTORY_TICKS, -1)
    for _ in range(20):
        stream = frames.new_stream()
        for part in (np.asarray(stream.tracks), stream.odds, log.deltas):
            part.view(np.uint8)[:] = chance.integers(0, 256, part.view(np.uint8).shape)
        stream.head.tick, stream.head.human_end, stream.head.thing_end = 0, MAX_HUMANS, MAX_ENTITIES
        stream = frames.unpack_keyframe(frames.pack_keyframe(stream))
        log.ticks[:], log.sizes[:] = range(packets.LOG_TICKS), chance.integers(1, 1001, packets.LOG_TICKS)
        while frames.decode_next(stream, log, words):
            frames.publish_frame(stream, words, stream.head.tick)
            assert 0 <= stream.head.human_end <= MAX_HUMANS <= stream.head.thing_end <= MAX_ENTITIES
            decoded += 1
    assert decoded == 20 * (packets.LOG_TICKS - 1)


def test_a_server_faults_damaged_inputs_or_feeds_a_sound_pad():
    faulted = 0
    for seed in range(150):
        wire = Wire(seed)
        pad = wire.world.players[0].input
        with contextlib.suppress(MalformedError):  # a false acknowledgement spoils only its sender's snapshots
            while wire.tick < 40 and not (faults := wire.step(up=wire.damage)):
                assert 1 <= wire.tick - 1 - pad.view_tick <= MAX_REWIND_TICKS
                assert 0 <= pad.yaw < YAW_STEPS
            faulted += bool(faults)
    assert faulted > 100


RULES = messages.Rules(Tables(characters={1: Character("Swan", "swan", "warrior", damage={12: 5})}), Tuning(), Shared())
TO_CLIENT = [
    messages.Level(1, "boardwalk", "brawl", 7, RULES, {"level": "ab12"}),
    messages.BoardChanges.of([Change(Fade, 0, -1, Fade(0.0, 1.0, 5, 30)), Change(Fade, 1, 2, None)]),
    messages.RosterChanges({0: messages.Presence("闘士", True), 1: None}),
]
TO_SERVER = [messages.Hello("1"), messages.Join("Zoë", "", b"proof"), messages.Ready(1, b"x"), messages.Say("hi")]
MESSAGES = [(each, messages.to_client, messages.from_server) for each in TO_CLIENT]
MESSAGES += [(each, messages.to_server, messages.from_client) for each in TO_SERVER]


@pytest.mark.parametrize(("message", "build", "parse"), MESSAGES)
@given(chance=st.randoms(use_true_random=True))
def test_a_damaged_message_is_refused_or_is_a_message(message, build, parse, chance):
    assert parse(build(message), 1 << 20) == message
    with contextlib.suppress(MalformedError):
        other = parse(damaged(build(message), chance), 1 << 20)
        assert parse(build(other), 1 << 20) == other


@pytest.mark.skipif(bool(numba.config.BOUNDSCHECK), reason="this is that run")
def test_no_decoder_reads_or_writes_out_of_bounds():
    files = (__file__, Path(__file__).with_name("test_hostile_state.py"))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        *files,
        "-k",
        "not message and not rules",
    ]
    run = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
