function StartRumble()
  for number, side in Sides do
    side.left = GangGetHeadCount(side.gang)
    for _, human in side.fighters do
      HuSetMaxHealth(human, 150)
      if HuIsAlive(human) then SetMsgHandler(human, 18, "Side" .. number .. "Down") end
    end
  end
end

function Down(number)
  Sides[number].left = Sides[number].left - 1
  if Sides[number].left == 0 then RumbleOver(3 - number) end
end

function Side1Down() Down(1) end
function Side2Down() Down(2) end

function StartIt()
  TacticAttack(Sides[2].gang)
end
