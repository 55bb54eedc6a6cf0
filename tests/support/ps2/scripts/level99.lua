CfgSetDatabaseSizes(10, 10, {4, 0, 0, 0})
SetFogColor(0.05, 0.05, 0.02)
SetupLights({0.3, 0.33, 0.4, 1})
Lamp = SetLight(0, 0, {0, 3, 4}, {0, 0, -1}, {1, 0.75, 0.4, 1}, 9, 1, 0, 0.5, 2.2, 3, 0, 4, 1)
fCorner = AddFlag("corner", {6, 6, 0}, 90)

-- Each checkpoint's type, place and heading.
Starts = {{32, {-2, -4, 0.3}, 0}, {30, {4, 1, 0.3}, 154}, {30, {-5, 5, 0.3}, 90}}
Start = Starts[GetCheckPoint()]
Warriors = GangCreate(0, "Warriors", 1)
Player = HuCreate("Rembrandt", Start[1], Start[2], Start[3], nil, 1, Warriors)
Second = HuCreate("Ash", 40, {0, 0, -8.5}, 0, nil, 2, Warriors)
preLoadFile("level99_combat", "SetupChapter")
CameraCreateFollow(Player)
SetStartGameCallback("StartLevel")

function StartLevel()
  if GetCheckPoint() == 1 then
    local nowhere, unturned = {0, 0, -10}, {0, 0, 0, 1}
    Chapter.intro.objects = {ObjSpawn("dyn_bottle", nowhere, unturned), ObjSpawn("dyn_crate", nowhere, unturned)}
    SuperRunScene("l99_c1", Chapter.intro)
  else
    Chapter.intro.after()
  end
end
