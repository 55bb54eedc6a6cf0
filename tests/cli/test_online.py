"""`--host` and `--join`, as processes on 127.0.0.1."""

import json
import signal
import socket
import time

import pytest

from coney.client.plans import Visit
from coney.errors import ConeyError
from tests.support.app import address_of, client, play, run_coney, started

HOST = ("--host", "127.0.0.1:0", "--headless")


def until(app, holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        app.frame()
        time.sleep(0.01)


def test_a_friend_joins_a_host_and_a_signal_ends_it_cleanly(tmp_path):
    arguments = ("--level", "parkour", "--password", "surf", "--max-players", 2, "--stats", tmp_path / "host.json")
    with started(*HOST, *arguments) as host:
        join = ("--join", address_of(host), "--password", "surf")
        with pytest.raises(ConeyError, match="wrong password"):
            play(tmp_path, *join[:3], "sand")
        stats = play(tmp_path, *join, "--link", "latency=50", "--seconds", 2, script="10 stick left 0 -100")
        assert stats["humans_seen"] == 2 and stats["distance_m"] > 8 and stats["input_to_motion_ticks"] <= 2
        assert 55 <= stats["ticks"] <= 65 and "state_hash" not in stats

        with client(*join, "--headless", "--net-name", "Zoë") as guest:
            with pytest.raises(ConeyError, match="full"):
                play(tmp_path, *join)
            guest.open_chat()
            guest.menus.entry.finish("hello {square}")
            until(guest, lambda: any(line.name == "Zoë" for _, line in guest.game.chat))
            assert guest.game.chat[-1][1].text == "hello {square}"
            host.send_signal(signal.SIGTERM)
            with pytest.raises(ConeyError, match="stopped"):
                until(guest, lambda: False)
        assert (host.wait(20), host.stderr.read()) == (0, "")
    assert json.loads((tmp_path / "host.json").read_text())["players_peak"] == 2


def test_one_who_came_by_the_title_goes_back_to_it_when_the_server_stops(capsys, monkeypatch):
    with client("--headless") as app, client(*HOST, "--level", "fightyard") as host:
        app.play(Visit(str(host.game.session.host.address)))
        # A load that is slow enough to show its progress must not trip over the lost game.
        start = app.launcher.start
        monkeypatch.setattr(app.launcher, "start", lambda *given: (given[-1]("Loading", 0), start(*given))[1])
        host.game.session.host.close()
        until(app, lambda: app.on_title)
        assert app.menus.pages[-1].logo and "stopped" in capsys.readouterr().err


def test_a_port_that_is_taken_and_one_that_never_answers(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*silent.getsockname())
        for option, said in (("--host", "in use"), ("--join", "no Coney server answers")):
            # With no cache, only a refusal that comes before compiling leaves it empty.
            finished = run_coney(option, address, "--headless", CONEY_CACHE=str(tmp_path))
            assert (finished.returncode, finished.stderr.count("\n")) == (1, 1) and said in finished.stderr
    assert not list(tmp_path.iterdir())
