-- What a co-op mission needs: a crew for the players, chapters of steps, checkpoints, failure and completion.
--
-- A mode calls Story.Play with:
--   crew           the gang's name
--   hero, health   the first player's character, and every player's health
--   chapters       each a checkpoint: a `title`, a place `at` (x, y, z, heading) to start again from,
--                  perhaps a `difficulty`, and its steps
--
-- A step may have:
--   goal, hint, say   its objective, its hint, and a line that someone speaks
--   Start(step)       as it begins
--   Done(step)        asked five times a second
--   ms                it ends after this long, done or not
--   End(step)         as it ends

doFile("cheers")
doFile("scores")

Story = { thinkMs = 200, sayMs = 4500, crew = {}, marks = {}, mates = 2, mostCrew = 64, mostFoes = 96 }

function Story.Flag(at)
  return AddFlag("place", { at[1], at[2], at[3] }, at[4] or 0)
end

-- The nth of several places round a point, in a spiral.
function Story.Near(at, index, spacing)
  local reach, angle = (spacing or 0.8) * sqrt(index - 1), index * 137.5
  return { at[1] + reach * cos(angle), at[2] + reach * sin(angle), at[3], at[4] }
end

function Story.Roster(name)
  local gangs = Coney.Gangs()
  for index = 1, getn(gangs) do
    if gangs[index].name == name then return gangs[index].members end
  end
  return gangs[1].members
end

function Story.Spawn(character, at, gang)
  return HuCreate("", character, { at[1], at[2], at[3] }, -(at[4] or 0), nil, 0, gang)
end

function Story.Say(text)
  Coney.Announce(text, Story.sayMs)
end

function Story.Hint(text)
  HUDFlushTutorialText(4)
  if text then HUDSetTutorialText(text) end
end

function Story.Mark(object)
  HUDAddRadarMissionObjective(object)
  tinsert(Story.marks, object)
end

function Story.ClearMarks()
  foreachi(Story.marks, function(index, object) HUDDeleteRadarMissionObjective(object) end)
  Story.marks = {}
end

-- The players and their crew

-- The humans of the players who are on their feet or may yet get up.
function Story.Heroes()
  local heroes = {}
  foreachi(Story.crew, function(index, human)
    if HuIsAPlayer(human) and HuIsAlive(human) then tinsert(%heroes, human) end
  end)
  return heroes
end

function Story.AnyHeroNear(object, metres)
  return foreachi(Story.Heroes(), function(index, hero) return TestDistance(hero, %object, %metres) end)
end

function Story.Recruit(character)
  local index, members = getn(Story.crew) + 1, Story.Roster(Story.rules.crew)
  local chosen = character or (index == 1 and Story.rules.hero) or members[mod(index - 2, getn(members)) + 1]
  local human = Story.Spawn(chosen, Story.Near(Story.chapter.at, min(index, 9), 1.3), Story.gang)
  if human == NilHandle then return end
  tinsert(Story.crew, human)
  HuSetRevivable(human, true)
  Scores.Enter(human)
  if Story.step and Story.step.Greet then Story.step.Greet(human) end
  return human
end

function Story.Dismiss(human)
  tremove(Story.crew, foreachi(Story.crew, function(index, each) return each == %human and index end))
  Scores.Remove(human)
end

-- The first player starts the mission. Each later one is an extra man, beside the others.
function Story.Join(player)
  local beside = Story.Heroes()[1]
  if getn(Story.crew) >= Story.mostCrew or GameIsOver() then return end
  local human = Story.Recruit(Coney.Player(player).character)
  if not human then return end
  Coney.GiveHuman(player, human)
  HuSetMaxHealth(human, Story.rules.health)
  HuSetUnstunnable(human, true)
  InvGiveRevive(1, player)
  Scores.Enter(human)
  if Story.step and beside then HuTeleportNearHuman(human, beside) end
  if Story.step then return end
  for mate = 1, min(Coney.Options().ai or Story.mates, 8) do Story.Recruit() end
  Story.OpenChapter()
end

function Story.Leave(player)
  local human = Coney.Player(player).human
  if human then Story.Dismiss(human) end
  if getn(Coney.Players()) == 1 then
    SetCheckPoint(1)
    Coney.Restart()
  end
end

function Story.Heal()
  foreachi(Story.crew, function(index, human)
    if HuIsDead(human) then HuRevive(human) end
    HuSetHealthPercent(human, 100)
  end)
end

-- Their enemies

function Story.AddFoe(character, at, health, weapon)
  local human = Story.Spawn(character, at, Story.rivals)
  if health then HuSetMaxHealth(human, health) end
  if weapon then HuPlaceItemInHand(human, weapon) end
  GoalMelee(human, Story.Heroes()[1])
  return human
end

-- Each row is a place, `gang`, `count`, `health` and perhaps `weapon`. More players get more of them.
function Story.Send(rows)
  local share = (1 + getn(Story.Heroes())) / 2
  for number = 1, getn(rows) do
    local row, members = rows[number], Story.Roster(rows[number].gang)
    for index = 1, min(ceil(row.count * share), Story.mostFoes / getn(rows)) do
      Story.AddFoe(members[random(2, getn(members))], Story.Near(row, mod(index - 1, 6) + 1), row.health, row.weapon)
    end
  end
end

function Story.FoesLeft()
  return GangGetHeadCount(Story.rivals, true)
end

function Story.ClearAway(human)
  if HuIsDead(human) then HuDelete(human) end
end

function Story.Knockout(victim)
  if HuGetGang(victim) == Story.rivals then return ScheduleFuncArg1("Story.ClearAway", victim, 20000) end
  if HuIsAPlayer(victim) and Story.Heroes()[1] then
    Story.Say(GetName(victim) .. " is down. Stand over him with a flash and press {left}.")
  end
end

-- Kinds of step

function Story.GoTo(step)
  step.Start = function(step)
    step.flag = Story.Flag(step.to)
    Story.Mark(step.flag)
  end
  step.Done = function(step) return Story.AnyHeroNear(step.flag, step.within or 2.5) end
  return step
end

-- Each of `waves` comes when the one before is down to its last man.
function Story.Fight(step)
  step.Done = function(step)
    step.sent = step.sent or 0
    local wave, left = step.waves[step.sent + 1], Story.FoesLeft()
    if wave and (left <= 1 or step.sent == 0) then
      step.sent = step.sent + 1
      Story.Send(wave)
      if wave.say then Story.Say(wave.say) end
      if wave.hint then Story.Hint(wave.hint) end
      if wave.Start then wave.Start() end
    end
    Coney.Tally(1, "Still standing", Story.FoesLeft())
    return not wave and left == 0
  end
  return step
end

-- The camera stands at `from` and looks at the man whom `Subject` returns, who taunts. The crew waits meanwhile.
function Story.Shot(step)
  step.ms, step.Greet = step.ms or Story.sayMs, function(human) BrDead(human, true) end
  step.Start = function(step)
    step.subject = step.Subject()
    step.camera = CameraCreateFixed("shot", step.subject, step.from, step.fov or 50, { 0, 0, 1.6 })
    CameraMakeActive(step.camera, 0)
    ScreenQueueEffect(2, 0.4)
    HideHud()
    GangBrDead(Story.gang, true)
  end
  step.Done = function(step)
    if not HuAreActionsBlocked(step.subject) then Coney.Play(step.subject, 595) end
  end
  step.End = function(step)
    HuSetNormalMode(step.subject)
    CamDelete(step.camera)
    ScreenQueueEffect(3, 0.4)
    RestoreHud()
    GangBrDead(Story.gang, false)
  end
  return step
end

-- The course of the mission

function Story.OpenChapter()
  SetCheckPoint(Story.number)
  Story.Heal()
  SetDifficulty(Story.chapter.difficulty or 1)
  HUDSetObjective(0, Story.number .. ". " .. Story.chapter.title, 0, true)
  Story.OpenStep(1)
end

function Story.OpenStep(index)
  local step = Story.chapter[index]
  Story.step, Story.index, step.began = step, index, GetGameTime()
  if step.goal then HUDSetObjective(1, step.goal, 0) end
  if step.say then Story.Say(step.say) end
  Story.Hint(step.hint)
  if step.Start then step.Start(step) end
end

function Story.CloseStep(step)
  Story.ClearMarks()
  Story.Hint(nil)
  Coney.Tally(1, nil)
  if step.goal then HUDSetObjective(1, nil, 2, true) end
  if step.End then step.End(step) end
  if Story.chapter[Story.index + 1] then return Story.OpenStep(Story.index + 1) end
  if not Story.rules.chapters[Story.number + 1] then return Story.Complete() end
  Story.number = Story.number + 1
  Story.chapter = Story.rules.chapters[Story.number]
  Story.OpenChapter()
end

function Story.Think()
  if GameIsOver() then return end
  ScheduleFunc("Story.Think", Story.thinkMs)
  local step = Story.step
  if not step then return end
  if not Story.Heroes()[1] then return Story.Fail("You were knocked out.") end
  local done = (step.Done and step.Done(step)) or (step.ms and GetGameTime() - step.began >= step.ms)
  if done and not GameIsOver() then Story.CloseStep(step) end
end

function Story.Stop()
  Story.Hint(nil)
  Story.ClearMarks()
  HideHud()
  GangInvincible(Story.gang, true)
  foreachi({ Story.gang, Story.rivals }, function(index, gang)
    GangBrFlush(gang)
    GangBrDead(gang, true)
  end)
end

function Story.Fail(reason)
  Story.Stop()
  CamUseDeathCamera(Story.Heroes()[1] or HuGetPlayer(Coney.Players()[1]))
  HUDLaunchMissionFailed(reason)
end

function Story.Complete()
  Story.Heal()
  Story.Stop()
  foreachi(Story.crew, function(index, human) ScheduleFuncArg1("Cheers.Begin", human, random(600, 1500)) end)
  CameraMakeActive(CameraCreateWin("win", Story.Heroes()[1], 58, 3.5, -19, 25, 1.1, 150), 0.8)
  HUDLaunchMissionComplete()
end

function Story.SetUp()
  local chapters = Story.rules.chapters
  Story.number = max(1, min(GetCheckPoint(), getn(chapters)))
  Story.chapter = chapters[Story.number]
  Story.gang, Story.rivals = GangCreate(3, Story.rules.crew), GangCreate(19, "rivals")
  GangMakeEnemies(Story.gang, Story.rivals)
  ScheduleFunc("Story.Think", Story.thinkMs)
end

function Story.Play(rules)
  Story.rules = rules
  Coney.On("level", Story.SetUp)
  Coney.On("join", Story.Join)
  Coney.On("leave", Story.Leave)
  Coney.On("knockout", Story.Knockout)
end
