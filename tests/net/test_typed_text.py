import socket

import pytest

from coney.errors import ConeyError
from coney.net.address import Address, invitation, parse_listen, parse_remote
from coney.net.bans import load_bans, record_ban
from coney.net.conditioner import Link
from coney.net.text import clean_text, unique_name


@pytest.mark.parametrize(
    ("text", "address"),
    [("", "0.0.0.0:27615"), ("4000", "0.0.0.0:4000"), (" 127.0.0.1:0 ", "127.0.0.1:0"), ("box", "box:27615")],
)
def test_listening_addresses(text, address):
    assert str(parse_listen(text)) == address


@pytest.mark.parametrize(
    ("text", "cause"),
    [("box:0", "not a port"), ("box:70000", "not a port"), ("box:x", "not a port"), ("::1", "IPv6"), ("80", "no host")],
)
def test_bad_remote_addresses(text, cause):
    with pytest.raises(ConeyError, match=cause):
        parse_remote(text)


def test_an_unknown_host_is_named(monkeypatch):
    def unknown(_name):
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", unknown)
    with pytest.raises(ConeyError, match="unknown host 'nowhere'"):
        parse_remote("nowhere").resolved()


def test_the_invitation_gives_the_command_for_friends(monkeypatch):
    monkeypatch.setattr("coney.net.address.lan_address", lambda: "192.168.1.20")
    first, friends, internet = invitation(Address("0.0.0.0", 4000)).splitlines()
    assert first == "listening on 0.0.0.0:4000"
    assert friends.endswith("coney --join 192.168.1.20:4000")
    assert "forward UDP port 4000" in internet
    assert "only this machine" in invitation(Address("127.0.0.1", 4000))


def test_links():
    assert Link.parse("Latency=50, jitter=2.5,loss=2,") == Link(latency=50, jitter=2.5, loss=2)
    for text in ("lag=5", "loss=101", "loss=nan", "latency", "latency=-1"):
        with pytest.raises(ConeyError, match="a link"):
            Link.parse(text)


@pytest.mark.parametrize("name", ["Zoë", "Ракета", "闘士", "می\u200cخواهم", "%s {0} <b>"])  # noqa: RUF001
def test_names_in_any_script_are_kept(name):
    assert clean_text(name, 24) == name


def test_nothing_that_steers_a_terminal_is_kept():
    assert clean_text("a\x1b[2J\r\nb\u202e\u2028c\x00\ud800", 24) == "a[2J b c"


def test_names_are_made_unlike_each_other_within_the_limit():
    assert unique_name("Swan", ["swan", "Swan 2"]) == "Swan 3"
    assert unique_name("x" * 24, ["x" * 24]) == "x" * 22 + " 2"


def test_the_ban_file_keeps_what_the_operator_wrote(tmp_path):
    path = tmp_path / "bans.txt"
    path.write_bytes(b"\xef\xbb\xbf# pests\r\n 10.0.0.1  # spam\r\n\r\n10.0.0.2\r\n")
    record_ban(path, "10.0.0.3", banned=True)
    record_ban(path, "10.0.0.2", banned=False)
    assert load_bans(path) == {"10.0.0.1", "10.0.0.3"}
    assert "# spam" in path.read_text()
    path.write_text("\n10.0.0\n")
    with pytest.raises(ConeyError, match="line 2"):
        load_bans(path)
