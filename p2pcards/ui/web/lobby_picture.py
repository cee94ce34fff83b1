"""What the page shows before a match: the games, the tables nearby, and a table that is filling."""

import functools
from collections.abc import Iterator
from typing import Any

from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BadInput
from p2pcards.games.contract import Game
from p2pcards.games.options import TABLE_OPTIONS
from p2pcards.games.registry import find_game, working_games
from p2pcards.net.lan import Lan
from p2pcards.node.frames import TableInfo
from p2pcards.node.guest import stored_tickets
from p2pcards.store.home import Home
from p2pcards.translator import Translator, told_apart
from p2pcards.ui import phrases
from p2pcards.ui.web.desk import Desk


@functools.cache
def games(language: str) -> list[dict[str, Any]]:
    durak_first = sorted(working_games(), key=lambda game: game.name != "durak")
    return [_game(game, Translator(language)) for game in durak_first]


def lobby(desk: Desk, tr: Translator) -> dict[str, Any]:
    network, own_key = desk.peer.network, desk.home.identity.key
    nearby = (found.info for found in desk.finder.tables if found.invite.host != own_key)
    return {
        "tables": [terms(info, tr) for info in nearby],
        "interrupted": list(_interrupted(desk.home, tr)),
        "offline": isinstance(network, Lan) and not network.interfaces,
        "unreachable": len(desk.finder.unreachable),
        "seeking": desk.seeking,
        "trouble": desk.trouble and tr(desk.trouble),
    }


def room(desk: Desk, tr: Translator) -> dict[str, Any] | None:
    if not (desk.sitting and (info := desk.sitting.table)):
        return None
    keys, own_key = [player.key for player in info.players], desk.home.identity.key
    hosted = desk.sitting.lobby
    addresses = hosted.invite.addresses if hosted else ()
    return {
        "table": terms(info, tr),
        "seat": keys.index(own_key) if own_key in keys else None,
        "hosting": hosted
        and {
            "private": hosted.terms.private,
            "invite": hosted.invite.spelled() if addresses else None,
            "address": str(addresses[0]) if addresses else None,
        },
    }


def terms(info: TableInfo, tr: Translator) -> dict[str, Any]:
    names = told_apart([player.name for player in info.players])
    changed = (rule.partition("=") for rule in phrases.house_rules(info))
    return {
        "id": info.id.hex(),
        "host": info.players[0].key.hex(),
        "game": info.game,
        "title": phrases.game_title(info, tr),
        "rules": [f"{tr.word(name)}: {tr.word(value)}" for name, _, value in changed],
        "seats": info.seats,
        "players": [
            {"name": name, "bot": player.is_bot, "key": fingerprint(player.key)}
            for name, player in zip(names, info.players, strict=True)
        ],
        "open": info.is_open,
        "watchable": info.allows_spectators,
    }


def _title(game: str, tr: Translator) -> str:
    try:
        return tr.word(find_game(game).title)
    except BadInput:
        return game


def _game(game: type[Game], tr: Translator) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": tr.word(game.title),
        "seats": list(game.seat_counts),
        "summary": [tr(paragraph) for paragraph in game.summary],
        "moves": [[tr(form), tr(what)] for form, what in game.forms.items()],
        "presets": {name: dict(options) for name, options in game.presets.items()},
        "options": [
            {"name": option.name, "values": list(option.values), "about": tr(option.about)}
            for option in (*game.house_rules, *TABLE_OPTIONS)
        ],
    }


def _interrupted(home: Home, tr: Translator) -> Iterator[dict[str, Any]]:
    for ticket, issued in stored_tickets(home):
        shown = ticket.shown
        names = [player.name for player in shown.players]
        yield {
            "id": shown.id.hex(),
            "title": _title(shown.game, tr),
            "names": names,
            "at": issued,
        }
    for stored in home.matches(only_open=True):
        charter = stored.charter
        yield {
            "id": charter.id.hex(),
            "title": _title(charter.game, tr),
            "names": charter.names,
            "at": stored.started,
        }
