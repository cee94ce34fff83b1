"""This module takes the digest of a plug-in's rules, which each seat signs with its deck key.

An author may change the rules and forget to raise their version. The digest lets a judge tell a
move that broke the mover's own rules from one that only breaks the judge's.
"""

import ast
import functools
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

from p2pcards.games.contract import Game

UNKNOWN = bytes(32)
"""This stands for rules that have no source here. They are the same as nobody's."""

_DATA = (".json", ".csv", ".txt")


def is_a_plug_in(game: type) -> bool:
    return not game.__module__.startswith("p2pcards.")


@functools.cache
def digest_of_rules(game: type[Game]) -> bytes:
    """Hash the game's source, all that it imports from its own package, and the data beside it."""
    files: dict[str, Path] = {}
    for each in filter(is_a_plug_in, game.__mro__):
        name = each.__module__
        file = getattr(sys.modules.get(name), "__file__", None)
        if file and name.partition(".")[0] not in sys.stdlib_module_names:
            depth = name.count(".") + (Path(file).stem == "__init__")
            _gather(name, Path(file).parents[depth], files)
    digest = hashlib.sha256(f"p2pcards/rules {game.__qualname__}".encode())
    for name, path in sorted(files.items()):
        content = path.read_text("latin-1")  # Any bytes, with any system's line ends.
        digest.update(hashlib.sha256(f"{name} {content}".encode()).digest())
    return digest.digest() if files else UNKNOWN


def _gather(module: str, root: Path, files: dict[str, Path]) -> None:
    parent = module.rpartition(".")[0]
    place = root.joinpath(*module.split("."))
    if module in files:
        return
    if _is_there(place) and _is_there(place / "__init__.py"):
        files[module], package = place / "__init__.py", module
        data = (each for each in place.glob("[!.]*") if each.suffix in _DATA and each.is_file())
        files |= {f"{module}/{each.name}": each for each in data}
    elif _is_there(place.with_suffix(".py")):
        files[module], package = place.with_suffix(".py"), parent
    else:
        return
    for name in (parent, *_imported(files[module], package)):
        if name.partition(".")[0] == module.partition(".")[0]:
            _gather(name, root, files)


def _is_there(path: Path) -> bool:
    """Match the name's case, as an import does even where the file system doesn't."""
    return path.exists() and path.name in os.listdir(path.parent)


def _imported(path: Path, package: str) -> Iterator[str]:
    """Yield every name that may be an imported module's. Some imports are never meant to work."""
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    base = resolve_name("." * node.level + (node.module or ""), package)
                    yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
