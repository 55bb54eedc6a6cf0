-- Runs with courtyard.glb, in any mode: whoever climbs onto the stage finds a knife in his hand.

function Arm(box, human)
  if HuPlaceItemInHand(human, "knife") then Coney.Announce(GetName(human) .. " has found a knife") end
end

SetMsgHandler(Coney.Markers("hill")[1], 3, "Arm") -- 3 is the message for entering
