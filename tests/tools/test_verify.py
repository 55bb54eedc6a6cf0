import re
from unittest import mock

import pytest

from coney_tools.disc.expected import EXPECTED_COUNTS
from tests.support.ps2 import disc
from tests.support.tools import coney_tools


def counts(report):
    return {name: int(count) for name, count in re.findall(r"^  (\S.*?) +(\d+)(?:  expected \d+)?$", report, re.M)}


@pytest.fixture(scope="module")
def report(disc_image):
    ran = coney_tools("verify", disc_image)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_everything_is_counted(report):
    entries, found = disc.archive_entries(), counts(report)
    assert "errors: 0" in report
    assert found.keys() >= EXPECTED_COUNTS.keys()
    assert (found["entries"], found["entry bytes"]) == (len(entries), sum(map(len, entries.values())))
    assert (found["levels"], found["listed world parts"], found["entries: world part"]) == (2, 8, 12)
    assert found["entries: script"] == sum(name.endswith(".lua") for name in entries)
    assert found["world triangles decoded"] == found["world triangles listed"]


def test_each_checkpoint_and_game_is_played(report):
    assert "  level99  1:3 2:3 3:3\n  level102 duel:2 brawl:10 war:18 king-of-the-hill:6\n" in report
    assert "script errors: 0\n\nlevels that could not be played: 0\n\nstubs called: 0" in report


def test_the_report_holds_nothing_of_the_game(report):
    assert not re.search("warr_|dyn_|riff|vags|Tex0|Rooks|Come out|SetupChapter|l99_c1", report)


def test_the_known_disc_passes_only_with_the_known_counts(disc_folder, report):
    with disc.as_the_known_release():
        assert coney_tools("verify", disc_folder, "--no-scripts").status == 1
        with mock.patch.dict(EXPECTED_COUNTS, {name: counts(report)[name] for name in EXPECTED_COUNTS}):
            ran = coney_tools("verify", disc_folder, "--no-scripts")
    assert ran.status == 0
    assert f"counts: {len(EXPECTED_COUNTS)} of {len(EXPECTED_COUNTS)}" in ran.out


def test_faults_are_placed_by_entry_and_by_level(tmp_path):
    entries = {name: data for name, data in disc.archive_entries().items() if not name.startswith("level102")}
    entries["level99d_ms1.sec"] = entries["level99d_ms1.sec"][:-40]
    entries["level99_combat.lua"] = disc.compiled("function SetupChapter() CfgCredits(1) ASecretName() end")
    entries["brawl.lua"] = entries["brawl.lua"][:99]
    ran = coney_tools("verify", disc.write_disc(tmp_path, disc.disc_files(entries)))
    assert ran.status == 1
    assert re.search(r"entry \d+ \(065dc095, world stream\), part 1: section needs \d+ bytes", ran.out)
    assert re.search(r"entry \d+ \([0-9a-f]{8}, script\): ", ran.out)
    assert re.search(r"level99 +1:2 2:2 3:2\n", ran.out)
    assert "script errors: 2" in ran.out
    assert "after CfgCredits" in ran.out
    assert "ASecretName" not in ran.out
