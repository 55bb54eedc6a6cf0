"""Any state that passes a client's checks is safe to predict from and to draw. Another test adds bounds checks."""

import dataclasses
import random

import numpy as np
import pytest

from coney.net import drawing
from coney.net.client import DisconnectedError
from coney.net.fields import FIRST_ENTITY_WORD, HIGH, LOW, WORDS, frame_words
from coney.net.own import HUMAN, own_bounds
from coney.net.picture import Picture
from coney.net.prediction import Prediction
from coney.sim.bindings import USUAL_BINDINGS
from coney.sim.inputs import Input
from coney.sim.limits import MAX_ENTITIES, MAX_HUMANS
from coney.sim.simulation import Simulation
from coney.sim.state import Trait
from coney.sim.tuning import LARGEST_VALUE, Tuning
from tests.support.network import Network, store


def within(chance, low, high, wildness):
    """Mostly small values, which meet each other, and sometimes a range's ends or anything between."""
    wild = np.choose(chance.integers(0, 3, low.shape), [low, high, chance.integers(low, high, endpoint=True)])
    tame = chance.integers(-1, np.where(high < 2048, high + 1, 40))
    return np.where(chance.random(low.shape) < wildness, wild, tame).clip(low, high).astype(np.int32)


def any_own(chance, wildness):
    low, high, masks = own_bounds()
    own = within(chance, low, high, wildness)
    sizes = np.where(chance.random(len(own)) < wildness, 10 ** chance.uniform(-40, 9, len(own)), 0.7)
    own = np.where(masks == -1, own, (sizes * chance.uniform(-1, 1, len(own))).astype(np.float32).view(np.int32))
    me = own[:-1].view(HUMAN)[0]
    me.generation, me.player, me.traits, own[-1] = 1, 0, me.traits & ~Trait.BRAIN_DRIVEN, max(1, own[-1])
    if chance.random() > wildness:
        me.anim_set = me.clip_set = me.air_ticks = 0
    return own


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("wildness", [0.02, 0.2, 1.0])
def test_prediction_and_drawing_survive_any_sound_state(wildness):
    chance, simulation = np.random.default_rng(7), Simulation(store(), "fightyard", store().tables())
    history, picture, easel, pad = simulation.world.history, Picture.new(), drawing.Easel.new(), Input.new()
    history.frames["human_end"][:], history.frames["thing_end"][:], stepped = MAX_HUMANS, MAX_ENTITIES, 0
    for attempt in range(700):
        if attempt % 50 == 0:
            entities = within(chance, np.tile(LOW, MAX_ENTITIES), np.tile(HIGH, MAX_ENTITIES), wildness)
            frame_words(history)[:, FIRST_ENTITY_WORD : FIRST_ENTITY_WORD + WORDS * MAX_ENTITIES] = entities
            odd = {name: float(chance.choice([0, 1e-300, LARGEST_VALUE])) for name in vars(Tuning())}
            simulation.tuning = Tuning(**{name: odd[name] for name in odd if chance.random() < wildness / 2})
        prediction = Prediction(simulation, 0, 40, any_own(chance, wildness))
        for tick in range(41, 45):
            pad.buttons, pad.left_x, pad.left_y = (*chance.integers(0, 1 << 16, 3) & chance.integers(0, 1 << 16, 3),)
            pad.view_tick = tick - 1
            prediction.predict(tick, pad)
            now = easel.now
            now.shown, now.have, now.own, now.own_tick, now.own_time = 39.5, 40, prediction.own_id, tick, tick - 0.5
            drawing.draw(picture, easel, history, prediction.path, simulation.rules, simulation.mesh)
            stepped += prediction.own.tobytes() != prediction.path[tick - 1].tobytes()
    assert stepped > 1400


def any_like(value, chance):
    """The same shape, with a few of its numbers as extreme as a message can carry."""
    if dataclasses.is_dataclass(value):
        return type(value)(**{name: any_like(each, chance) for name, each in vars(value).items()})
    if isinstance(value, dict):
        return {any_like(key, chance): any_like(each, chance) for key, each in list(value.items())[:3]}
    if isinstance(value, list | tuple):
        return type(value)(any_like(each, chance) for each in value)
    if type(value) in (int, float) and chance.random() < 0.03:
        return chance.choice([0, -1, -(1 << 31), (1 << 31) - 1] if type(value) is int else [0.0, 1e300, -1e300])
    return value


def test_any_rules_are_taken_or_refused_in_a_line():
    network, chance, refused = Network(), random.Random(1), 0
    session = network.join().session
    rules = network.server.venue.rules.whole()
    rules.tables.bindings[:] = USUAL_BINDINGS
    for _ in range(300):
        try:
            session._adopt(dataclasses.replace(rules, tables=any_like(rules.tables, chance)))
        except DisconnectedError:
            refused += 1
    assert 0 < refused < 300
