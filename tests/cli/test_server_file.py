import pytest

from coney.cli.server_file import ServerFile, Turn, read_server_file
from coney.errors import ConeyError

CLEAN = """name = "Señor's"
host = "4000"
max_players = 16

[[rotation]]
level = "boardwalk"
minutes = 10

[[rotation]]
mode = "brawl"
ai = 4
"""


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("max_players", "Max-Players").replace('"4000"', "4000"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "server.toml").write_bytes(text.encode())
    rotation = (Turn(level="boardwalk", minutes=10), Turn(mode="brawl", ai=4))
    assert read_server_file(path) == ServerFile(name="Señor's", host="4000", max_players=16, rotation=rotation)


def test_mods_are_found_beside_the_file(tmp_path):
    (tmp_path / "mods").mkdir()
    (path := tmp_path / "server.toml").write_text('mods = "mods"')
    assert read_server_file(path).mods == tmp_path / "mods"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('pasword = "x"', "did you mean password"),
        (CLEAN + 'password = "x"', "in rotation 2; move it above"),
        ('level = "boardwalk"', "under a line"),
        ("max_players = 0", "whole number from 1 to 256"),
        ("max_players = true", "whole number"),
        ("[[rotation]]\nminutes = nan", "minutes in rotation 1 must be a number"),
        ("[rotation]", "begin each match"),
        ("name = Coney", "line 1"),
        ("version = 2\nnew = 1", "update Coney"),
        ('mods = "absent"', "not a folder"),
        pytest.param("#" * (2 << 20), "too long", id="long"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    (path := tmp_path / "server.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ConeyError, match=f"server.toml.*{cause}"):
        read_server_file(path)
