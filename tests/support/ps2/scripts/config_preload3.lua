function Thing(name, class, points, uses, centre, size, meets, set, hold, turn)
  CfgObj(name, class, points, 0, uses, 5, centre, size, PHYS.OBB, 7, 0.1, meets, MATERIAL.WOOD, 0, 0, 0, 0, 0, 0, set, hold or {0, 0, 0}, turn or {0, 0, 0, 1})
end

Thing("dyn_bat", "melee_weapon", 49, 0, {0, 0.33, 0}, {0.07, 0.86, 0.07}, 1, 3, {0.085, 0, 0.03}, {0, 0, -0.9848, 0.1736})
Thing("dyn_bottle", "melee_weapon", 60, 1, {0, 0.1, 0}, {0.08, 0.3, 0.08}, 1, 5, {0.085, 0, 0.03}, {0, 0, -0.9848, 0.1736})
Thing("dyn_trashcan", "melee_weapon", 120, 3, {0, 0, 0.4}, {0.54, 0.54, 0.8}, 7, 4, {0.1, 0, -0.15})
Thing("dyn_crate", "simple_object", 60, 0, {0, 0, 0.45}, {0.9, 0.9, 0.9}, 7, 0)
Thing("dyn_without_a_model", "simple_object", 0, 0, {0, 0, 0}, {1, 1, 1}, 0, 0)

-- Name, number, checkpoints and whether there is a movie first.
levelNames = {{"level100", 100, 2, 0}, {"level99", 99, 3, 1}, {"level80", 80, 4, 0}, {"level102", 102, 1, 0}}
for place = 1, getn(levelNames) do
  local level = levelNames[place]
  CfgLevelName(place - 1, level[1], "", level[1], "", level[2], level[3], 1, 0, level[4], 0, 1, 0, 0, 0, 0, 0, 0)
end
levelNames, Thing = nil, nil
