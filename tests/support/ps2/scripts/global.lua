true, false = 1, nil
LevelNumber = GetLevelId(GetCurrentLevelIndex())
if GetProfileDifficulty() == 1 then doFile("config_normal") end

-- By trigger: each command's buttons.
Bindings = {
  {[6] = {4}, [4] = {8}, [5] = {1}, [1] = {2}, [21] = {128}, [22] = {64}},
  {[38] = {4096}, [37] = {16384}, [40] = {8192}, [39] = {32768}, [10] = {16}, [7] = {4}, [3] = {8}, [15] = {128},
   [18] = {64}, [30] = {32}},
  {[8] = {4}, [2] = {2}}, {}, {[13] = {32}}, {[16] = {64}}, {[11] = {16}, [14] = {32}},
  {[41] = {256, 4096}, [42] = {256, 8192}, [43] = {256, 16384}, [44] = {256, 32768},
   [9] = {256, 512}, [35] = {32, 64}, [31] = {4, 8}},
  {[33] = {1, 128}, [32] = {1, 64}, [34] = {64, 128}, [36] = {32, 16}},
}
ResetCommands()
for trigger, bound in Bindings do
  for command, buttons in bound do AddCommand(command, trigger, buttons[1], buttons[2] or 0) end
end

UM_SetNumUnlockables(2)
UM_SetUnlockable(0, 0, 0, 0, 0, 0, 99)
UM_SetUnlockable(1, 99, 0, 0, 0, 0, 80)
UM_Unlock(0, 0, 0)

function FlagPos(flag)
  local at = GetFlagPos(flag)
  return {at.x, at.y, at.z}
end

function SetupLights(moon)
  SetWorldAmbient(0, 0, 0)
  SetLight(0, 2, {0, 0, 0}, {0.391, -0.474, -0.789}, moon, 0, 1, 0, 0, 0, 1, 0, 0, 1)
  SetLight(0, 3, {0, 0, 0}, {0, 0, 0}, {0.25, 0.25, 0.28, 1}, 0, 1, 0, 0, 0, 1, 0, 0, 1)
  SetLevelColour({0.03, 0.08, 0.12, 0.17})
end

function CameraCreateFollow(human)
  CfgFollowCamera(3, 6.6, 4.8, 13, 65, 0.1, {0, 0, 1.4}, 0.2)
  CameraMakeActive(CamSetupFollow(human), 0)
end

SceneTables = {}

function SuperRunScene(name, scene)
  HideHud()
  ScreenQueueEffect(1, 0)
  SceneTables[ScenePreload(name, "SceneLoaded")] = scene
end

function SceneLoaded(id)
  for role, human in SceneTables[id].cast do GoalJoinCinematic(human, id, role - 1, 2) end
  for slot, object in SceneTables[id].objects do SceneAddObject(id, object, slot - 1) end
  ScenePlayCinematic(id, 0, "SceneEnded", true, true, false, false, 0, false, false)
end

function SceneEnded(id)
  if SceneTables[id].early_calls > 0 then
    SceneTables[id].early_calls = SceneTables[id].early_calls - 1
    return
  end
  ScreenQueueEffect(0, 0.5)
  SceneTables[id].after()
end

function UnlockAndLoad()
  UM_Unlock(LevelNumber, 0, 0)
  SetCheckPoint(1)
  MenuLoadLevel("level102")
  ANativeThatIsMisspelt()
end
