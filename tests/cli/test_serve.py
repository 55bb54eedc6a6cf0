"""`coney serve` and `coney-tools swarm` as real processes, on 127.0.0.1."""

import contextlib
import http.client
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from coney.net.address import parse_remote
from coney.net.client import Client, DisconnectedError
from coney.net.handshake import Identity
from coney.net.udp import UdpClient

CONEY, TOOLS = (str(Path(sys.executable).with_name(name)) for name in ("coney", "coney-tools"))
SETTINGS = """
password = "can you dig it"
metrics = 0
[[rotation]]
level = "fightyard"
ai = 2
minutes = 0.05
[[rotation]]
level = "parkour"
mode = "explore"
"""


class Served:
    def __init__(self, process):
        self.process = process

    def expect(self, pattern):
        found = next(filter(None, (re.search(pattern, line) for line in self.process.stdout)), None)
        assert found, self.process.stderr.read()
        return found

    def type(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()


@contextlib.contextmanager
def serving(*options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [CONEY, "serve", "--host", "127.0.0.1:0", "--seconds", "60", *map(str, options)]
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Served(process)
        finally:
            process.kill()


def visitor(address, password=""):
    return Client(UdpClient(parse_remote(address)), Identity("Swan", password), address)


def wait_until(client, happened):
    deadline = time.monotonic() + 20
    while not happened():
        assert time.monotonic() < deadline
        client.pump(time.monotonic())
        client.flush()
        time.sleep(0.02)


def test_the_file_the_rotation_the_console_and_the_metrics(tmp_path):
    (settings := tmp_path / "server.toml").write_text(SETTINGS)
    with serving("--config", settings, "--data", tmp_path) as server:
        metrics = http.client.HTTPConnection(server.expect(r"metrics at http://(127\.0\.0\.1:\d+)/")[1])
        address = server.expect(r"listening on (\S+)")[1]
        with visitor(address, "can you dig it") as client, contextlib.closing(metrics):
            wait_until(client, lambda: client.playing and client.level_name == "parkour")
            metrics.request("GET", "/metrics")
            assert "coney_players 1.0" in metrics.getresponse().read().decode()
            server.type("level nowhere\nkick\ndance\nSTATUS\nsay hello\nlevel fightyard")
            for answer in ("no level named 'nowhere'", "usage: kick", "no command 'dance'", r"#0 .*127\.0\.0\.1.*Swan"):
                server.expect(answer)
            wait_until(client, lambda: client.playing and (client.level_name, client.mode) == ("fightyard", "explore"))
            assert [line.text for line in client.take_chat()] == ["hello"]
            server.type("ban swan")
            with pytest.raises(DisconnectedError, match="banned"):
                wait_until(client, lambda: False)
        server.type("quit")
        assert (server.process.wait(10), server.process.stderr.read()) == (0, "")
    assert (tmp_path / "config" / "bans.txt").read_text() == "127.0.0.1\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGTERM")
def test_a_swarm_fights_and_a_signal_ends_the_server_cleanly(tmp_path):
    with serving("--level", "fightyard", "--ai", 0, "--stats", tmp_path / "stats.json") as server:
        address = server.expect(r"listening on (\S+)")[1]
        server.process.stdin.close()
        swarm = [TOOLS, "swarm", "--join", address, "--clients", "12", "--seconds", "6", "--link", "latency=20,loss=2"]
        assert subprocess.run(swarm, stdout=subprocess.PIPE, text=True, check=True).stdout.startswith("12 played")
        with visitor(address) as client:
            wait_until(client, lambda: client.playing)
            server.process.send_signal(signal.SIGTERM)
            with pytest.raises(DisconnectedError, match="the server has stopped"):
                wait_until(client, lambda: False)
        assert (server.process.wait(10), server.process.stderr.read()) == (0, "")
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert stats["players_peak"] >= 12
    assert stats["hits"] > 0


def test_a_killed_server_costs_its_player_one_line():
    with serving("--level", "fightyard", "--ai", 0) as server:
        command = [CONEY, "--join", server.expect(r"listening on (\S+)")[1], "--headless", "--seconds", "30"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as client:
            server.expect("joined as #0")
            server.process.kill()
            assert re.fullmatch(r"coney: lost the connection to 127\.0\.0\.1:\d+; .*\n", client.communicate()[1])
            assert client.returncode == 1
