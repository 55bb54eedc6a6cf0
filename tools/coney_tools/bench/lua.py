"""`coney-tools lua run`, from the command to its end."""

from collections.abc import Iterator
from functools import partial

from coney_tools.bench.timing import Figure, Setting, best

_WORK = """
local gangs, total = {}, 0
for i = 1, %d do
  local member = {name = "man" .. i, health = mod(i * 37, 600)}
  gangs[mod(i, 50) + 1] = member
  if strfind(member.name, "7$") then total = total + floor(member.health / 3) end
end
print(total)
"""
_FUNCTION = "function Step%d(human, t) if t > %d then return {human, t * 2, 'done'} end end\n"
_PROGRAMS = {
    "one line": "print(1)",
    "300,000 turns of tables and strings": _WORK % 300_000,
    "loading 10,000 functions": "".join(_FUNCTION % (number, number) for number in range(10_000)),
}


def measure(setting: Setting) -> Iterator[Figure]:
    script = setting.scratch / "program.lua"
    for subject, text in _PROGRAMS.items():
        script.write_text(text)
        yield Figure("Lua", subject, best(partial(setting.command, "coney-tools", "lua", "run", script)), "s")
