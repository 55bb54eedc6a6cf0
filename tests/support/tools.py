"""Runs `coney-tools` in this process."""

import contextlib
import io
import signal
from typing import NamedTuple

from coney_tools.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def coney_tools(*words):
    out, err, handler = io.StringIO(), io.StringIO(), signal.getsignal(signal.SIGTERM)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main([str(word) for word in words])
        finally:
            signal.signal(signal.SIGTERM, handler)
    return Ran(status, out.getvalue(), err.getvalue())
