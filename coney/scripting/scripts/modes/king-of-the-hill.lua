-- title: King of the hill
-- summary: Three a side, and nobody gets hurt. Score by having a man on top. The first to 100 wins.
-- levels: boardwalk trainyard rooftops fightyard

doFile("rumble")

Hill = {
  title = "King of the hill", goal = "Hold the top, and throw the others off it.",
  size = 3, grows = true, target = 100, firstMs = 4000, everyMs = 1850,
}

function Hill.Prepare(human)
  HuSetGodMode(human, true)
  HuSetPreventRage(human, true)
end

function Hill.Show()
  for number = 1, 2 do
    local side = Rumble.sides[number]
    Coney.Tally(number, side.name, side.points, Hill.target, side.colour)
  end
end

function Hill.Begin()
  Hill.box = Rumble.Box("hill", 4)
  local at, size = GetPosition(Hill.box), Coney.BoxSize(Hill.box)
  local top = AddFlag("top", { at.x, at.y, at.z - size.z / 2 + 0.4 }, 0)
  HUDAddRadarMissionObjective(top)
  for number = 1, 2 do
    Rumble.sides[number].points = 0
    TacticDomination(Rumble.sides[number].gang, top, min(size.x, size.y) / 2)
  end
  Hill.Show()
  ScheduleFunc("Hill.Count", Hill.firstMs)
end

function Hill.Count()
  if Rumble.phase ~= "fight" then return end
  local first, second = Rumble.sides[1], Rumble.sides[2]
  local playersOnly = Rumble.Players(first) > 0 and Rumble.Players(second) > 0
  local onTop, scored = Coney.HumansAt(Hill.box), {}
  for index = 1, getn(onTop) do
    local side = Rumble.sideOf[onTop[index]]
    if side and not scored[side] and (HuIsAPlayer(onTop[index]) or not playersOnly) then
      scored[side], side.points = true, side.points + 1
    end
  end
  Hill.Show()
  if max(first.points, second.points) < Hill.target then return ScheduleFunc("Hill.Count", Hill.everyMs) end
  Rumble.Decide()
end

function Hill.Score(side)
  return side.points
end

-- Only a fall from a roof does this.
function Hill.Knockout(victim)
  ScheduleFuncArg1("Rumble.Revive", victim, 4000)
end

Rumble.Play(Hill)
