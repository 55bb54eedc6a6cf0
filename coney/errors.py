"""The error that a user can act on, and the one way a command ends because of it."""

import os
import signal
import sys
from collections.abc import Callable


class ConeyError(Exception):
    """A mistake in what the user gave or set up. Its text names the cause and the cure in one or two lines."""


def printable(text: str) -> str:
    """Text from outside, with the characters that would steer a terminal or forge a log line spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def warn(text: str) -> None:
    """Tell of a fault that costs something small, and go on."""
    print(f"warning: {printable(text)}", file=sys.stderr)


def run_command(program: str, command: Callable[[], int | None]) -> int:
    """Run a command line's work, so that a user's mistake or a signal ends it without a traceback."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return command() or 0
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ConeyError, OSError) as error:
        lines = (printable(line) for line in str(error).split("\n"))
        print(f"{program}: " + "\n".join(lines), file=sys.stderr)
        return 1
