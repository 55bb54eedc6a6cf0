function StartRumble()
  for number, side in Sides do
    side.left = GangGetHeadCount(side.gang)
    for _, human in side.fighters do
      HuSetMaxHealth(human, 150)
      if HuIsAlive(human) then SetMsgHandler(human, 18, "Side" .. number .. "Down") end
    end
  end
  HUDTurnOffRadar(0)
  if Size > 1 then HUDSetNumIndicator(0, true, Sides[1].gang) end
end

function Down(number)
  Sides[number].left = Sides[number].left - 1
  if Sides[number].left == 0 then RumbleOver(3 - number) end
end

function Side1Down() Down(1) end
function Side2Down() Down(2) end

function StartIt()
  WCIssueCommand(Player, 1, true)
  TacticConfront(Sides[2].gang, Sides[1].gang, 10, 2, 0, -1, "Confronted")
end

function Confronted(gang, code)
  if code == 1 or code == 5 or code == 6 then TacticAttack(gang) end
end
