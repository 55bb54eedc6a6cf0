-- It takes the sides to be gangs 1 and 2.
OnTop, Points = {0, 0}, {0, 0}

function StartRumble()
  SetMsgHandler(vTopTier, 3, "Climbed")
  SetMsgHandler(vTopTier, 4, "Fell")
  ScheduleFunc("Score", 4000)
end

function Climbed(box, human) OnTop[HuGetGang(human)] = OnTop[HuGetGang(human)] + 1 end
function Fell(box, human) OnTop[HuGetGang(human)] = OnTop[HuGetGang(human)] - 1 end

function StartIt()
  for _, side in Sides do
    GangInvincible(side.gang, true)
    TacticDomination(side.gang, fTopTier, 3)
  end
end

function Score()
  for gang = 1, 2 do
    if OnTop[gang] > 0 then Points[gang] = Points[gang] + 1 end
    if Points[gang] == 3 then
      GangAttachSpinningIcon(gang, "dyn_bottle", 0)
      return RumbleOver(gang)
    end
  end
  ScheduleFunc("Score", 1850)
end
