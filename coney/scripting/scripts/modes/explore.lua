-- title: Explore
-- summary: No rules, and no opponents but the level's own.
-- levels: boardwalk trainyard rooftops parkour fightyard

Explore = { hero = Coney.Gangs()[1].members[1], victim = 1001, respawnMs = 4000, homes = {} }

local mode = Explore

function Explore.Respawn(human)
  if HuIsDead(human) and %mode.homes[human] then
    HuRevive(human)
    TeleportToFlag(human, %mode.homes[human])
  end
end

-- They wait for the first player, so that he is human 0 in a trace.
function Explore.AddVictims()
  local places = Coney.Markers("victim")
  for index = 1, getn(places) do
    local victim = Coney.Spawn(%mode.victim, places[index])
    BrDead(victim, true)
    %mode.homes[victim] = places[index]
  end
  %mode.hasVictims = true
end

Coney.On("join", function(player)
  local spawns = Coney.Markers("spawn")
  local home = player > 1 and spawns[mod(player, max(getn(spawns), 1)) + 1] or Coney.Markers("player")[1] or spawns[1]
  %mode.homes[Coney.Spawn(Coney.Player(player).character or %mode.hero, home, -1, player)] = home
  if not %mode.hasVictims then %mode.AddVictims() end
end)

Coney.On("leave", function(player)
  local human = Coney.Player(player).human
  if human then
    %mode.homes[human] = nil
    HuDelete(human)
  end
end)

Coney.On("knockout", function(victim)
  ScheduleFuncArg1("Explore.Respawn", victim, %mode.respawnMs)
end)
