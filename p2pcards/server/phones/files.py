"""This module has all that a phone can fetch. An address is looked up, never joined to a path.

Everything but the page itself lies under a salted hash of all the contents. So a browser keeps it
for good, and never mixes two versions.
"""

import gzip
import hashlib
import html
import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from p2pcards.games.page_files import page_files
from p2pcards.games.registry import working_games
from p2pcards.server import policies
from p2pcards.server.assets import FRONTEND, MEDIA_TYPES, page_with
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


def fixed_files(salt: bytes, has_standings: bool, app: str | None) -> dict[str, File]:
    """Build every fixed file, by address. It takes about a second. `app` is the app's address."""
    everything = contents()
    folder = f"/{version_of(everything, salt)}/"
    files = {folder + name: _file(name, content) for name, content in everything.items()}
    page = page_with("phone/main.js", "phone/phone.css", folder)
    page = page.replace("<html ", "<html data-has-standings " if has_standings else "<html ")
    if app:
        page = page.replace("<html ", f'<html data-app-address="{html.escape(app)}" ')
    pages = {"/": page, "/club": page_with("club/remote.js", "club/screens.css", folder)}
    for path, each in pages.items():
        files[path] = _file("index.html", each.encode())._replace(never_changes=False)
    return files


def contents() -> dict[str, bytes]:
    """Return all that a phone's page or the app loads, by its path under their folder."""
    ours = _read_folder(FRONTEND, "")
    del ours["index.html"], ours["main.js"]
    fetched = _read_folder(runtime.FOLDER, "fetched/")
    return ours | _of_games() | fetched | _words() | {ENGINE: bundle()}


def version_of(files: dict[str, bytes], salt: bytes = b"") -> str:
    digest = hashlib.sha256(salt)
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:12]


def _words() -> dict[str, bytes]:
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


def _read_folder(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (p for p in folder.rglob("[!.]*") if p.suffix in MEDIA_TYPES and p.is_file())
    return read_all((prefix + path.relative_to(folder).as_posix(), path) for path in paths)


def _file(name: str, content: bytes) -> File:
    suffix = PurePosixPath(name).suffix
    zipped = None if suffix in _ALREADY_SMALL else gzip.compress(content, 6, mtime=0)
    return File(MEDIA_TYPES[suffix], content, zipped, policies.for_a_phone(), never_changes=True)
