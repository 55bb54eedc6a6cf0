import re
from pathlib import Path

import pytest

from coney.client import settings as declared
from coney.client.preferences import PREFERENCES, PROFILE
from coney.client.settings import Settings
from coney.errors import ConeyError


def loaded(folder, text):
    (folder / "config").mkdir()
    (folder / "config" / "settings.ini").write_bytes(text.encode())
    return Settings.load(folder, PREFERENCES)


def test_presets_and_custom():
    settings = Settings()
    assert settings.preset == "faithful"
    settings.apply_preset("Enhanced")
    assert (settings.preset, settings[declared.SHADOWS]) == ("enhanced", True)
    settings.override_assignment("display/msaa = 2")
    assert (settings.preset, settings[declared.MSAA]) == ("custom", 2)


def test_choices_are_saved_and_a_runs_flags_are_not(tmp_path):
    settings = Settings.load(tmp_path, PREFERENCES)
    settings.set(declared.BLOOM, 0.75)
    settings.set(PROFILE, '"Zoë" #1; 100%')
    settings.override("Display/Msaa", "4")
    settings.save()
    again = Settings.load(tmp_path, PREFERENCES)
    assert (again[declared.BLOOM], again[PROFILE], again[declared.MSAA]) == (0.75, '"Zoë" #1; 100%', 0)


def test_a_file_as_people_type_it(tmp_path):
    settings = loaded(
        tmp_path, '\ufeff# mine\r\n[display]\r\n  msaa=4  ; smooth\r\n\tAspect = "21:9"\r\nShadows = Yes\r\n'
    )
    assert (settings[declared.MSAA], settings.picture_shape(), settings[declared.SHADOWS]) == (4, 21 / 9, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Display]\nMsaa = 3", "Display/Msaa cannot be '3'; use one of 0, 2, 4, 8, 16"),
        ("[Display]\nBloom = nan", "a number from 0 to 2"),
        ("[Display]\nRenderScale = 0,5", "a number from 0.5 to 2"),
        ("[Display]\nAspect = 1:0", "such as 21:9"),
        ("[Display]\nShadow = on", "did you mean Display/Shadows?"),
        ("[Display]\nMsaa = 2\nmsaa = 4", "given twice"),
        ("[Display]\nNew = 1\n[File]\nVersion = 2", "format version is '2'"),
        ("Msaa = 4", "no section headers"),
    ],
)
def test_a_bad_file_is_named_with_its_fault_and_left_alone(tmp_path, text, cause):
    with pytest.raises(ConeyError, match=f"settings.ini.*{re.escape(cause)}"):
        loaded(tmp_path, text)
    assert (tmp_path / "config" / "settings.ini").read_text() == text


def test_the_manual_lists_every_setting():
    manual = "".join(
        (Path(__file__).parents[2] / "docs" / page).read_text("utf-8") for page in ("display.md", "sound.md")
    )
    assert [each.name for each in declared.BUILT_IN if f"{each.name.partition('/')[2]}`" not in manual] == []
