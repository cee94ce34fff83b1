"""This module has the commands that set the player up, and that enter or leave a table."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec

from p2pcards.bots.ladder import LevelName
from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.page.settings import Language
from p2pcards.page.view_models import shapes
from p2pcards.page.view_models.setup_model import draft
from p2pcards.table import (
    MatchSetup,
    SavedSeat,
    TableRefused,
    Terms,
)
from p2pcards.translator import Translator

Filled = Annotated[str, msgspec.Meta(min_length=1)]


# Anywhere.


class Rename(Command):
    """`Rename` sets the name that the player goes by."""

    name: str

    async def carry_out(self, device: Device) -> None:
        device.rename(self.name)


class Configure(Command):
    """`Configure` changes some of the player's `Settings`."""

    changes: dict[str, str | bool | dict[str, object]]

    async def carry_out(self, device: Device) -> None:
        device.configure(self.changes)


class Dismiss(Command):
    """`Dismiss` clears the message about why the last search or table failed."""

    async def carry_out(self, device: Device) -> None:
        device.trouble = None


# At a table.


class Leave(Command):
    """`Leave` leaves the table: for now, giving up, for good, or closing it for everybody."""

    table: str
    how: Literal["for now", "give up", "go home", "close"] = "for now"

    async def carry_out(self, device: Device) -> None:
        table = device.table
        if not (table and table.id.hex() == self.table):
            return
        device.has_seen_awards = bool(table.session and table.session.has_closed)
        ways = {
            "give up": table.give_up,
            "go home": table.go_home,
            "close": table.close_for_everybody,
        }
        ways.get(self.how, table.leave)()


class Accept(Command):
    """`Accept` says whether a namesake is the person whom the player knows by that name."""

    name: str
    key: str
    is_them: bool = True

    async def carry_out(self, device: Device) -> None:
        if table := device.table:
            for player in table.namesakes:
                if (player.name, player.key.hex()) == (self.name, self.key):
                    answer = table.accept_namesake if self.is_them else table.dismiss_namesake
                    answer(player)


class Say(Command):
    """`Say` sends a chat message to the table."""

    line: str

    async def carry_out(self, device: Device) -> None:
        if device.table:
            device.table.say(self.line)


# In the lobby. At a table they are dropped, since the page was still showing the lobby.


class Draft(Command):
    """`Draft` asks what can still be chosen for a table with these seats and options."""

    game: str
    seats: int | None
    """With None, any number will do."""
    options: dict[str, str | int]
    language: Language

    async def carry_out(self, device: Device) -> dict[str, object]:
        game, tr = find_game(self.game), Translator(self.language, screen="page")
        return {"draft": shapes.json_values(draft(game, self.seats, self.options, tr))}


class Host(Command):
    """`Host` opens a table. It lasts the evening, unless it is private and full of bots."""

    game: str
    seats: int
    options: dict[str, str | int] = msgspec.field(default_factory=dict)
    bots: tuple[LevelName, ...] = ()
    """Only levels are allowed: any other name of a bot could be a program to run."""
    private: bool = False

    async def carry_out(self, device: Device) -> None:
        terms = Terms(self.game, self.seats, self.options, bots=self.bots, private=self.private)
        if not (self.private and len(self.bots) == self.seats - 1):  # Or nobody else could come.
            terms = replace(terms, evening="play on")
        if not device.table:
            device.host(terms.with_time_for_teams())


class Join(Command):
    """`Join` sits down at, or watches, one of the tables listed as nearby."""

    table: str
    host: str
    watch: bool = False

    async def carry_out(self, device: Device) -> None:
        if device.table:
            return None
        for found in device.nearby:
            if (found.info.id.hex(), found.invite.host.hex()) == (self.table, self.host):
                # With no guest there, nothing tells this table from the host's others.
                has_guests = any(not player.is_bot for player in found.info.players[1:])
                return device.approach(found._replace(or_alike=not has_guests), self.watch)
        raise TableRefused("gone")


class Seek(Command):
    """`Seek` finds the table that an address, an invite or a phone's offer names, and enters it."""

    wanted: Filled
    watch: bool = False
    name: str | None = None
    """A phone's first screen asks for this as well."""

    async def carry_out(self, device: Device) -> None:
        if not (device.table or device.is_seeking):
            if self.name is not None:
                device.rename(self.name)
            device.seek(self.wanted, self.watch)


class Resume(Command):
    """`Resume` returns to an unfinished match or a saved seat."""

    id: Filled

    async def carry_out(self, device: Device) -> None:
        if not device.table:
            device.resume(_unfinished(device, self.id))


class Abandon(Command):
    """`Abandon` gives up an unfinished match or a saved seat, without returning to it."""

    id: Filled

    async def carry_out(self, device: Device) -> None:
        for each in device.unfinished():
            if each.place.id.hex() == self.id and each.needs_its_player and not device.table:
                device.give_up(each.place)


def _unfinished(device: Device, wanted: str) -> MatchSetup | SavedSeat:
    for each in device.unfinished():
        if each.place.id.hex() == wanted:
            return each.place
    raise P2PCardsError("That match is over, or was given up.")


TableCommand = (Rename | Configure | Dismiss | Leave | Accept | Say) | (
    Draft | Host | Join | Seek | Resume | Abandon
)
