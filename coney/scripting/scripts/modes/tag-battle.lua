-- title: Tag battle
-- summary: One against one. Race for each can of paint, and be the first to put five layers on your wall.
-- levels: trainyard boardwalk rooftops fightyard

doFile("rumble")

Tag = {
  title = "Tag battle", goal = "Get the paint, and spray five layers on your wall.",
  size = 1, health = 750, layers = 5, canMs = 5000, paintMs = 3000, thinkMs = 200, reach = 1.3,
}

function Tag.Prepare(human)
  HuSetMaxHealth(human, Tag.health)
end

function Tag.Begin()
  Tag.spots = Rumble.Markers("can")
  for number = 1, 2 do
    local side = Rumble.sides[number]
    side.wall = Coney.Markers("tag" .. number)[1] or side.starts[1]
    side.layers, side.cans = 0, 0
    Tag.Show(side)
  end
  WCEnableAllCommands(false)
  Rumble.Charge()
  ScheduleFunc("Tag.PutOutCan", Tag.canMs)
  ScheduleFunc("Tag.Think", Tag.thinkMs)
end

function Tag.Show(side, extra)
  Coney.Tally(side.number, side.name, side.layers, Tag.layers, side.colour)
  Coney.Graffiti(side.wall, strupper(side.name), side.colour, (side.layers + (extra or 0)) / Tag.layers)
end

function Tag.SetCans(side, cans)
  side.cans, side.painted = cans, nil
  InvSetSpraycanCharges(cans, Rumble.PlayerOf(side.fighters[1]))
  SetMsgHandlerEx(side.wall, 0, cans > 0 and "Tag.Spray", "{triangle} Spray")
  Tag.Show(side)
end

function Tag.PutOutCan()
  local count = min(getn(Tag.spots), 40)
  -- Anywhere but where the last one was.
  Tag.turn = mod((Tag.turn or 0) + random(1, max(1, count - 1)), count)
  Tag.spot = Tag.spots[Tag.turn + 1]
  Tag.can = ObjSpawn("paint", Rumble.Position(Tag.spot), { 0, 0, 0, 1 })
  SoundPlay2D("objective")
end

function Tag.WatchCan()
  -- Whoever walks right over it has taken it already.
  local near = Coney.HumansAt(Tag.spot, ObjIsAlive(Tag.can) and Tag.reach or 4)
  local taker = near[1]
  if near[2] and Tag.Distance(near[2], Tag.spot) < Tag.Distance(taker, Tag.spot) then taker = near[2] end
  local side = taker and Rumble.sideOf[taker]
  if side then
    Tag.SetCans(side, side.cans + 1)
  elseif ObjIsAlive(Tag.can) then
    return
  end
  ObjDestroy(Tag.can)
  Tag.spot = nil
  ScheduleFunc("Tag.PutOutCan", Tag.canMs)
end

function Tag.Distance(one, other)
  local a, b = GetPosition(one), GetPosition(other)
  return sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

function Tag.Spray(wall, human)
  local side = Rumble.sideOf[human]
  if not side or side.wall ~= wall or side.painted or HuAreActionsBlocked(human) then return end
  side.painted = 0
  TeleportToFlag(human, wall)
  return true
end

function Tag.Paint(side)
  local human = side.fighters[1]
  if not TestDistance(human, side.wall, Tag.reach) or HuIsProne(human) or HuIsGrabbed(human) then
    return Tag.SetCans(side, side.cans)
  end
  if not HuAreActionsBlocked(human) then Coney.Play(human, 664) end
  side.painted = side.painted + Tag.thinkMs
  if side.painted < Tag.paintMs then return Tag.Show(side, side.painted / Tag.paintMs) end
  side.layers = side.layers + 1
  Tag.SetCans(side, side.cans - 1)
  SoundPlay2D("ui_accept")
  if side.layers == Tag.layers then Rumble.Finish(side, side.layers .. " layers to " .. side.rival.layers) end
end

-- A player gets a mark to make for, and the computer a goal. With nowhere to go, it fights.
function Tag.Guide(side)
  local human = side.fighters[1]
  local place = side.cans > 0 and side.wall or Tag.spot
  local player = Rumble.PlayerOf(human)
  if player then return place, player end
  if side.cans > 0 and TestDistance(human, side.wall, Tag.reach) then
    Tag.Spray(side.wall, human)
  elseif place ~= side.errand or (place and not BrHasGoals(human)) then
    BrFlush(human)
    if place then GoalMoveToFlag(human, place, 4, 0, 0, 0.5) end
  end
  if side.painted and not BrHasGoals(human) then GoalStandIdle(human) end
  side.errand = not side.painted and place or side
end

function Tag.Think()
  if Rumble.phase ~= "fight" then return end
  if Tag.spot then Tag.WatchCan() end
  local marks, key = {}, ""
  for number = 1, 2 do
    local side = Rumble.sides[number]
    if side.painted then Tag.Paint(side) end
    local place, player = Tag.Guide(side)
    if place then
      tinsert(marks, { place, side.colour, player })
      key = key .. place .. ":" .. player .. " "
    end
  end
  if key ~= Tag.marksKey then
    foreachi(Tag.marks or {}, function(index, mark) HUDDeleteRadarObject(mark[1]) end)
    foreachi(marks, function(index, mark) call(Coney.Mark, mark) end)
    Tag.marks, Tag.marksKey = marks, key
  end
  ScheduleFunc("Tag.Think", Tag.thinkMs)
end

function Tag.Score(side)
  return side.layers
end

function Tag.Knockout(victim)
  Tag.SetCans(Rumble.sideOf[victim], 0)
  ScheduleFuncArg1("Rumble.Revive", victim, HuIsAPlayer(victim) and 4000 or 14000)
end

Coney.On("hit", function(victim)
  local side = Rumble.sideOf[victim]
  if side and side.painted then Tag.SetCans(side, side.cans) end
end)

Rumble.Play(Tag)
