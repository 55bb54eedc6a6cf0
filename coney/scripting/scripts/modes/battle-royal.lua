-- title: Battle royal
-- summary: Nine a side, and nobody gets hurt. Throw the other gang out of the ring.
-- levels: rooftops boardwalk trainyard fightyard

doFile("rumble")

Royal = {
  title = "Battle royal", goal = "Throw the other gang out of the ring.",
  size = 9, grows = true, graceMs = 3000, suddenDeathMs = 120000, leftAt = {},
}

function Royal.Prepare(human)
  HuSetGodMode(human, true)
  HuSetPreventRage(human, true)
  -- The computer grabs and throws far more than it would in a brawl.
  BrSetAttackWeight(human, 22, 255)
  BrSetAttackWeight(human, 25, 255)
  for index, kind in { 21, 24, 28, 30 } do BrSetAttackWeight(human, kind, 0) end
end

function Royal.Begin()
  Royal.ring = Rumble.Box("ring", 24)
  SetMsgHandler(Royal.ring, 3, "Royal.Entered")
  SetMsgHandler(Royal.ring, 4, "Royal.Left")
  for human, side in Rumble.sideOf do
    if not IsInsideBox(Royal.ring, human) then Royal.Left(Royal.ring, human) end
  end
  WCEnableAllCommands(false)
  W_SetStopWatch(Royal.suddenDeathMs, 0, "Royal.SuddenDeath")
  W_ShowStopWatch(true, "to sudden death")
  W_StartStopWatch(true)
  Rumble.ShowCounts()
  -- The computer keeps two metres inside the ring, and throws outward.
  local size = Coney.BoxSize(Royal.ring)
  for number = 1, 2 do TacticDomination(Rumble.sides[number].gang, Rumble.middle, min(size.x, size.y) - 4) end
end

function Royal.Entered(ring, human)
  Royal.leftAt[human] = nil
end

function Royal.Left(ring, human)
  if HuIsAlive(human) and Rumble.sideOf[human] then
    Royal.leftAt[human] = GetGameTime()
    Rumble.Tell(human, "Get back in the ring!", 2000)
    ScheduleFuncArg1("Royal.CountOut", human, Royal.graceMs)
  end
end

function Royal.CountOut(human)
  local since = Royal.leftAt[human]
  if Rumble.phase == "fight" and since and GetGameTime() - since >= Royal.graceMs then HuKill(human) end
end

-- Two careful gangs could otherwise go on for ever.
function Royal.SuddenDeath()
  W_ShowStopWatch(false)
  if Rumble.phase ~= "fight" then return end
  Coney.Announce("Sudden death: blows hurt now")
  SoundPlay2D("bell")
  for number = 1, 2 do GangInvincible(Rumble.sides[number].gang, false) end
end

function Royal.Knockout(victim)
  Rumble.ShowCounts()
  Rumble.Eliminate(victim, "The last gang in the ring")
end

Rumble.Play(Royal)
