"""Enters a disc's level in the original's order: the preloads, `global.lua`, the level's script, the start callback."""

import dataclasses

from coney.assets.store import AssetStore
from coney.errors import ConeyError
from coney.scripting.cast import Cast
from coney.scripting.disc.configuration import Configuration
from coney.scripting.disc.markers import complete_markers, scripted_markers
from coney.scripting.disc.modes import GAMES, STORY, level_number, own_modes
from coney.scripting.natives.rumble import Rumble
from coney.scripting.natives.story import Story
from coney.scripting.session import Session
from coney.scripting.stage import Stage
from coney.sim.board import Board
from coney.sim.cards import Air, FogColour, ScriptLight, Weather

_PRELOADS = ("enum_preload", "config_preload", "config_preload2", "config_preload3")
_FRONT_END = "level100"
_RUMBLE_MENU = ("rumble_preload", "rumble_data", "rumble_gang", "rumble_arena")
_LOOKS = (Air, FogColour, ScriptLight, Weather)
