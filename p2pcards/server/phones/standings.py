"""This module keeps a node's standings up to date on its phone server, for phones to read."""

from pathlib import Path

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.report.league import render_league, render_notice
from p2pcards.server.phones.server import PhoneServer, log
from p2pcards.store.home import Home
from p2pcards.text import LANGUAGES, Text

_LOOK_SECONDS = 5
_COUNTING = Text("The matches are being checked. Come back in a minute.")


async def keep_publishing(phone_server: PhoneServer, home: Home) -> None:
    phone_server.show_standings({each: render_notice(_COUNTING, each) for each in LANGUAGES})
    shown = None
    while True:
        try:
            results = home.latest_results(), home.known_keys.links.edition
            if results != shown:
                pages = await trio.to_thread.run_sync(_pages, home.folder, abandon_on_cancel=True)
                phone_server.show_standings(pages)
                shown = results
        except P2PCardsError as error:
            log.warning("%s", error)
        await trio.sleep(_LOOK_SECONDS)


def _pages(folder: Path | None) -> dict[str, str]:
    from p2pcards.club.ledger import CACHE_NAME
    from p2pcards.club.season import read_season

    cache = folder and folder / CACHE_NAME  # A service may have no other place.
    with Home.peek(folder) as home, read_season([], home, cache) as season:
        league = season.league
    return {language: render_league(league, language) for language in LANGUAGES}
