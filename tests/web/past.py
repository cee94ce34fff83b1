"""A home with finished matches, and dropping files on a page as a mouse would."""

from p2pcards.store.home import Home
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from tests.audit.support import remember, with_identities
from tests.table import Table


def fill_home(folder):
    """South's matches against its own bot, oldest first."""
    with Home.open(folder) as home:
        home.set("identity", b"s" * 32)  # The coins depend on it.
    with Home.open(folder) as home:

        def against(bot, game, seed, **options):
            table = Table(game, 2, options, seed, names=["South", "South bot 1"])
            remember(home, with_identities(table, [home.identity, home.identity.derive(1)]).run())
            own_seats = OwnSeat(0, 0, None), OwnSeat(1, 1, bot)
            setup = MatchSetup(table.charter, b"abcd", b"", own_seats, ((), ()), 1, (0, 0))
            home.amend_setup(table.charter.id, setup.encode())
            return table

        return [
            against("easy", "durak", 1, deck=24),
            against("search", "durak", 2, deck=24, dealer=1),
            against("easy", "daupun", 3, ante=10, tricks="low"),
        ]


def drop(page, target, *paths):
    """The browser itself decides which frame they land in."""
    box = target.bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    devtools = page.context.new_cdp_session(page)
    for stage in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": stage, "data": data, **place})
    devtools.detach()
