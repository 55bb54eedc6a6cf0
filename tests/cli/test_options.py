import re
from pathlib import Path

import pytest

from coney.cli.options import parse_options


@pytest.mark.parametrize(
    ("line", "test_mode", "title"),
    [
        ("", False, True),
        ("play", False, False),
        ("--play-level parkour", False, False),
        ("--headless --frames 3", True, True),
        ("play --screenshot x.png", True, False),
        ("play --input-script pad.txt", True, False),
        ("play --seconds 3", False, False),
        ("--host --headless", False, False),
        ("--join 127.0.0.1 --frames 9", False, False),
        ("play --headless --link latency=50", False, False),
    ],
)
def test_what_kind_of_run_a_line_asks_for(line, test_mode, title):
    options = parse_options(line.split())
    assert (options.test_mode, options.opens_on_title) == (test_mode, title)


def test_values_are_typed_and_settings_add_up():
    options = parse_options(["play", "--size", "640X448", "--ai", "0", "--set", "A/B=1", "--set", "C/D=2", "--host"])
    assert (options.ai, options.settings, options.host) == (0, ["Display/Size=640X448", "A/B=1", "C/D=2"], "")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--frmes 3", "--frmes"),
        ("--frame 3", "--frame"),
        ("fight", "fight"),
        ("--ai -1", "from 0 to"),
        ("--ai many", "'many'"),
        ("--seconds nan", "'nan'"),
        ("--seconds inf", "'inf'"),
        ("--stats no/such/folder/stats.json", "no folder"),
        ("--screenshot .", "is a folder"),
        ("--join here --host", "--host cannot go with --join"),
        ("--join here --level parkour", "--level cannot go with --join"),
        ("serve --bot", "--bot is for a player"),
        ("--bot --input-script pad.txt", "choose one"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(line, named, capsys):
    with pytest.raises(SystemExit) as stopped:
        parse_options(line.split())
    [message] = capsys.readouterr().err.splitlines()
    assert stopped.value.code == 2
    assert named in message


def test_every_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        parse_options(["--help"])
    offered = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    pages = (Path(__file__).parents[2] / "docs" / name for name in ("command-line.md", "viewers.md"))
    written = {option for page in pages for option in re.findall(r"--[a-z-]+", page.read_text(encoding="utf-8"))}
    assert offered - written == set()
