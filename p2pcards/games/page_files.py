"""This module lists the files of a game that a page may be given. No others are ever served."""

from pathlib import Path

from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, folder_of, report_broken

BOARD = "board.js"
STYLES = "board.css"
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
}


def page_files(game: type[Game]) -> dict[str, Path]:
    """Return each file by its name in an address.

    An address is looked up here, never joined to a path.
    """
    try:
        return read_page_folder(game)
    except Exception as error:
        report_broken(game, "page", error)
        return {}


def read_page_folder(game: type[Game]) -> dict[str, Path]:
    """Do as `page_files` does, but raise whatever is wrong with the folder."""
    declared = extras_of(game).page
    if not declared:
        return {}
    folder = folder_of(game, declared)
    files = {}
    for path in folder.rglob("*"):
        if path.suffix not in MEDIA_TYPES or not path.is_file():
            continue
        # A link may lead out of the folder, or give another kind of file a script's name.
        real = path.resolve()
        if folder in real.parents and real.suffix == path.suffix:
            files[path.relative_to(folder).as_posix()] = real
    if BOARD not in files:
        raise ValueError(f"the folder {declared} has no {BOARD}")
    return files
