"""This module packs the Python that a phone runs: p2pcards, installed games, and two libraries.

The bundle is a 4-byte length, that much JSON which lists each file's path and size, and then the
files end to end. ``frontend/phone/engine/python.js`` unpacks it, far sooner than Python could
a zip.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import p2pcards
from p2pcards.games.page_files import MEDIA_TYPES
from p2pcards.games.registry import working_entry_points
from p2pcards.server.phones import runtime

_ONLY_FOR_A_COMPUTER = ("cli/", "club/", "frontend/", "node/", "peer/", "server/")
_READ_BY_REPORTS = ("frontend/cards.css", "frontend/cards.js")
_SUFFIXES = {".py", ".json", ".txt", ".csv", ".weights", *MEDIA_TYPES}
_COMPILED = (".so", ".pyd", ".dylib")


def bundle() -> bytes:
    files = read_all(_sources())
    points = "".join(f"{point.name} = {point.value}\n" for point in working_entry_points())
    files["games-0.dist-info/METADATA"] = b"Name: games\nVersion: 0\n"
    files["games-0.dist-info/entry_points.txt"] = f"[p2pcards.games]\n{points}".encode()
    files = dict(sorted(files.items()))  # Systems sort paths differently, and builds must agree.
    index = json.dumps([(name, len(content)) for name, content in files.items()]).encode()
    return len(index).to_bytes(4) + index + b"".join(files.values())


def read_all(paths: Iterable[tuple[str, Path]]) -> dict[str, bytes]:
    """Read what can be read. A plug-in's unreadable file then fails only on the phone."""
    contents = {}
    for name, path in paths:
        with suppress(OSError):
            contents[name] = path.read_bytes()
    return contents


def _sources() -> Iterator[tuple[str, Path]]:
    """Yield every file of the bundle. Ours come last, and so win a clash."""
    seen = {"p2pcards", *runtime.WHEELS}
    for point in working_entry_points():
        if not point.module.startswith("p2pcards."):
            yield from _plug_in(point.module.partition(".")[0])
            yield from _pure_requirements(point.dist, seen)
    for name in runtime.WHEELS:
        yield from _package(runtime.FOLDER / "python" / name, {".py", ".so"})
    for name, path in _package(Path(p2pcards.__file__).parent, _SUFFIXES):
        within = name.removeprefix("p2pcards/")
        if within in _READ_BY_REPORTS or not within.startswith(_ONLY_FOR_A_COMPUTER):
            yield name, path


def _plug_in(top_name: str) -> Iterator[tuple[str, Path]]:
    module = sys.modules[top_name]
    for folder in getattr(module, "__path__", ()):
        yield from _package(Path(folder), _SUFFIXES)
    if not hasattr(module, "__path__") and module.__file__:
        yield f"{top_name}.py", Path(module.__file__)


def _package(folder: Path, suffixes: set[str]) -> Iterator[tuple[str, Path]]:
    """Yield a package's files, but nothing hidden or outside it: anybody nearby may read them."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder.parent).as_posix()
        is_wanted = path.suffix in suffixes and "/." not in name and path.is_file()
        if is_wanted and folder.resolve() in path.resolve().parents:
            yield name, path


def _pure_requirements(
    needy: metadata.Distribution | None, seen: set[str]
) -> Iterator[tuple[str, Path]]:
    for requirement in (needy and needy.requires) or ():
        name = re.split(r"[^\w.-]", requirement)[0].lower()
        if name in seen or "extra" in requirement.partition(";")[2]:
            continue
        seen.add(name)
        try:
            needed = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            continue
        files = [file for file in needed.files or () if ".." not in file.parts]
        if not any(file.suffix in _COMPILED for file in files):
            yield from ((f.as_posix(), Path(f.locate())) for f in files if f.suffix == ".py")
            yield from _pure_requirements(needed, seen)
