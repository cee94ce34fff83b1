"""This module takes the digest of a plug-in's rules, which each seat signs with its deck key.

An author may change the rules and forget to raise their version. The digest lets a judge tell a
move that broke the mover's own rules from one that only breaks the judge's.
"""

import ast
import functools
import hashlib
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from p2pcards.games.contract import Game


def is_a_plug_in(game: type) -> bool:
    return game.__module__.partition(".")[0] not in ("p2pcards", *sys.stdlib_module_names)


@functools.cache
def digest_of_rules(game: type[Game]) -> bytes:
    """Hash the source of the game's classes, and all that those import from their own packages."""
    sources: dict[str, str] = {}
    for each in filter(is_a_plug_in, game.__mro__):
        if file := getattr(sys.modules.get(each.__module__), "__file__", None):
            path = Path(file)
            depth = each.__module__.count(".") + (path.stem == "__init__")
            _gather(each.__module__, path.parents[depth], sources)
    digest = hashlib.sha256(f"p2pcards/rules {game.__qualname__}".encode())
    for name, source in sorted(sources.items()):
        digest.update(hashlib.sha256(f"{name} {source}".encode()).digest())
    return digest.digest()


def _gather(module: str, root: Path, sources: dict[str, str]) -> None:
    place = root.joinpath(*module.split("."))
    for path, package in (
        (place / "__init__.py", module),
        (place.with_suffix(".py"), module.rpartition(".")[0]),
    ):
        if module not in sources and path.is_file():
            sources[module] = path.read_text("latin-1")  # Any bytes, with any system's line ends.
            for name in _imported(ast.parse(path.read_bytes()), package):
                if name.partition(".")[0] == module.partition(".")[0]:
                    _gather(name, root, sources)


def _imported(tree: ast.Module, package: str) -> Iterator[str]:
    """Yield every name that may be an imported module's."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
