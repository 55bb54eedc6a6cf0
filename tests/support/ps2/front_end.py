"""The synthetic disc with a `level100`, whose script is shaped like the game's front end."""

from tests.support.ps2 import disc
from tests.support.ps2.playing import changed_disc

_SCRIPT = """
SetupLights({0.3, 0.33, 0.4, 1})
Menu, Cancels = {}, 0
function Menu.onStart()
  ScenePreload("Wheel", "Menu.turnWheel")
  ShowProfileManager("Menu.fadeToRMI", "Menu.startGame")
end
function Menu.turnWheel(id)
  SceneAddObject(id, ObjSpawn("dyn_crate", {0, 0, 2}, {0, 0, 0, 1}), 0)
  ScenePlayFixedScene(id, 0, nil, true)
end
function Menu.startGame() SetCheckPoint(2) MenuLoadLevel("level99") end
function Menu.fadeToRMI() ScheduleFunc("Menu.openRMI", 500) end
function Menu.openRMI() ShowRumbleModeInterface("Menu.cancelRumbleMode", "Menu.startRumbleMode", 1) end
function Menu.cancelRumbleMode() Cancels = Cancels + 1 end
function Menu.startRumbleMode(level) SetCheckPoint(1) MenuLoadLevel("level" .. level) end
"""


def front_end_disc(folder):
    return changed_disc(folder, disc.level_entries("level100", "fightyard"), level100=_SCRIPT)
