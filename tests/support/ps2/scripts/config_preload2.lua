PHYS = {NONE = 0, OBB = 1, SPHERE = 2}
Damage = {23, 15, 46, 38, 38, 31, 53, 46, 53, 46, 27, 11, 30, 30}
Attacks = {10, 10, 30, 30, 30, 30, 60, 60, 0, 0, 40, 0, 30, 30, 30, 0, 0, 0, 0, 30, 30, 55, 55, 0, 50, 75}
Ranges = {}

function Person(kind, brain, category, power, health, model, weapon)
  CfgChar(kind, brain, category, 2, power, health, Damage, Attacks, 1, model, "none", 7, 0, Ranges, "none", 0, weapon or "none")
end

Person(30, 3, 14, 8, 1800, "warr_re")
Person(32, 3, 14, 8, 1800, "warr_re_cv")
Person(40, 3, 14, 8, 1800, "warr_re")
for kind = 91, 93 do Person(kind, 2, 11, 2, 600, "riff_so") end
Person(94, 2, 11, 2, 700, "riff_lt")
for kind = 224, 227 do Person(kind, 2, 11, 2, 600, "orph_so") end
Person(228, 2, 11, 2, 700, "orph_lt", "dyn_bat")
Person(352, 4, 1, 2, 100, "civl_not_on_the_disc")

CfgPowerClass(2, 200, 32, 135, 40, 2000, 750, 750, 0.65, 0.35, 0.35, 0.15, 3, 1.25, 0.55, 7, 7, 4, 5, 0.25, 3, 0, 0, 0, 0, 0, 0, 0, 35, 0, 0)
CfgPowerClass(8, 400, 100, 135, 40, 100, 200, 300, 1.4, 0.35, 1, 1, 1, 1, 0.75, 3, 3, 3, 2, 0.4, 3, 1, 0, 0, 0, 0, 0, 0, 35, 0, 0)
CfgPowerClass(64, 400, 60, 135, 40, 2750, 200, 300, 1.3, 0.3, 1, 1, 1, 1, 0.75, 3, 3, 3, 2, 0.35, 3, 1, 0, 0, 0, 0, 1, -1, 35, 0, 0)
CfgWarriorClass(6, 100, 100, 78, 144, 200, 240, 2, 2, 2, 2, 2, 2, 2)
CfgInventoryItem("dyn_bottle", 4, 0, "vags/fx/kick")
CfgPowerEndurance(0.25)

doFile("config_strings_en")
for id, text in GSTRING.HUD do CfgHUDMessage(id, text) end
for id, text in GSTRING.ANNOUNCE do CfgAnnounceMessage(id, text) end
for id, text in TSTRING do CfgTutorialMessage(id, text) end
