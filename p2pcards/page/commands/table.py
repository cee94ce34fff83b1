"""This module decodes a page's commands, and has all of them but the waiting room's.

A command names what the page was showing when it was given: a table, a match, a step, a key. If
that has changed, as it has by the second half of a double click, the command is dropped.
"""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec

from p2pcards import bots
from p2pcards.cards import Card
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.page.commands.base import Command
from p2pcards.page.commands.room import RoomCommand
from p2pcards.page.device import Device
from p2pcards.page.settings import Language, Level
from p2pcards.page.view_models import shapes
from p2pcards.page.view_models.setup_model import draft
from p2pcards.table import (
    MatchSetup,
    SavedSeat,
    TableRefused,
    Terms,
)
from p2pcards.translator import Translator

MAX_COMMAND = 16 * 1024

Filled = Annotated[str, msgspec.Meta(min_length=1)]


def read_command(message: str | bytes) -> Command:
    try:
        command: Command = _decoder.decode(message)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
    return command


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
        ways = {
            "give up": table.give_up,
            "go home": table.go_home,
            "close": table.close_for_everybody,
        }
        ways.get(self.how, table.leave)()


class Accept(Command):
    """`Accept` trusts a namesake as the person whom the player knows by that name."""

    name: str
    key: str

    async def carry_out(self, device: Device) -> None:
        if table := device.table:
            for player in table.namesakes:
                if (player.name, player.key.hex()) == (self.name, self.key):
                    table.accept_namesake(player)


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
    bots: tuple[Level, ...] = ()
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


# In a match.


class Play(Command):
    """`Play` makes a move, which is refused if the log has grown since the page showed it."""

    move: str
    head: str

    async def carry_out(self, device: Device) -> None:
        if self.head != device.match.head.hex():
            raise IllegalMove("The game has moved on. Look again.")
        device.match.choose(self.move)


class Choose(Command):
    """`Choose` gives a move that may have to wait. It holds while its question stays the same."""

    move: str
    match: str
    step: int

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex():
            device.match.choose(self.move, self.step)


class TakeBack(Command):
    """`TakeBack` withdraws one card that was chosen ahead of the turn, or else every choice."""

    card: str | None = None

    async def carry_out(self, device: Device) -> None:
        device.match.take_back(None if self.card is None else Card(self.card))


class Explain(Command):
    """`Explain` asks why these cards can't be played together. The rules' refusal answers it."""

    cards: Annotated[list[str], msgspec.Meta(min_length=1)]

    async def carry_out(self, device: Device) -> None:
        choices = device.match.choices
        if choices.offer is None:
            raise IllegalMove("It is not your turn.")
        choices.checked(choices.offer.likely([Card(card) for card in self.cards]))


class Hint(Command):
    """`Hint` asks a bot for a move, and tells only the tab that asked."""

    async def carry_out(self, device: Device) -> dict[str, object]:
        view, head = device.match.view_for_hint(), device.match.head
        move = await device.work_out(lambda: bots.hint(view))
        return {"hint": shapes.json_values(shapes.Hint(head.hex(), str(move)))}


class Say(Command):
    """`Say` sends a chat message to the table."""

    line: str

    async def carry_out(self, device: Device) -> None:
        if device.table:
            device.table.say(self.line)


class Resign(Command):
    """`Resign` concedes the match, if the player still may."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.match.may_resign:
            device.match.resign()


class GoOn(Command):
    """`GoOn` agrees to go on without the absent seats, if those are still the ones on offer."""

    match: str
    absent: tuple[int, ...]

    async def carry_out(self, device: Device) -> None:
        if (self.match, self.absent) == (device.match.id.hex(), device.match.absences.offer):
            device.match.go_on_without(self.absent)


class CallOff(Command):
    """`CallOff` ends a stalled match without a result, if the player may."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.match.absences.may_call_off:
            device.match.call_off()


class Dispute(Command):
    """`Dispute` denies the others' claim that the player dropped out."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex():
            device.match.dispute()


class Rematch(Command):
    """`Rematch` asks to play again after the match that the page was showing."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.table:
            device.table.play_again()


_decoder = msgspec.json.Decoder(
    (Rename | Configure | Dismiss | Leave | Accept)
    | (Draft | Host | Join | Seek | Resume | Abandon)
    | RoomCommand
    | (Play | Choose | TakeBack | Explain | Hint | Say | Resign | Rematch)
    | (GoOn | CallOff | Dispute)
)
