import pytest

from coney.client.profiles import ModeRecord, Profiles
from coney.errors import ConeyError


def test_records_last_from_one_run_to_the_next_and_two_games_both_count(tmp_path):
    first, second = Profiles(tmp_path), Profiles(tmp_path)
    first.update("Zoë", lambda profile: profile.count_match("duel", True, 90_000))
    second.update("ZOË", lambda profile: profile.count_match("duel", True, 60_000))
    first.update("Zoë", lambda profile: profile.count_match("duel", False, 10_000))
    first.update("Zoë", lambda profile: (profile.reach(3), profile.reach(2)))
    profile = Profiles(tmp_path).load("zoë")
    assert (profile.name, profile.checkpoint) == ("Zoë", 3)
    assert profile.records == {"duel": ModeRecord(played=3, won=2, fastest_win_ms=60_000, longest_ms=90_000)}


def test_any_name_gets_its_own_file_inside_the_folder(tmp_path):
    names = ["../up", "CON", "a/b", "a\\b", "街", "道"]
    profiles = Profiles(tmp_path / "profiles")
    for name in names:
        profiles.update(name, lambda _profile: None)
    assert sorted(profile.name for profile in profiles.survey()[0]) == sorted(names)
    assert [path.name for path in tmp_path.iterdir()] == ["profiles"]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "name": "Al", "rec', "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[]", "damaged"),
        (b'{"format": 1, "name": "Al", "checkpoint": "far", "records": {}}', "damaged"),
        (b'{"format": 1, "name": "Al", "chekpoint": 2, "records": {}}', "chekpoint"),
        (b'{"format": 2, "anything": true}', "newer"),
    ],
)
def test_a_damaged_or_newer_profile_is_reported_and_never_overwritten(stored, cause, tmp_path):
    profiles = Profiles(tmp_path)
    profiles.update("Al", lambda _profile: None)
    [path] = tmp_path.glob("*.json")
    path.write_bytes(stored)
    with pytest.raises(ConeyError, match=cause):
        profiles.update("Al", lambda profile: profile.reach(1))
    usable, [problem] = profiles.survey()
    assert (usable, path.read_bytes()) == ([], stored)
    assert path.name in problem
