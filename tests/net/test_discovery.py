"""Broadcasts are only ever sent inside network namespaces that the test makes."""

import json
import shutil
import subprocess
import sys

import pytest

SERVERS = """
import time
from coney.net.discovery import Beacon, LanGame
games = {Beacon(): LanGame("Op\\x1ben", "", 4000, False, 3, 8, "boardwalk", "brawl")}
games[Beacon()] = LanGame("Shut", "", 4001, True)
for _ in range(400):
    for beacon, game in games.items():
        beacon.answer(game)
    time.sleep(0.02)
"""
BROWSER = """
import dataclasses, json, time
from coney.net.discovery import Browser
browser, began = Browser(), time.monotonic()
while len(games := browser.poll(time.monotonic())) < 2 and time.monotonic() - began < 8:
    time.sleep(0.02)
print(json.dumps([[dataclasses.astuple(game) for game in games], len(browser.poll(time.monotonic() + 60))]))
"""
# Two machines on one cable. The inner one waits for its end before it starts.
TWO_MACHINES = """
set -e
unshare -n sh -c 'until ip link set far up 2>/dev/null; do sleep 0.02; done
    ip address add 10.9.0.2/24 dev far; ip route add default dev far; exec "$0" -c "$1"' "$0" "$1" >/dev/null &
far=$!
trap 'kill $far' EXIT
while [ "$(readlink /proc/$far/ns/net)" = "$(readlink /proc/$$/ns/net)" ]; do sleep 0.02; done
ip link add near type veth peer name far netns $far
ip address add 10.9.0.1/24 dev near; ip link set near up; ip route add default dev near
"$0" -c "$2"
"""


def can_make_cables():
    trial = ["unshare", "-rn", "ip", "link", "add", "near", "type", "veth", "peer", "name", "far"]
    return shutil.which("unshare") and shutil.which("ip") and subprocess.run(trial, capture_output=True).returncode == 0


def test_games_on_another_machine_are_found_and_then_forgotten():
    if not can_make_cables():
        pytest.skip("needs network namespaces and iproute2")
    command = ["unshare", "-rn", "sh", "-c", TWO_MACHINES, sys.executable, SERVERS, BROWSER]
    games, later = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=30).stdout)
    assert games == [
        ["Open", "10.9.0.2", 4000, False, 3, 8, "boardwalk", "brawl"],
        ["Shut", "10.9.0.2", 4001, True, 0, 0, "", ""],
    ]
    assert later == 0
