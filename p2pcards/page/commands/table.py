"""What a page may ask for, and how each request is carried out.

An order names what the page was showing when it was given: a table, a match, a step, a key. If
that has changed, as it has by the second half of a double click, the order is dropped.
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
    name: str

    async def carry_out(self, device: Device) -> None:
        device.rename(self.name)


class Configure(Command):
    changes: dict[str, str | bool | dict[str, object]]

    async def carry_out(self, device: Device) -> None:
        device.configure(self.changes)


class Dismiss(Command):
    async def carry_out(self, device: Device) -> None:
        device.trouble = None


# At a table.


class Leave(Command):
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
    """A namesake, as the person whom the player knows by that name."""

    name: str
    key: str

    async def carry_out(self, device: Device) -> None:
        if table := device.table:
            for player in table.namesakes:
                if (player.name, player.key.hex()) == (self.name, self.key):
                    table.accept_namesake(player)


# In the lobby. At a table they are dropped, since the page was still showing the lobby.


class Draft(Command):
    """Asks what can still be chosen for a table with these seats and options."""

    game: str
    seats: int | None
    """With None, any number will do."""
    options: dict[str, str | int]
    language: Language

    async def carry_out(self, device: Device) -> dict[str, object]:
        tr = Translator(self.language, screen="page")
        return {"draft": draft(find_game(self.game), self.seats, self.options, tr)}


class Host(Command):
    game: str
    seats: int
    options: dict[str, str | int] = msgspec.field(default_factory=dict)
    bots: tuple[Level, ...] = ()
    """Levels only: any other name of a bot could be a command to run."""
    private: bool = False

    async def carry_out(self, device: Device) -> None:
        terms = Terms(self.game, self.seats, self.options, bots=self.bots, private=self.private)
        if not (self.private and len(self.bots) == self.seats - 1):  # Or nobody else could come.
            terms = replace(terms, evening="play on")
        if not device.table:
            device.host(terms.with_time_for_teams())


class Join(Command):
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
    id: Filled

    async def carry_out(self, device: Device) -> None:
        if not device.table:
            device.resume(_unfinished(device, self.id))


class Abandon(Command):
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
    move: str
    head: str

    async def carry_out(self, device: Device) -> None:
        if self.head != device.match.referee.head.hex():
            raise IllegalMove("The game has moved on. Look again.")
        device.match.choose(self.move)


class Choose(Command):
    """A move that may have to wait. It outlasts entries that leave its question as it was."""

    move: str
    match: str
    step: int

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex():
            device.match.choose(self.move, self.step)


class TakeBack(Command):
    card: str | None = None

    async def carry_out(self, device: Device) -> None:
        device.match.take_back(None if self.card is None else Card(self.card))


class Explain(Command):
    """Answered by the rules' refusal of these cards played together."""

    cards: Annotated[list[str], msgspec.Meta(min_length=1)]

    async def carry_out(self, device: Device) -> None:
        choices = device.match.choices
        if choices.offer is None:
            raise IllegalMove("It is not your turn.")
        choices.checked(choices.offer.likely([Card(card) for card in self.cards]))


class Hint(Command):
    async def carry_out(self, device: Device) -> dict[str, object]:
        view, head = device.match.view_for_hint(), device.match.referee.head
        move = await device.work_out(lambda: bots.hint(view))
        return {"hint": {"head": head.hex(), "move": str(move)}}


class Say(Command):
    line: str

    async def carry_out(self, device: Device) -> None:
        if device.table:
            device.table.say(self.line)


class Resign(Command):
    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.match.may_resign:
            device.match.resign()


class GoOn(Command):
    match: str
    absent: tuple[int, ...]

    async def carry_out(self, device: Device) -> None:
        if (self.match, self.absent) == (device.match.id.hex(), device.match.absences.offer):
            device.match.go_on_without(self.absent)


class CallOff(Command):
    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.match.absences.may_call_off:
            device.match.call_off()


class Dispute(Command):
    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex():
            device.match.dispute()


class Rematch(Command):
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
