doFile("level102_brawl_init")
local one, other = FlagPos(fP1[1]), FlagPos(fP2[1])
local x, y = (one[1] + other[1]) / 2, (one[2] + other[2]) / 2
fTopTier = AddFlag("top", {x, y, 0}, 0)
vTopTier = AddVolumeBox("top", 0, {x - 3, y - 3, -1}, {6, 6, 4})
