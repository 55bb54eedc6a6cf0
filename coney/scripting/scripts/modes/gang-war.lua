-- title: Gang war
-- summary: A brawl with nine a side.
-- levels: boardwalk trainyard rooftops fightyard

doFile("modes/brawl")

Brawl.title, Brawl.size = "Gang war", 9
