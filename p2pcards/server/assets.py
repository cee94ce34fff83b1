"""This module says where the page's files are, and under which media type each kind is served."""

from pathlib import Path

from p2pcards.games import page_files

FRONTEND = Path(__file__).parents[1] / "frontend"
MEDIA_TYPES = page_files.MEDIA_TYPES | {
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".bundle": "application/octet-stream",
}
"""These are all that we serve. A game's own files may have only the first few types."""


def page_with(script: str, stylesheet: str, base: str = "") -> str:
    """Return the laptop's own page, with another script and one more stylesheet."""
    page = (FRONTEND / "index.html").read_text(encoding="utf-8")
    if base:
        page = page.replace("<title>", f'<base href="{base}">\n    <title>')
    page = page.replace("<script ", f'<link rel="stylesheet" href="{stylesheet}">\n    <script ')
    return page.replace('src="main.js"', f'src="{script}"')
