-- Steps that teach one move each, against sparring partners who cannot be knocked out.
--
-- A lesson counts `times` clips: those of `lands` when a player hits with one, those of `plays` when he starts one.
-- One who cannot manage it is let off after a while.

doFile("story")

Lessons = { patienceMs = 40000, mostPartners = 8, partners = {} }

function Lessons.Open(at)
  Lessons.at, Lessons.gang = at, GangCreate(5, "sparring")
  GangMakeEnemies(Story.gang, Lessons.gang)
  HUDSetTutorialCallback("Lessons.Landed")
end

function Lessons.Close()
  HUDSetTutorialCallback(nil)
  GangMakeFriends(Story.gang, Lessons.gang)
  foreachi(Lessons.partners, function(index, partner)
    BrFlush(partner)
    BrDead(partner, true)
  end)
  foreachi(Story.crew, function(index, human) BrSetThreatResponse(human, 1) end)
end

function Lessons.Count(clips, anim)
  if clips and foreachi(clips, function(index, clip) return clip == %anim end) then
    Story.step.count = Story.step.count + 1
    SoundPlay2D("ui_accept")
  end
end

function Lessons.Landed(anim)
  Lessons.Count(Story.step.lands, anim)
end

function Lessons.Played(human, anim)
  if HuIsAPlayer(human) then Lessons.Count(Story.step.plays, anim) end
end

-- Each player has a partner. The computer's men only watch.
function Lessons.Pair(step)
  local heroes, members = Story.Heroes(), Story.Roster(Story.rules.crew)
  foreachi(Story.crew, function(index, human)
    BrSetThreatResponse(human, 0)
    HuSetHealthPercent(human, 100)
  end)
  for index = 1, min(getn(heroes), Lessons.mostPartners) do
    local partner = Lessons.partners[index]
    if not partner then
      partner = Story.Spawn(members[getn(members) + 1 - index], Story.Near(Lessons.at, 3 * index - 2), Lessons.gang)
      Lessons.partners[index] = partner
      HuSetMaxHealth(partner, 5000)
      BrDead(partner, true)
    end
    HuSetHealthPercent(partner, 100)
    BrSuspend(partner, HuIsGrabbed(partner)) -- or he would struggle
    if not BrHasGoals(partner) and step.attacks then
      ActExecuteAttack(partner, heroes[index], step.attacks[random(1, getn(step.attacks))])
    elseif not BrHasGoals(partner) then
      ActLookAt(partner, heroes[index])
    end
  end
end

function Lessons.Teach(step)
  step.ms, step.count = Lessons.patienceMs, 0
  step.Start = function(step)
    foreachi(step.plays or {}, function(index, anim) AddAllAnimCallback(anim, "Lessons.Played") end)
    foreachi(Lessons.partners, function(index, partner) BrFlush(partner) end)
  end
  step.Done = function(step)
    Lessons.Pair(step)
    Coney.Tally(1, step.goal, min(step.count, step.times), step.times, { 255, 204, 51 })
    if step.count >= step.times and not step.finished then step.finished = GetGameTime() end
    return step.finished and GetGameTime() - step.finished > 1200
  end
  return step
end
