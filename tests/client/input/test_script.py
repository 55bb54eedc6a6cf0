import pytest

from coney.client.input.pad import Pad
from coney.client.input.script import InputScript
from coney.errors import ConeyError
from coney.sim.inputs import Button

TEXT = "# a jab on the run\n1 stick left 0 100\n0 press l2 r1\n2 tap square cross  # both\n3 release r1\n"
HELD, RUNNING = Button.L2 | Button.R1, (0.0, 1.0)
PADS = [
    Pad(HELD),
    Pad(HELD, RUNNING),
    Pad(HELD | Button.SQUARE | Button.CROSS, RUNNING),
    Pad(Button.L2, RUNNING),
    Pad(Button.L2, RUNNING),
]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.upper().encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("\n", "\r").replace(" ", "\t").encode(),
    ],
)
def test_a_script_plays_the_same_however_it_was_saved(saved, tmp_path):
    (path := tmp_path / "pad.txt").write_bytes(saved)
    script = InputScript.read(path)
    assert [script.next_pad() for _ in PADS] == PADS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tap square", "'tap' is not a tick"),
        ("-1 tap square", "'-1' is not a tick"),
        ("5", "not an action"),
        ("5 hit square", "'hit' is not an action"),
        ("5 tap", "no button"),
        ("5 tap square sqare", "'sqare' is not a button"),
        ("5 stick middle 0 0", "stick left X Y"),
        ("5 stick left 0", "stick left X Y"),
        ("5 stick left 0 101", "'101'"),
        ("5 stick left nan 0", "'nan'"),
    ],
)
def test_a_bad_line_is_reported_by_number(line, cause):
    with pytest.raises(ConeyError, match=f"line 3: .*{cause}"):
        InputScript(f"0 tap cross\n\n{line}\n")


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(ConeyError, match="cannot read"):
        InputScript.read(tmp_path / "missing.txt")
    (path := tmp_path / "wide.txt").write_text(TEXT, "utf-16")
    with pytest.raises(ConeyError, match="UTF-8"):
        InputScript.read(path)
