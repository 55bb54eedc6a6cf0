"""The settings of input, the HUD and the player, which join the display's in one store."""

from typing import Any

from coney.client.input.bindings import KEY_BINDINGS, PAD_BINDINGS
from coney.client.setting import Setting

MOUSE_SPEED = Setting("Input/MouseSpeed", 1.0, "How far the mouse turns the camera.", low=0.1, high=5.0, step=0.1)
INVERT_LOOK = Setting("Input/InvertLook", False, "Pushing the mouse or the right stick up looks down.")
VIBRATION = Setting("Input/Vibration", True, "The controller shakes with each blow.")
NAME_TAGS = Setting("Hud/NameTags", True, "Names and health over fighters' heads.")
CONTROLS_CARD = Setting("Hud/ControlsCard", True, "Shows the controls as a fight begins.")
PROMPTS = Setting("Hud/Prompts", True, "Says what the buttons do in a hold, or beside a weapon.")
NET_GRAPH = Setting("Hud/NetGraph", False, "Ping, loss, bytes, buffer depth and corrections. F3 switches it.")
PROFILE = Setting("Player/Profile", "Player", "Whose progress is kept, and the name that others see.")
LAST_ADDRESS = Setting("Player/LastAddress", "", "The game that was last joined by its address.")

INPUT: tuple[Setting[Any], ...] = (MOUSE_SPEED, INVERT_LOOK, VIBRATION)
HUD: tuple[Setting[Any], ...] = (NAME_TAGS, CONTROLS_CARD, PROMPTS, NET_GRAPH)
PREFERENCES = (*INPUT, *HUD, PROFILE, LAST_ADDRESS, *KEY_BINDINGS, *PAD_BINDINGS)
