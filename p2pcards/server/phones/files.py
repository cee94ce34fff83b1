"""This module has all that a phone can fetch. An address is looked up, never joined to a path.

Everything but the page itself lies under a hash of all the contents. So a browser keeps it for
good, and never mixes two versions.
"""

import functools
import gzip
import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from p2pcards.games.page_files import MEDIA_TYPES, page_files
from p2pcards.games.registry import working_games
from p2pcards.net.addresses import PHONE_PORTS
from p2pcards.report.markup import sources_of_a_framed_report
from p2pcards.server.phones import runtime
from p2pcards.server.phones.bundle import bundle, read_all
from p2pcards.text import LANGUAGES, catalogue

ENGINE = "engine.bundle"

_STATIC = Path(__file__).parents[2] / "frontend"
_TYPES = MEDIA_TYPES | {
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".bundle": "application/octet-stream",
}
_ALREADY_SMALL = (".zip", ".png", ".jpg", ".webp")

# Only the worker follows its table to another phone server, whose address nobody yet knows.
_OTHER_PHONE_SERVERS = " ".join(f"ws://*:{port}" for port in PHONE_PORTS)
# To Safari 15, 'self' doesn't cover a socket. The video that keeps a screen awake is inline.
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' {scripts}; worker-src 'self'; "
    "style-src 'self' {style}; img-src 'self'; media-src data:; "
    "connect-src 'self' ws://{host}; "
    "base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
)
_STILL_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class File(NamedTuple):
    """A `File` is a response that is ready to send, with its gzipped form and security policy."""

    media_type: str
    content: bytes
    zipped: bytes | None
    policy: str
    never_changes: bool


def changing_page(content: str) -> File:
    """Wrap a page that may not be cached, and may run no script."""
    return _file("page.html", content.encode())._replace(policy=_STILL_POLICY, never_changes=False)


def fixed_files(has_standings: bool = False) -> dict[str, File]:
    """Build every fixed file, by address. It takes about a second."""
    has_engine = not runtime.missing()
    contents = scripts_and_styles() | _of_games() | fetched() | words()
    if has_engine:
        contents[ENGINE] = bundle()
    if not all(part.is_fetched for part in runtime.CIPHERS):
        contents["phone/ciphers.js"] = contents["phone/spare_ciphers.js"]

    digest = hashlib.sha256()
    for name, content in sorted(contents.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    folder = f"/{digest.hexdigest()[:12]}/"
    files = {folder + name: _file(name, content) for name, content in contents.items()}
    files["/"] = _file("index.html", _page(folder, has_engine, has_standings))._replace(
        never_changes=False
    )
    return files


def _page(folder: str, has_engine: bool, has_standings: bool) -> bytes:
    """Return the laptop's own page, with another script and one more stylesheet."""
    page = (_STATIC / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>", f'<base href="{folder}">\n    <title>')
    page = page.replace("<html ", "<html data-has-engine " if has_engine else "<html ")
    page = page.replace("<html ", "<html data-has-standings " if has_standings else "<html ")
    page = page.replace("<script ", '<link rel="stylesheet" href="phone/phone.css">\n    <script ')
    return page.replace('src="main.js"', 'src="phone/main.js"').encode()


def scripts_and_styles() -> dict[str, bytes]:
    contents = _read_folder(_STATIC, "")
    del contents["index.html"], contents["main.js"]
    return contents


@functools.cache
def with_reports(policy: str) -> str:
    scripts, style = sources_of_a_framed_report()
    return policy.replace("{scripts}", scripts).replace("{style}", style)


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
    contents: dict[str, bytes] = {}
    for part in runtime.PARTS:
        if part.is_fetched and part not in runtime.WHEELS:
            contents |= _read_folder(runtime.FOLDER / part.folder, f"fetched/{part.folder}/")
    return contents


def _read_folder(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
    return read_all((prefix + path.relative_to(folder).as_posix(), path) for path in paths)


def _file(name: str, content: bytes) -> File:
    suffix = PurePosixPath(name).suffix
    zipped = None if suffix in _ALREADY_SMALL else gzip.compress(content, 6, mtime=0)
    policy = with_reports(_POLICY)
    if name == "phone/engine/worker.js":
        policy = policy.replace("connect-src", f"connect-src {_OTHER_PHONE_SERVERS}")
    return File(_TYPES[suffix], content, zipped, policy, never_changes=True)
