"""Finds what would stop a game before anything heavy is loaded, since a first start takes a minute or two."""

import contextlib
import time
from pathlib import Path

from coney.cli.options import Options
from coney.errors import ConeyError
from coney.net.address import Address, nobody_answers, parse_listen, parse_remote
from coney.net.settings import CONNECT_SECONDS
from coney.net.udp import UdpClient, UdpServer


def check(options: Options) -> None:
    if options.screenshot:
        _check_picture_format(options.screenshot)
    if options.host is not None and options.command != "serve":  # whose file may give the rest of the address
        UdpServer(parse_listen(options.host)).close()
    if options.join is not None:
        _knock(parse_remote(options.join))


def _check_picture_format(path: Path) -> None:
    if path.suffix.lower() not in ("", ".png"):
        from PIL import Image

        if Image.registered_extensions().get(path.suffix.lower()) not in Image.SAVE:
            raise ConeyError(f"cannot write a picture as {path.suffix}; end the name with .png")


def _knock(address: Address) -> None:
    with contextlib.closing(UdpClient(address)) as caller:
        deadline = time.monotonic() + CONNECT_SECONDS
        while not caller.receive(0.0).events:
            if time.monotonic() > deadline:
                raise ConeyError(nobody_answers(str(address)))
            time.sleep(0.002)
