Rumble = {}
GetRumbleModeData(Rumble)
Size = Rumble[3]
CfgSetDatabaseSizes(10, 40, {4, 0, 0, 0})
SetFogColor(0.02, 0.02, 0.04)
SetupLights({0.3, 0.33, 0.4, 1})

RumbleInfo = {[1] = "brawl", [12] = "brawl", [14] = "brawl", [2] = "kinghill"}
Rules = RumbleInfo[Rumble[2]]
doFile("level102_" .. Rules .. "_init")
doFile(Rules)
Above = FlagPos(fP1[1])
Above[3] = Above[3] + 5
SetLight(0, 0, Above, {0, 0, -1}, {1, 0.8, 0.5, 1}, 14, 1, 0, 0, 0, 1, 0, 0, 1)
StandIn = HuCreate("Dummy", 352, FlagPos(fP1[1]), 0, nil, 1, GangCreate(0, "Gang0", 1))
StandInCamera = CameraCreateLocked("dummy", Above, 65, 0, 80)
CameraMakeActive(StandInCamera, 0)
ScreenQueueEffect(1, 0)
SetSpawnMax(30)
SetGameMode(Rumble[1], 3, 19, Size)
QueueFileToPrecache("gang5.pak")
SetStartGameCallback("DoRules")

function AddSide(side, kind, flags, first_type)
  local gang, fighters = GangCreate(kind, "Gang" .. side, 1), {}
  for place = 1, Size do
    local pad = side == 1 and place == 1 and 1 or 0
    local human = HuCreate("P" .. side .. place, Rumble[first_type + place - 1], FlagPos(flags[place]), 270, nil, pad, gang, true)
    TeleportToFlag(human, flags[place], -1)
    BrFlush(human)
    BrDead(human)
    HuSetRevivable(human, false)
    HuSetMoney(human, 0)
    fighters[place] = human
  end
  return {gang = gang, fighters = fighters}
end

function DoRules()
  Sides = {AddSide(1, 3, fP1, 6), AddSide(2, 19, fP2, 15)}
  StartRumble()
  HuDelete(StandIn)
  CamDelete(StandInCamera)
  Player = Sides[1].fighters[1]
  CameraCreateFollow(Player)
  CfgMultiplayerJoin(false)
  for zone = 21, 32 do ObjEnableZone(zone, false) end
  ObjEnableZone(Rumble[2], true)
  HUDSetObjective(2, "Win", 0, true)
  HideHud()
  CamSetFollowAngle(25)
  GangMakeEnemies(Sides[1].gang, Sides[2].gang)
  ShowRumbleModeIntro("FinishCountdown", {GetRumbleModeGangName(1), GetRumbleModeGangName(2)})
end

function FinishCountdown()
  RestoreHud()
  for _, side in Sides do
    for _, human in side.fighters do BrDead(human, false) end
  end
  GangSetMsgHandler(Sides[1].gang, 18, "CheckPlayerDead")
  SoundLoopMusicTrack("music/rumble_theme")
  StartIt()
end

function CheckPlayerDead(member, attacker, standing)
  if member == Player and standing > 0 then
    Player = HuSwitchPlayer(Player)
    BrFlush(Player)
    BrDead(Player, false)
  end
end

function RumbleOver(side)
  Winner = side
  for number, each in Sides do
    TacticClear(each.gang)
    for _, human in each.fighters do
      BrDead(human)
      if number == side and HuIsAlive(human) then Hero = human end
    end
  end
  HuLockMovement(Hero, true)
  HuSetNormalMode(Hero)
  SetDynamicAnimation("cheer.anm")
  HuUseAnim(Hero, 0, "cheer.anm")
  CameraMakeActive(CameraCreateWin("win", Hero, 58, 3, -19, 40, 1.1, 90, 1), 0)
  ScheduleFunc("GoToMenu", 3000)
end

function GoToMenu()
  HUDLaunchRumbleWin(GetRumbleModeGangName(Winner), "WINS")
end
