"""The page that lists the moves, in the current device's buttons."""

from coney.client.ui.items import Heading, Info, Item, Page
from coney.client.ui.theme import NEON

_MOVES = {
    "On your feet": (
        ("Jab, hook, stunner", "{square}{square}{square}", "Press again as each blow lands."),
        ("Jab, hook, kick", "{square}{square}{cross}", "Knocks a hurt man down."),
        ("Jab and stun", "{square}{cross}", "He is yours for a moment: grab him."),
        ("Hook and backfist", "{cross}{cross}", "Slow and heavy. A blocker can duck them."),
        ("Hook and haymaker", "{cross}{square}", "Mixing your blows builds rage faster."),
        ("Snap attack", "{left_stick} + {square}", "Push toward a man beside or behind you."),
        ("Special", "{special}", "Floors him, and costs a quarter of your power."),
        ("Lock on", "hold {l1}", "Keeps you facing one man."),
        ("Kick, stomp", "{square} or {cross}", "At a man who is down."),
    ),
    "On the run": (
        ("Sprint", "hold {l2}", "Uses stamina, the blue bar."),
        ("Jump, climb", "{triangle}", "At a run, or facing a fence or a wall."),
        ("Running blow", "{square}", "At a full run."),
        ("Charge", "{l2} + {cross}", "Bowls over everyone in your way."),
        ("Dive", "{l2} + {square}", "A flying tackle."),
    ),
    "Defence": (
        ("Block", "hold {r1}", "Covers every side, but not a weapon or a grab."),
        ("Duck and counter", "hold {r1}, then {square}", "You duck a hook by yourself. Strike as it passes."),
        ("Counter a grab", "{square} or {cross}", "As he reaches for you."),
        ("Struggle", "{square}", "When held: drains his power."),
        ("Escape", "{circle}", "Works once his power is low."),
        ("Reverse", "{r1}", "Likewise, and now you hold him."),
        ("Resist a mugging", "{left_stick}", "Keep it in the green of the dial. An arrest is the same."),
        ("Heal", "{right}", "Uses a flash."),
    ),
    "In a grab": (
        ("Grab", "tap {circle}", "Holding him drains your power, the inner ring."),
        ("Strong grab", "{circle} + {cross}", "Hurts him as it begins."),
        ("Strike", "{square} or {cross}", "Each costs a tenth of your power."),
        ("Power move", "{special}", "Press again as it lands for a follow-up."),
        ("Throw", "{left_stick} + {circle}", "Into a wall it does four times the damage."),
        ("Take him down", "{circle}", "With you on top."),
        ("Spin him round", "{r1}", "So that a friend can hit him."),
        ("Mug", "{triangle}", "Then keep the stick in the green of the dial."),
        ("Let go", "{l2}", ""),
    ),
    "On the ground": (
        ("Tackle", "hold {circle}", "Takes him down, with you on top."),
        ("Mount", "{circle}", "At a man who is down."),
        ("Pound", "{square} or {cross}", ""),
        ("Haul him up", "{circle}", "Into a grab."),
    ),
    "Weapons, rage and the crew": (
        ("Pick up, drop", "{triangle}", "Standing by it."),
        ("Swing", "{square} or {cross}", "Bottles and bricks are thrown."),
        ("Aim a throw", "hold {l1} + {left_stick}", "With a bottle, a brick or a can. It can go over a fence."),
        ("Throw a weapon", "{special}", "At a man over two metres away."),
        ("Stab", "{square} in a hold", "With a knife, or a bottle that you have smashed on someone."),
        ("Spray", "{circle} + {triangle}", "Stuns him. Uses a can of paint."),
        ("Rage", "{rage}", "When the pink bar is full. Nothing stops you."),
        ("Give an order", "hold {r2} + {right_stick}", "Release to give it."),
        ("Revive a friend", "{left}", "Uses a flash."),
        ("Take cuffs off", "{triangle}, then {l1}{r1}{l1}{r1}", "Beside a friend. Keep going until the bar is full."),
    ),
}


def move_list_page() -> Page:
    items: list[Item] = []
    for heading, moves in _MOVES.items():
        items += [Heading(heading), *(Info(name, buttons, True, help=tip) for name, buttons, tip in moves)]
    return Page("Moves", lambda: items, colour=NEON)
