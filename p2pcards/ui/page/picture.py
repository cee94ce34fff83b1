"""All that a page shows, as JSON values. ``types.d.ts`` describes it for the page's scripts."""

from dataclasses import replace
from typing import Any

from msgspec.structs import asdict

from p2pcards.table import SHARED_KEY
from p2pcards.translator import Translator
from p2pcards.ui import phrases
from p2pcards.ui.bot_names import shown_names
from p2pcards.ui.page import games_picture, lobby_picture, match_picture
from p2pcards.ui.page.device import Device


def translator(device: Device, browser_language: str) -> Translator:
    settings, table = device.settings, device.table
    language = settings.language or browser_language
    tr = Translator(language, screen="page")
    if not (table and table.match):
        return tr
    match = table.match
    names = shown_names(match.charter.names, tr)
    return replace(
        tr, names=names, numbered_courts=settings.numbered_courts, game=match.charter.game
    )


def picture(device: Device, tr: Translator) -> dict[str, Any]:
    whole: dict[str, Any] = {
        "language": tr.language,
        "catalogue": tr.catalogue,
        "command": tr("{p2pcards}"),
        "arguments": device.arguments,
        "name": device.name,
        "settings": asdict(device.settings),
        "games": games_picture.games(tr.language),
        "warnings": [tr(SHARED_KEY)] if device.has_a_twin else [],
        "namesakes": [],
        "lobby": None,
        "rules": None,
        "room": None,
        "match": None,
        "waited": 0,
    }
    table = device.table
    if table is None:
        whole["lobby"] = lobby_picture.lobby(device, tr)
        return whole
    whole["namesakes"] = [
        {
            "name": each.name,
            "key": each.key.hex(),
            "warning": tr(phrases.namesake_warning(each.name)),
        }
        for each in table.namesakes
    ]
    if table.info:
        whole["rules"] = lobby_picture.rules(table.info, tr)
    if table.match is None:
        whole["room"] = lobby_picture.room(table, device.key, tr)
        return whole
    whole["match"] = match_picture.picture(table.match, tr)
    if table.match.awaited:
        whole["waited"] = int(table.match.waited(device.now))
    return whole
