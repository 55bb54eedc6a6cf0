-- Keeps the scoreboard: knock-outs dealt and falls taken, for each human who is entered.

Scores = { of = {} }

function Scores.Enter(human)
  local score = Scores.of[human] or { knockouts = 0, falls = 0 }
  Scores.of[human] = score
  Coney.Standing(human, score.knockouts, score.falls)
end

-- Removes the human from the level too.
function Scores.Remove(human)
  Scores.of[human] = nil
  HuDelete(human)
end

function Scores.Add(human, field)
  local score = Scores.of[human]
  if score then
    score[field] = score[field] + 1
    Scores.Enter(human)
  end
end

Coney.On("knockout", function(victim, attacker)
  Scores.Add(victim, "falls")
  if attacker ~= victim then Scores.Add(attacker, "knockouts") end
end)
