"""This module builds the app, a static site that holds a phone's page and engine.

    index.html, manifest.json, service_worker.js, icons/   These keep their addresses.
    VERSION/      All else lies under a hash of the contents, so two versions never mix.
    files.txt     This lists every other file as ``sha256sum`` would. Its own hash is the app's.

No byte may depend on the clock, the machine or a compressor's version, so that anybody's build of
the same source has the same hash. ``frontend/app/offline.js`` reads this layout.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from p2pcards.errors import BadInput
from p2pcards.files import write_whole
from p2pcards.server import policies
from p2pcards.server.assets import FRONTEND, page_with
from p2pcards.server.phones import runtime
from p2pcards.server.phones.bundle import read_all
from p2pcards.server.phones.files import ENGINE, contents, version_of
from p2pcards.text.safety import made_plain

LISTING = "files.txt"
_PAGE = "index.html"
_ROOT = "app/root/"
_LISTED = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)

Site = dict[str, bytes]
"""A `Site` has each file's content, by its path."""


def app_site() -> Site:
    everything = contents() | _licences()
    version = version_of(everything | {_PAGE: _page("VERSION")})
    site = {
        name.removeprefix(_ROOT) if name.startswith(_ROOT) else f"{version}/{name}": content
        for name, content in everything.items()
    }
    site[_PAGE] = _page(version)
    listing = "".join(f"{_digest(site[name])}  {name}\n" for name in sorted(site))
    return site | {LISTING: listing.encode()}


def hash_of(site: Site) -> str:
    return _digest(site[LISTING])


def write_site(site: Site, folder: Path) -> None:
    """Write a site over its earlier build. Leave every other file alone, or else refuse."""
    earlier = _earlier_build(folder)
    at_the_root = {name for name in site if not re.match(r"[0-9a-f]+/", name)}
    front_pages = {path.name for path in folder.glob("index.*")}
    for name in sorted((at_the_root | front_pages) - earlier):
        if os.path.lexists(folder / name) and _read(folder / name) != site.get(name, ...):
            raise BadInput(
                "{path} holds another site, with its own {file}. Choose another folder.",
                path=made_plain(str(folder)),
                file=made_plain(name),
            )
    # A visitor may come meanwhile, so whatever names a file is written after that file.
    for name in sorted(site, key=lambda name: (name == LISTING, name in at_the_root)):
        write_whole(site[name], folder / name)
    for name in earlier - site.keys():
        (folder / name).unlink()
        with suppress(OSError):  # It stops at the first folder that holds anything.
            os.removedirs((folder / name).parent)


def _page(version: str) -> bytes:
    head = (FRONTEND / "app" / "head.html").read_text(encoding="utf-8")
    page = page_with("app/main.js", "app/app.css", f"{version}/")
    page = page.replace("<html ", "<html data-is-app ")
    page = page.replace("    <title>", f"{head.format(policy=policies.for_the_app())}    <title>")
    loading = "<p>Loading… This page must come from a web server, and not straight from a file.</p>"
    return page.replace("<body>", f"<body>{loading}").encode()


def _licences() -> Site:
    paths = [*runtime.FOLDER.glob("licences/*"), *runtime.FOLDER.glob("python/*/licenses/*")]
    return read_all((f"fetched/{p.relative_to(runtime.FOLDER).as_posix()}", p) for p in paths)


def _earlier_build(folder: Path) -> set[str]:
    """Name the files that we wrote in this folder, and that nobody has changed since."""
    if (folder / ENGINE).exists() and b'"checker/main.js"' in (_read(folder / _PAGE) or b""):
        return {_PAGE}  # This is release 1.1's checker, which kept no list.
    listed = _LISTED.findall((_read(folder / LISTING) or b"").decode(errors="replace"))
    if not any(name.endswith(f"/{ENGINE}") for _, name in listed):
        return set()
    return {LISTING} | {name for digest, name in listed if _is_as_written(folder, name, digest)}


def _is_as_written(folder: Path, name: str, digest: str) -> bool:
    path = folder / name
    content = _read(path)
    is_inside = content is not None and folder.resolve() in path.resolve().parents
    return is_inside and _digest(content or b"") == digest


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if os.path.isfile(path) else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
