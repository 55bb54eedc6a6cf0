-- title: Duel
-- summary: One against one, with plenty of health. The last on his feet wins.
-- levels: boardwalk trainyard rooftops fightyard

doFile("rumble")

Duel = { title = "Duel", goal = "Knock him out.", size = 1, health = 2500 }

function Duel.Prepare(human)
  HuSetMaxHealth(human, Duel.health)
end

function Duel.Begin()
  WCEnableAllCommands(false)
  Rumble.Confront()
end

function Duel.Knockout(victim)
  Rumble.Eliminate(victim, "By a knockout")
end

Rumble.Play(Duel)
