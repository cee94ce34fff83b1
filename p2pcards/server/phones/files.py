"""This module has all that a phone can fetch. An address is looked up, never joined to a path.

Everything but the page itself lies under a salted hash of all the contents. So a browser keeps it
for good, and never mixes two versions.
"""

import gzip
import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from p2pcards.games.page_files import page_files
from p2pcards.games.registry import working_games
from p2pcards.server import policies
from p2pcards.server.assets import FRONTEND, MEDIA_TYPES
from p2pcards.server.phones import runtime
from p2pcards.server.phones.bundle import bundle, read_all
from p2pcards.text import LANGUAGES, catalogue

ENGINE = "engine.bundle"
_ALREADY_SMALL = (".zip", ".png", ".jpg", ".webp")


class File(NamedTuple):
    """A `File` is a response that is ready to send, with its gzipped form and security policy."""

    media_type: str
    content: bytes
    zipped: bytes | None
    policy: str
    never_changes: bool


def changing_page(content: str) -> File:
    """Wrap a page that may not be cached, and may run no script."""
    file = _file("page.html", content.encode())
    return file._replace(policy=policies.FOR_A_STILL_PAGE, never_changes=False)


def fixed_files(salt: bytes, has_standings: bool = False) -> dict[str, File]:
    """Build every fixed file, by address. It takes about a second."""
    contents = scripts_and_styles() | _of_games() | fetched() | words() | {ENGINE: bundle()}
    digest = hashlib.sha256(salt)
    for name, content in sorted(contents.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    folder = f"/{digest.hexdigest()[:12]}/"
    files = {folder + name: _file(name, content) for name, content in contents.items()}
    files["/"] = _file("index.html", _page(folder, has_standings))._replace(never_changes=False)
    return files


def _page(folder: str, has_standings: bool) -> bytes:
    """Return the laptop's own page, with another script and one more stylesheet."""
    page = (FRONTEND / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>", f'<base href="{folder}">\n    <title>')
    page = page.replace("<html ", "<html data-has-standings " if has_standings else "<html ")
    page = page.replace("<script ", '<link rel="stylesheet" href="phone/phone.css">\n    <script ')
    return page.replace('src="main.js"', 'src="phone/main.js"').encode()


def scripts_and_styles() -> dict[str, bytes]:
    contents = _read_folder(FRONTEND, "")
    del contents["index.html"], contents["checker/index.html"], contents["main.js"]
    return contents


def words() -> dict[str, bytes]:
    return {
        f"words/{language}.json": json.dumps(catalogue(language), ensure_ascii=False).encode()
        for language in LANGUAGES
    }


def _of_games() -> dict[str, bytes]:
    return read_all(
        (f"games/{game.name}/{name}", path)
        for game in working_games()
        for name, path in page_files(game).items()
    )


def fetched() -> dict[str, bytes]:
    return _read_folder(runtime.FOLDER, "fetched/")


def _read_folder(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES and path.is_file())
    return read_all((prefix + path.relative_to(folder).as_posix(), path) for path in paths)


def _file(name: str, content: bytes) -> File:
    suffix = PurePosixPath(name).suffix
    zipped = None if suffix in _ALREADY_SMALL else gzip.compress(content, 6, mtime=0)
    return File(MEDIA_TYPES[suffix], content, zipped, policies.for_a_phone(), never_changes=True)
