"""The argument parser that both commands use."""

import argparse
from typing import NoReturn

from coney.errors import printable


class Parser(argparse.ArgumentParser):
    """Reports a bad option in one line, without argparse's page of usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see `{self.prog} --help`)\n")
