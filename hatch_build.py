"""Compiles a checkout's bytecode as it is installed. Installers do so for every package but an editable one."""

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCheckout(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Where PYTHONDONTWRITEBYTECODE is set, as in many containers, every start would otherwise compile it again.
        if version == "editable":
            compileall.compile_dir(Path(self.root, "coney"), quiet=2)
