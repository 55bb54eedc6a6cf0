-- title: Free-for-all
-- summary: Everyone against everyone, without end. Whoever is knocked out is soon back.
-- levels: boardwalk trainyard rooftops fightyard

doFile("scores")

FreeForAll = { fighters = 12, respawnMs = 4000, graceMs = 4000, count = 0 }

local mode = FreeForAll
local spawns = Coney.Markers("spawn")
if not spawns[1] then spawns = Coney.Markers("player") end
local places = getn(spawns)

-- One from each gang in turn, so that a small crowd is a mixed one.
local types, gangs = {}, Coney.Gangs()
for member = 1, 9 do
  for gang = 1, getn(gangs) do
    local character = gangs[gang].members[member]
    if character then tinsert(types, character) end
  end
end

-- The markers come nearest to the middle first. A bigger crowd uses more of them.
function FreeForAll.FreePlace()
  local place
  for try = 1, 4 do
    place = %spawns[random(1, min(%places, 40 + 2 * %mode.count))]
    if not Coney.HumansAt(place, 2)[1] then break end
  end
  return place
end

function FreeForAll.Add(place, character, player)
  local human = Coney.Spawn(character or %types[mod(%mode.count + 1, getn(%types)) + 1], place, -1, player)
  if human ~= NilHandle then
    %mode.count = %mode.count + 1
    Scores.Enter(human)
  end
  return human
end

function FreeForAll.Respawn(human)
  if HuIsDead(human) then
    HuRevive(human)
    TeleportToFlag(human, %mode.FreePlace())
  end
end

-- In a full level the computer gives way to players.
function FreeForAll.MakeRoom()
  local humans = Coney.Humans()
  for index = getn(humans), 1, -1 do
    if not HuIsAPlayer(humans[index]) then
      Scores.Remove(humans[index])
      %mode.count = %mode.count - 1
      return
    end
  end
end

Coney.On("level", function()
  local fighters = Coney.Options().ai or %mode.fighters
  local places = %places
  local step = max(1, floor(min(places, 40 + 2 * fighters) / (fighters + 1)))
  for fighter = 1, fighters do
    local human = %mode.Add(%spawns[mod(fighter * step, places) + 1])
    GoalMelee(human, NilHandle)
  end
end)

Coney.On("join", function(player)
  local first = player == 1 and Coney.Markers("player")[1]
  local place = first and not Coney.HumansAt(first, 0.7)[1] and first or %mode.FreePlace()
  local character = Coney.Player(player).character or (player == 1 and %types[1])
  if %mode.Add(place, character, player) == NilHandle then
    %mode.MakeRoom()
    %mode.Add(place, character, player)
  end
  -- A newcomer gets a moment to find his feet.
  Coney.SetAttackable(HuGetPlayer(player), false)
  ScheduleFuncArg1("Coney.SetAttackable", HuGetPlayer(player), %mode.graceMs)
end)

Coney.On("leave", function(player)
  local human = Coney.Player(player).human
  if human then
    Scores.Remove(human)
    %mode.count = %mode.count - 1
  end
end)

Coney.On("knockout", function(victim)
  ScheduleFuncArg1("FreeForAll.Respawn", victim, %mode.respawnMs)
end)
