-- title: Mission
-- summary: The Toll wants rent for the boardwalk. One long night, alone or with friends. It teaches the moves as you go.
-- needs: boardwalk
-- checkpoints: 5

doFile("lessons")

local Teach, GoTo, Fight, Shot = Lessons.Teach, Story.GoTo, Story.Fight, Story.Shot

-- 1. The crew spars by a fire on the beach.

local beach = {
  title = "On the sand", at = { -17, -19, -1.2, 270 };
  GoTo {
    to = { -43, -19.5, -1.2 }, goal = "Meet the crew at the fire",
    say = "Skipper: There's trouble coming tonight. Warm up first.",
    hint = "Move with {left_stick}, and look round with {right_stick}.",
  },
  { ms = 0, Start = function() Lessons.Open({ -46, -20.5, -1.2, 90 }) end },
  Teach {
    goal = "Chains of jabs", lands = { 19, 20 }, times = 2, say = "Skipper: Eel can take it. Show me your hands.",
    hint = "{square}{square}{square}  Press again as each blow lands.",
  },
  Teach { goal = "Double hooks", lands = { 13 }, times = 2, hint = "{cross}{cross}  Hooks are slow, but they hurt." },
  Teach {
    goal = "Blocks", plays = { 608, 609, 610, 611, 612, 613, 614, 615, 616 }, times = 3, attacks = { 0, 1 },
    say = "Skipper: His turn. Keep your guard up.", hint = "Hold {r1} to block. It covers every side.",
  },
  Teach {
    goal = "Blows in a grab", lands = { 51, 53, 55 }, times = 3,
    hint = "Tap {circle} to grab him, then strike with {square} or {cross}. Holding on drains your power, the inner ring.",
  },
  Teach {
    goal = "Throws", plays = { 147, 149, 151, 153, 155, 157, 159, 161 }, times = 1,
    hint = "Grab him with {circle}, then push {left_stick} and press {circle}. Into a wall it hurts far more.",
  },
  Teach {
    goal = "Blows from on top", lands = { 219, 221, 223 }, times = 3,
    hint = "Hold {circle} to tackle him, then pound with {square}. {l2} gets you off.",
  },
  Teach { goal = "Specials", lands = { 653, 655 }, times = 1, hint = "{special} floors a man, for a quarter of your power." },
  { ms = 3000, Start = Lessons.Close, say = "Skipper: That'll do. Hear that? Glass, up on the boards." },
}

-- 2. The Nettles are collecting from the stalls.

local boards = {
  title = "Rent day", difficulty = 0, at = { -36, -17.5, -1.2, 0 };
  GoTo {
    to = { -36, -9, 0 }, goal = "Get up to the boardwalk",
    hint = "Hold {l2} to sprint.",
  },
  Fight {
    goal = "Run the Nettles off the boards",
    waves = {
      {
        say = "Nettle: These stalls pay the Toll now. So do you.",
        hint = "Hold {l1} to keep facing one man. Kick a man who is down with {square}.";
        { -22, -4, 0, 270; gang = "Nettles", count = 3, health = 350 },
      },
      {
        say = "Skipper: More of them, out of the alley!",
        hint = "There is a bat by the alley. Stand by it and press {triangle}, then swing with {square}.";
        { -41.5, 5, 0, 180; gang = "Nettles", count = 4, health = 400 },
      },
      {
        hint = "Hurt? {right} uses a flash. Walk over one to pick it up.",
        Start = function() ObjSpawn("flash", { -36, -5, 0 }, { 0, 0, 0, 1 }) end;
        { -55, -6, 0, 90; gang = "Nettles", count = 2, health = 400, weapon = "bottle" },
        { -15, -7, 0, 270; gang = "Nettles", count = 2, health = 400 },
      },
    },
  },
}

-- 3. They hold the plaza.

local plaza = {
  title = "The plaza", at = { -22, -6, 0, 70 };
  GoTo {
    to = { 0, 6, 0 }, within = 5, goal = "Take the crew to the plaza", say = "Skipper: They came from the plaza. Lead on.",
    hint = "Hold {r2} and push {right_stick} to give your crew an order: up to follow, up and left to attack.",
  },
  Fight {
    goal = "Take back the plaza",
    waves = {
      {
        hint = "Sprint with {l2} and press {cross} to charge through a crowd.";
        { -6, 22, 0, 180; gang = "Nettles", count = 3, health = 450 },
        { 6, 22, 0, 180; gang = "Nettles", count = 2, health = 450 },
      },
      {
        say = "Skipper: Dockers too? He's hiring anyone.",
        hint = "Your rage is full. Press {rage}, and nothing stops you.",
        Start = function() foreachi(Story.Heroes(), function(index, hero) HuSetFullRage(hero) end) end;
        { 0, 33, 0, 180; gang = "Deadweights", count = 4, health = 550 },
        { 18, -4, 0, 320; gang = "Nettles", count = 2, health = 400 },
      },
    },
  },
}

-- 4. A runner makes off with the takings, over four fences. He dawdles for a little at each corner.

Chase = {
  character = 1050, start = { 21, -1.5, 0, 250 }, lead = 14, dawdleMs = 5000, lost = 30, graceMs = 8000,
  route = {
    { 41.5, -2, 0 }, { 41.5, 9, 0 }, { 41.5, 16, 0 }, { 41, 24, 0 }, { 41.5, 33, 0 },
    { 38, 39.5, 0 }, { 18, 39.5, 0 }, { -4, 39.5, 0 }, { -19, 40, 0 }, { -40, 40, 0 },
  },
}

function Chase.Appear()
  Chase.runner = Story.Spawn(Chase.character, Chase.start, Story.rivals)
  BrDead(Chase.runner, true)
  return Chase.runner
end

function Chase.SetSlippery(on)
  foreachi({ HuSetGodMode, HuSetNoTarget, HuSetUngrabbable, HuSetUngroundable, HuSetTireless }, function(index, set)
    set(Chase.runner, %on)
  end)
end

function Chase.Start()
  Chase.leg, Chase.seen, Chase.moved = 0, GetGameTime(), GetGameTime()
  Chase.SetSlippery(true)
  Story.Mark(Chase.runner)
end

function Chase.Done()
  local runner, now = Chase.runner, GetGameTime()
  if Story.AnyHeroNear(runner, Chase.lost) then Chase.seen = now end
  local graceLeft = Chase.graceMs - (now - Chase.seen)
  Coney.Tally(1, now > Chase.seen and "He's getting away" or nil, ceil(graceLeft / 1000), Chase.graceMs / 1000, { 255, 60, 90 })
  if graceLeft <= 0 then return Story.Fail("He got away with the takings.") end
  if BrHasGoals(runner) then
    Chase.moved = now
  elseif not Chase.route[Chase.leg + 1] then
    return Story.AnyHeroNear(runner, 10)
  elseif Story.AnyHeroNear(runner, Chase.lead) or Chase.leg == 0 or now - Chase.moved > Chase.dawdleMs then
    Chase.leg = Chase.leg + 1
    GoalMoveToFlag(runner, Story.Flag(Chase.route[Chase.leg]), Story.AnyHeroNear(runner, 7) and 5 or 4, 0, 0, 1.5)
  end
end

function Chase.Corner()
  Chase.SetSlippery(false)
  HuSetMaxHealth(Chase.runner, 700)
  HuSetMoney(Chase.runner, 40)
  BrDead(Chase.runner, false)
  GoalMelee(Chase.runner, Story.Heroes()[1])
  Story.Mark(Chase.runner)
end

local chase = {
  title = "The takings", at = { 8, 0, 0, 95 };
  Shot { from = { 17.2, -4, 1.1 }, fov = 60, Subject = Chase.Appear, say = "Sting: Looking for the cash box? Come and get it." },
  {
    goal = "Chase Sting", Start = Chase.Start, Done = Chase.Done,
    hint = "Sprint with {l2}. Run at a fence and press {triangle} to go over it.",
  },
  {
    goal = "Make him hand it over", Start = Chase.Corner, say = "Sting: A dead end? Oh, come on.",
    hint = "Knock him out. Or mug him first: grab with {circle}, then {triangle}.",
    Done = function() return not HuIsAlive(Chase.runner) end,
  },
  Fight {
    goal = "Fight your way out",
    waves = {
      {
        say = "Skipper: It's a trap!", hint = "Bricks, bottles and trash cans can all be picked up and thrown.";
        { -16, 40, 0, 270; gang = "Deadweights", count = 3, health = 500 },
        { -41.5, 30, 0, 0; gang = "Nettles", count = 2, health = 400 },
      },
    },
  },
}

-- 5. The Toll waits under the wheel. At two thirds of his health he calls for help, and at one third he loses his temper.

Boss = {
  character = 1002, at = { 0, 59, 0, 180 }, health = 2600, patience = 4, run = 0,
  turns = {
    {
      below = 66, say = "The Toll: What do I pay you for? Get in here!";
      { 0, 38, 0, 0; gang = "Deadweights", count = 3, health = 450 },
    },
    {
      below = 33, say = "The Toll: Enough. Now you pay in teeth.", weapon = "bat",
      hint = "A bat goes through a block. But he is careless now: grab him.";
      { 0, 38, 0, 0; gang = "Nettles", count = 3, health = 350 },
    },
  },
}

function Boss.Appear()
  Boss.human = Story.Spawn(Boss.character, Boss.at, Story.rivals)
  HuSetMaxHealth(Boss.human, Boss.health * (1 + getn(Story.Heroes())) / 2)
  BrDead(Boss.human, true)
  return Boss.human
end

-- So that mashing one button does not pin him, he answers every few blows in a row with one that floors.
function Boss.Struck(victim, attacker)
  Boss.run = attacker ~= Boss.human and Boss.run + (victim == Boss.human and 1 or 0) or 0
  if Boss.run < Boss.patience or not HuIsAlive(Boss.human) or HuIsProne(Boss.human) or HuIsGrabbed(Boss.human) then return end
  Boss.run = 0
  HuSetNormalMode(Boss.human)
  ActExecuteAttack(Boss.human, attacker, 16)
end

function Boss.Start()
  Coney.On("hit", Boss.Struck)
  BrDead(Boss.human, false)
  HuSetUnstunnable(Boss.human, true)
  HuSetReducedReact(Boss.human, true)
  HuSetUngrabbable(Boss.human, true)
  BrSetNumAttackSlots(Boss.human, 1)
  GoalMelee(Boss.human, Story.Heroes()[1])
  Story.Mark(Boss.human)
end

function Boss.Done()
  local health, turn = HuGetHealthPercent(Boss.human), Boss.turns[1]
  Coney.Tally(1, "The Toll", ceil(health), 100, { 230, 50, 40 })
  if turn and health < turn.below and HuIsAlive(Boss.human) then
    tremove(Boss.turns, 1)
    Story.Say(turn.say)
    Story.Hint(turn.hint)
    Story.Send(turn)
    ObjSpawn("flash", { -9 + 18 * getn(Boss.turns), 56, 0 }, { 0, 0, 0, 1 })
    HuSetUngrabbable(Boss.human, not turn.weapon)
    if turn.weapon then HuPlaceItemInHand(Boss.human, turn.weapon) end
  end
  return not HuIsAlive(Boss.human)
end

local wheel = {
  title = "Under the wheel", difficulty = 2, at = { -16, 40, 0, 90 };
  GoTo { to = { 0, 48, 0 }, within = 4, goal = "Find the Toll", say = "Skipper: He's in the lot, under the wheel. Let's settle up." },
  Shot { from = { -0.3, 55.2, 0.8 }, fov = 60, Subject = Boss.Appear, say = "The Toll: Everybody pays, fish. Everybody." },
  {
    goal = "Beat the Toll", Start = Boss.Start, Done = Boss.Done,
    hint = "He is too big to grab or stun. Block, then hit back.",
  },
}

Story.Play { crew = "Undertow", hero = 1000, health = 1500, chapters = { beach, boards, plaza, chase, wheel } }
