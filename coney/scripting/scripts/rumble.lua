-- What the Rumble modes share: two sides, the intro, places for players, the win and the rematch.
--
-- A mode calls Rumble.Play with its rules:
--   title, goal    shown before the fight
--   size           fighters a side
--   grows          true if more players or --ai make the sides bigger
--   horde          true if the second side starts empty and takes no players
--   Prepare(human) for each new fighter
--   Begin()        when the countdown ends
--   Knockout(victim, attacker)
--   Score(side)    who is ahead when time runs out; by default, the number standing

doFile("cheers")
doFile("scores")

Rumble = {
  phase = "intro", sides = {}, sideOf = {}, seen = {},
  gangTypes = { 3, 19 }, mostASide = 128, limitMs = 600000, warningMs = 60000,
}

function Rumble.Position(object)
  local at = GetPosition(object)
  return { at.x, at.y, at.z }
end

function Rumble.Between(from, to, share)
  local a, b = Rumble.Position(from), Rumble.Position(to)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share, a[3] + (b[3] - a[3]) * share }
end

-- The level's markers of that name, or failing that its general starting places.
function Rumble.Markers(name)
  local found = Coney.Markers(name)
  if not found[1] then found = Coney.Markers("spawn") end
  if not found[1] then found = Coney.Markers("player") end
  return found
end

-- The level's box of that name, or else a square one midway between the sides.
function Rumble.Box(name, width)
  local box = Coney.Markers(name)[1]
  if Coney.BoxSize(box) then return box end
  local at = Rumble.Position(Rumble.middle)
  return AddVolumeBox(name, 0, { at[1] - width / 2, at[2] - width / 2, at[3] - 0.5 }, { width, width, 4 })
end

function Rumble.Standing(side)
  return GangGetHeadCount(side.gang, true)
end

function Rumble.Players(side)
  local count = 0
  for index = 1, getn(side.fighters) do
    if HuIsAPlayer(side.fighters[index]) then count = count + 1 end
  end
  return count
end

-- The number that Coney's natives know a human's player by.
function Rumble.PlayerOf(human)
  return HuIsAPlayer(human) and HuGetHUD(human) + 1
end

function Rumble.Tell(human, text, ms)
  if HuIsAPlayer(human) then Coney.Announce(text, ms, Rumble.PlayerOf(human)) end
end

-- Setting up

-- A side's line fills from its middle outward.
function Rumble.Start(side, index)
  local count = getn(side.starts)
  local place = mod(index - 1, count) + 1
  local outward = floor(place / 2) * (mod(place, 2) == 0 and 1 or -1)
  return side.starts[ceil(count / 2) + outward]
end

function Rumble.AddFighter(side, index, character)
  local start = Rumble.Start(side, index)
  local human = Coney.Spawn(character or side.members[mod(index - 1, getn(side.members)) + 1], start, side.gang)
  if human == NilHandle then return end
  local row = floor((index - 1) / getn(side.starts))
  if row > 0 then Teleport(human, Rumble.Between(start, Rumble.middle, mod(row * 0.27, 0.85))) end
  side.fighters[index] = human
  Rumble.sideOf[human] = side
  BrDead(human, Rumble.phase ~= "fight")
  HuSetRevivable(human, false)
  if Rumble.rules.Prepare then Rumble.rules.Prepare(human) end
  Scores.Enter(human)
end

function Rumble.AddToEachSide()
  for number = 1, Rumble.rules.horde and 1 or 2 do
    local side = Rumble.sides[number]
    Rumble.AddFighter(side, getn(side.fighters) + 1)
  end
end

function Rumble.Roster(name, avoid)
  local rosters, other = Coney.Gangs()
  for index = 1, getn(rosters) do
    if name and strlower(rosters[index].name) == strlower(name) then return rosters[index] end
    if not other and rosters[index].name ~= avoid then other = rosters[index] end
  end
  return other or rosters[1]
end

function Rumble.MakeSides(options)
  local first = Rumble.Roster(options.gangs[1], options.gangs[2])
  Rumble.sides = { first, Rumble.Roster(options.gangs[2], first.name) }
  if Rumble.sides[2].name == first.name then Rumble.sides[2].name = first.name .. " II" end
  for number = 1, 2 do
    local side = Rumble.sides[number]
    side.number, side.rival, side.fighters = number, Rumble.sides[3 - number], {}
    side.gang, side.starts = GangCreate(Rumble.gangTypes[number], side.name), Rumble.Markers("side" .. number)
    GangCanFlee(side.gang, false)
  end
  GangMakeEnemies(first.gang, first.rival.gang)
  Rumble.middle = AddFlag("middle", Rumble.Between(Rumble.Start(first, 1), Rumble.Start(first.rival, 1), 0.5), 0)
end

function Rumble.SetUp()
  SetDifficulty(4)
  local rules, options, players = Rumble.rules, Coney.Options(), Coney.Players()
  Rumble.versus = not rules.horde and (options.versus or not rules.grows)
  Rumble.MakeSides(options)
  local size = rules.size
  if rules.grows and options.ai and not rules.horde then size = max(1, floor((options.ai + 1) / 2)) end
  for fighter = 1, min(size, Rumble.mostASide) do Rumble.AddToEachSide() end
  -- When there are more players than places, they take turns.
  local count = getn(players)
  for turn = 0, count - 1 do
    Rumble.Join(players[mod(turn + (count > 2 and options.round - 1 or 0), count) + 1])
  end
  HUDSetObjective(0, rules.goal, 0, true)
  ShowRumbleModeIntro("Rumble.Begin", { Rumble.sides[1].name, Rumble.sides[2].name, rules.title })
end

function Rumble.Begin()
  Rumble.phase = "fight"
  for number = 1, 2 do GangBrDead(Rumble.sides[number].gang, false) end
  Rumble.rules.Begin()
  if not Rumble.rules.horde then ScheduleFunc("Rumble.Warn", Rumble.limitMs - Rumble.warningMs) end
end

-- Without a limit, two idle players could hold up a whole server.
function Rumble.Warn()
  if Rumble.phase ~= "fight" then return end
  W_SetStopWatch(Rumble.warningMs, 0, "Rumble.Decide")
  W_ShowStopWatch(true, "left")
  W_StartStopWatch(true)
end

function Rumble.Decide()
  local Score, first, second = Rumble.rules.Score or Rumble.Standing, Rumble.sides[1], Rumble.sides[2]
  if Score(second) > Score(first) then first, second = second, first end
  Rumble.Finish(Score(first) > Score(second) and first, Score(first) .. " to " .. Score(second))
end

-- Players

function Rumble.FreeFighter(side)
  for index = 1, getn(side.fighters) do
    local human = side.fighters[index]
    if HuIsAlive(human) and not HuIsAPlayer(human) then return index end
  end
end

function Rumble.FindPlace()
  local side = Rumble.sides[1]
  if Rumble.versus and Rumble.Players(side.rival) < Rumble.Players(side) then side = side.rival end
  local mayGrow = Rumble.rules.grows and Rumble.phase == "intro" and getn(side.fighters) < Rumble.mostASide
  if mayGrow and not Rumble.FreeFighter(side) then Rumble.AddToEachSide() end
  if Rumble.versus and not Rumble.FreeFighter(side) then side = side.rival end
  return side, Rumble.FreeFighter(side)
end

function Rumble.Join(player)
  if Rumble.seen[player] then return end
  Rumble.seen[player] = true
  -- The computer was only keeping the place warm.
  if Rumble.phase ~= "intro" and getn(Coney.Players()) == 1 then return Coney.Restart() end
  local side, index = Rumble.FindPlace()
  if not index or Rumble.phase == "over" then return end
  local character = Coney.Player(player).character
  if character and Rumble.phase == "intro" then
    Scores.Remove(side.fighters[index])
    Rumble.AddFighter(side, index, character)
  end
  Coney.GiveHuman(player, side.fighters[index])
  Rumble.TakeOver(side.fighters[index])
end

function Rumble.TakeOver(human)
  BrFlush(human)
  BrDead(human, Rumble.phase ~= "fight")
  HuSetUnstunnable(human, true)
  Scores.Enter(human)
end

function Rumble.Leave(player)
  local human = Coney.Player(player).human
  Rumble.seen[player] = nil
  if not human then return end
  Coney.GiveHuman(player, nil)
  Scores.Enter(human)
  local heir = HuIsAlive(human) and Rumble.phase ~= "over" and Rumble.Watcher(player)
  if heir then
    Coney.GiveHuman(heir, human)
    Rumble.TakeOver(human)
  end
end

function Rumble.Watcher(except)
  local players = Coney.Players()
  for index = 1, getn(players) do
    if players[index] ~= except and not Coney.Player(players[index]).human then return players[index] end
  end
end

-- Ways to fight and to fall, for the modes to choose from

function Rumble.Attack(gang)
  if Rumble.phase == "fight" then TacticAttack(gang) end
end

function Rumble.Confronted(gang, code)
  if code ~= 7 then
    FlushScheduledFuncs("Rumble.Charge")
    Rumble.Charge()
  end
end

function Rumble.Charge()
  for number = 1, 2 do Rumble.Attack(Rumble.sides[number].gang) end
end

-- The sides walk up to each other, and the first blow or close step starts it.
function Rumble.Confront()
  for number = 1, 2 do
    local side = Rumble.sides[number]
    TacticConfront(side.gang, side.rival.gang, 10, 2, 0, 0, "Rumble.Confronted")
  end
  ScheduleFunc("Rumble.Charge", 6000)
end

function Rumble.ShowCounts()
  for number = 1, 2 do
    local side = Rumble.sides[number]
    Coney.Tally(number, side.name, Rumble.Standing(side), getn(side.fighters), side.colour)
  end
end

function Rumble.MoveOn(human)
  if Rumble.phase ~= "fight" or not HuIsAPlayer(human) or HuIsAlive(human) then return end
  local mate = HuSwitchPlayer(human)
  if mate == NilHandle then Coney.GiveHuman(Rumble.PlayerOf(human), nil) else Rumble.TakeOver(mate) end
end

-- Whoever falls stays down, and the last side standing wins.
function Rumble.Eliminate(victim, reason)
  local first, second = Rumble.Standing(Rumble.sides[1]), Rumble.Standing(Rumble.sides[2])
  if first > 0 and second > 0 then return ScheduleFuncArg1("Rumble.MoveOn", victim, 2000) end
  local winner = Rumble.sides[(first > 0 and 1) or (second > 0 and 2) or 0]
  Rumble.Finish(winner, winner and reason or "Nobody is left standing")
end

function Rumble.Revive(human)
  if Rumble.phase ~= "fight" or HuIsAlive(human) then return end
  HuRevive(human)
  TeleportToFlag(human, Rumble.Start(Rumble.sideOf[human], 1))
end

-- The end

function Rumble.Hero(side)
  local hero
  for index = getn(side.fighters), 1, -1 do
    local human = side.fighters[index]
    if HuIsAlive(human) and (HuIsAPlayer(human) or not HuIsAPlayer(hero)) then hero = human end
  end
  return hero
end

function Rumble.ShowResult()
  HUDLaunchRumbleWin(Rumble.headline, Rumble.reason)
end

function Rumble.Stop()
  Rumble.phase = "over"
  for number = 1, 2 do
    local gang = Rumble.sides[number].gang
    TacticClear(gang)
    GangBrFlush(gang)
    GangBrDead(gang, true)
    GangInvincible(gang, true)
  end
  W_StartStopWatch(false)
  HideHud()
  ScheduleFunc("Rumble.ShowResult", 1500)
end

function Rumble.Celebrate(hero)
  CameraMakeActive(CameraCreateWin("win", hero, 58, 3, -19, 40, 1.1, 150), 0.8)
  SoundPlay2D("cheer")
end

-- No side means a draw.
function Rumble.Finish(side, reason)
  if Rumble.phase ~= "fight" then return end
  Rumble.headline, Rumble.reason = "Draw", reason
  Rumble.Stop()
  SoundPlay2D("bell")
  if not side then return end
  local hero = Rumble.Hero(side)
  Rumble.headline = getn(side.fighters) == 1 and GetName(side.fighters[1]) .. " wins" or side.name .. " win"
  Coney.SetWinners(side.gang)
  for index = 1, getn(side.fighters) do ScheduleFuncArg1("Cheers.Begin", side.fighters[index], random(900, 1500)) end
  if hero then Rumble.Celebrate(hero) end
end

function Rumble.Play(rules)
  Rumble.rules = rules
  Coney.On("level", Rumble.SetUp)
  Coney.On("join", Rumble.Join)
  Coney.On("leave", Rumble.Leave)
  Coney.On("knockout", function(victim, attacker)
    if Rumble.phase == "fight" and Rumble.sideOf[victim] then Rumble.rules.Knockout(victim, attacker) end
  end)
end
