import pytest

from tests.support.scene import Scene


def regards(scene):
    """What Hero thinks of Victim's gang, and the reverse, by the masks that the step reads."""
    pairs = ((scene.hero, scene.victim), (scene.victim, scene.hero))
    return "".join(
        "F" if me.friends >> other.gang & 1 else "E" if me.enemies >> other.gang & 1 else "-" for me, other in pairs
    )


def test_gangs_take_the_lowest_free_number_and_a_name_once():
    scene = Scene("GangDelete(Reds)")
    assert scene["{GangCreate(0, 'a'), GangCreate(0, 'b'), GangCreate(0, 'a')}"] == [0, 2, -1]
    scene.lua("for i = 1, 29 do Last = GangCreate(0, 'gang' .. i) end")
    assert scene["{Last, GangCreate(0, 'more')}"] == [31, -1]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("GangMakeFriends(Reds, Blues)", "FF"),
        ("GangSetNeutral(Reds, Blues)", "--"),
        ("GangSetNeutral(Reds, Blues) GangMakeEnemies(Blues, Reds)", "EE"),
        ("GangSetFriend(Reds, Blues)", "FE"),
        ("GangMakeNeutralOfType(Reds, 19) GangSetEnemy(Blues, Reds)", "-E"),
        ("GangSetNeutral(Reds, Blues) GangMakeEnemiesOfType(Reds, 19)", "EE"),
        ("GangAddMember(GangCreate(3, 'same type'), 0, Victim)", "FF"),
    ],
)
def test_relations(script, expected):
    assert regards(Scene(script)) == expected


def test_members_are_counted():
    scene = Scene("Second, Third = Extra(Blues, 5, 5), Extra(Blues, 7, 7) HuKill(Victim)")
    scene.run(0.1)
    assert scene["{GangGetHeadCount(Blues, false), GangGetHeadCount(Blues, true), GangGetStandingCount(Blues)}"] == [
        3,
        2,
        2,
    ]
    assert scene["GangGetLeader(Blues) == Second"]
    scene.lua("GangSetLeader(Blues, Third)")
    assert scene["GangGetLeader(Blues) == Third"]


def test_a_deleted_gang_takes_all_but_its_players():
    scene = Scene("Extra(Reds, 5, 5) GangDelete(Reds)")
    assert scene["{Coney.Humans(), HuGetGang(Hero)}"] == scene["{{Hero, Victim}, 65535}"]
