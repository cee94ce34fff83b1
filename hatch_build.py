"""Puts the phones' runtime into the package. Without it the install still succeeds."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FetchRuntime(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runtime = runpy.run_path(str(Path(self.root, "p2pcards", "server", "phones", "runtime.py")))
        for fault in runtime["fetch"]():
            self.app.display_warning(fault)
        if runtime["missing"]():
            self.app.display_warning(
                "Until `p2pcards doctor --fetch` succeeds, phones can only have lent seats."
            )
