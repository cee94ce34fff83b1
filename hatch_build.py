"""This build hook puts what phones run into the package. An install succeeds without it."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FetchRuntime(BuildHookInterface):
    """`FetchRuntime` runs the package's own fetching, before the package is installed."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runtime = runpy.run_path(str(Path(self.root, "p2pcards", "server", "phones", "runtime.py")))
        try:
            runtime["fetch"]()
        except runtime["NotFetched"] as error:
            self.app.display_warning(
                f"Phones can't play until `p2pcards doctor --fetch` succeeds. {error}"
            )
