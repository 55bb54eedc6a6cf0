-- title: Survival
-- summary: They keep coming, and more of them. Last as long as you can.
-- levels: trainyard boardwalk rooftops fightyard

doFile("rumble")

Survival = {
  title = "Survival", goal = "Stay on your feet.", size = 1, grows = true, horde = true,
  health = 1500, enemyHealth = 220, waveMs = 25000, wave = 0, beaten = 0, enemies = {},
}

function Survival.Prepare(human)
  HuSetMaxHealth(human, Survival.health)
end

function Survival.Begin()
  local horde, places = Rumble.sides[2], Rumble.Markers("spawner")
  for number = 1, 2 do
    local at = Rumble.Position(places[number] or places[1])
    GangAddSpawner(horde.gang, "door" .. number, 0, horde.members, nil, at, 0, -1, 2500, 1, 8, 0, 0, "Survival.Arrived", 12)
  end
  SetSpawnMax(150)
  W_SetStopWatch(0, 2000000000)
  W_ShowStopWatch(true, "")
  W_StartStopWatch(true)
  Rumble.Charge()
  Survival.NextWave()
end

function Survival.NextWave()
  if Rumble.phase ~= "fight" then return end
  Survival.wave = Survival.wave + 1
  local atOnce = Survival.wave + getn(Rumble.sides[1].fighters)
  GangSetMaxConcurrent(Rumble.sides[2].gang, "door1", ceil(atOnce / 2))
  GangSetMaxConcurrent(Rumble.sides[2].gang, "door2", floor(atOnce / 2))
  if Survival.wave > 1 then Coney.Announce("Wave " .. Survival.wave, 2000) end
  Survival.Show()
  ScheduleFunc("Survival.NextWave", Survival.waveMs)
end

function Survival.Show()
  Coney.Tally(1, "Wave", Survival.wave)
  Coney.Tally(2, "Knocked out", Survival.beaten)
end

function Survival.Arrived(human)
  HuSetMaxHealth(human, Survival.enemyHealth + 40 * Survival.wave)
  local armed = Survival.wave > 3 and random(1, 4) == 1
  Survival.enemies[human] = armed and HuPlaceItemInHand(human, "baton") or NilHandle
end

function Survival.ClearAway(human)
  local weapon = Survival.enemies[human]
  if not Coney.HumansAt(weapon, 2)[1] then ObjDestroy(weapon) end
  Survival.enemies[human] = nil
  HuDelete(human)
end

function Survival.Knockout(victim)
  local side = Rumble.sides[1]
  local left = Rumble.Standing(side)
  local isRace = Coney.Options().versus and getn(side.fighters) > 1
  if left > (isRace and 1 or 0) then return ScheduleFuncArg1("Rumble.MoveOn", victim, 2000) end
  local seconds = floor(W_GetStopWatchTime() / 1000)
  local time = format("%d:%02d", floor(seconds / 60), mod(seconds, 60))
  for number = 1, 2 do GangStartSpawner(side.rival.gang, "door" .. number, 0, -1) end
  Rumble.Stop()
  local hero = Rumble.Hero(side)
  if hero then
    Rumble.headline, Rumble.reason = GetName(hero) .. " wins", "The last on his feet, after " .. time
    Coney.SetWinners(-1, hero)
    ScheduleFuncArg1("Cheers.Begin", hero, 900)
    Rumble.Celebrate(hero)
  else
    Rumble.headline = isRace and "Draw" or "Lasted " .. time
    Rumble.reason = format("Wave %d, with %d knocked out", Survival.wave, Survival.beaten)
    CamUseDeathCamera(victim)
    SoundPlay2D("lose")
  end
end

Coney.On("knockout", function(victim)
  if Survival.enemies[victim] then
    Survival.beaten = Survival.beaten + 1
    Survival.Show()
    ScheduleFuncArg1("Survival.ClearAway", victim, 5000)
  end
end)

Rumble.Play(Survival)
