-- title: Brawl
-- summary: Five a side. Put the whole of the other gang on the ground.
-- levels: trainyard boardwalk rooftops fightyard

doFile("rumble")

Brawl = { title = "Brawl", goal = "Knock out the other gang.", size = 5, grows = true, health = 1000 }

function Brawl.Prepare(human)
  HuSetMaxHealth(human, Brawl.health)
end

function Brawl.Begin()
  Rumble.ShowCounts()
  Rumble.Confront()
end

function Brawl.Knockout(victim)
  Rumble.ShowCounts()
  Rumble.Eliminate(victim, "The last gang standing")
end

Rumble.Play(Brawl)
