"""Where a server listens, as people type it."""

import socket
from typing import NamedTuple

from coney.errors import ConeyError

DEFAULT_PORT = 27615
EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.host.startswith("127.")

    def resolved(self) -> "Address":
        try:
            return Address(socket.gethostbyname(self.host), self.port)
        except (OSError, ValueError):
            raise ConeyError(f"unknown host {self.host!r}; check its spelling, or give its IPv4 address") from None


def _split(text: str, default_port: int, lowest_port: int) -> Address:
    host, colon, port = text.strip().partition(":")
    if ":" in port:
        raise ConeyError(f"{text!r} is not ADDR:PORT; give a name or an IPv4 address, as IPv6 is not supported")
    if not colon:
        return Address(host, default_port)
    if not (port.isdecimal() and len(port) <= 5 and lowest_port <= int(port) <= 65535):
        raise ConeyError(f"{port!r} is not a port; give a number from {lowest_port} to 65535")
    return Address(host, int(port))


def parse_listen(text: str, default_host: str = EVERY_INTERFACE, default_port: int = DEFAULT_PORT) -> Address:
    """`[ADDR:]PORT`, or an address alone. Port 0 picks a free one."""
    text = text.strip()
    host, port = _split(f":{text}" if text.lstrip("-").isdecimal() else text, default_port, lowest_port=0)
    return Address(host or default_host, port)


def parse_remote(text: str) -> Address:
    """`ADDR[:PORT]`."""
    address = _split(text, DEFAULT_PORT, lowest_port=1)
    if not address.host or address.host.isdecimal():
        raise ConeyError(f"{text!r} names no host; give ADDR[:PORT], such as 192.168.1.20:{DEFAULT_PORT}")
    return address


def nobody_answers(where: str) -> str:
    return f"no Coney server answers at {where}; check the address, and that its UDP port is open"


def lan_address() -> str | None:
    """This machine's address on its network, if it has one."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", DEFAULT_PORT))  # only looks up the route: nothing is sent
        except OSError:
            return None
        return str(probe.getsockname()[0])


def invitation(bound: Address) -> str:
    """What a host prints: where it listens, and what to tell friends."""
    host = (lan_address() or LOOPBACK) if bound.host == EVERY_INTERFACE else bound.host
    command = f"coney --join {Address(host, bound.port)}"
    if Address(host, bound.port).is_loopback:
        return f"listening on {bound}\nonly this machine can join: {command}"
    forward = f"from the internet: forward UDP port {bound.port} to {host}, and give friends your public address"
    return f"listening on {bound}\nfriends on this network: {command}\n{forward}"
