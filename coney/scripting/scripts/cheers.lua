-- Makes a winner cheer, again and again.

Cheers = {}

function Cheers.Begin(human)
  Coney.Play(human, 596)
  ScheduleFuncArg1("Cheers.Begin", human, random(2400, 3400))
end
