function SetupChapter()
  Rivals = GangCreate(5, "Rivals", 1)
  Rival = HuCreate("Rival", 224, {-3, 6, 0.3}, 180, nil, 0, Rivals)
  GangSetMsgHandler(Rivals, 18, "RivalDown")
  Chapter = {intro = {cast = {Player, Rival}, early_calls = 1, after = StartLesson}}
end

function StartLesson()
  HUDSetObjective(0, "Beat the <BLUE>rival</BLUE>", 0)
  GangMakeEnemies(Warriors, Rivals)
end

function RivalDown(member, attacker, standing)
  if standing == 0 then HUDLaunchMissionComplete() end
end
