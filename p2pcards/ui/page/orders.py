"""What a page may ask for, and how each request is carried out."""

from typing import Annotated

import msgspec

from p2pcards import bots
from p2pcards.cards import Card
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.table import MatchSetup, Terms, Ticket, explain_refusal
from p2pcards.ui.page.device import Device
from p2pcards.ui.page.settings import Level

MAX_ORDER = 16 * 1024

Filled = Annotated[str, msgspec.Meta(min_length=1)]


class Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    async def carry_out(self, device: Device) -> dict[str, object] | None:
        """Returns what only the tab that asked should be told, if anything."""
        raise NotImplementedError


def read_order(message: str | bytes) -> Order:
    try:
        order: Order = _decoder.decode(message)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
    return order


# Anywhere.


class Rename(Order):
    name: str

    async def carry_out(self, device: Device) -> None:
        device.rename(self.name)


class Configure(Order):
    changes: dict[str, str | bool]

    async def carry_out(self, device: Device) -> None:
        device.configure(self.changes)


class Leave(Order):
    async def carry_out(self, device: Device) -> None:
        device.leave()


# In the lobby.


class Host(Order):
    game: str
    seats: int
    options: dict[str, str | int] = {}
    bots: tuple[Level, ...] = ()
    """Levels only: any other name of a bot could be a command to run."""
    private: bool = False

    async def carry_out(self, device: Device) -> None:
        terms = Terms(self.game, self.seats, self.options, bots=self.bots, private=self.private)
        device.host(terms)


class Join(Order):
    table: str
    host: str
    watch: bool = False

    async def carry_out(self, device: Device) -> None:
        for found in device.nearby:
            if (found.info.id.hex(), found.invite.host.hex()) == (self.table, self.host):
                return device.approach(found, self.watch)
        raise explain_refusal("gone")


class Seek(Order):
    wanted: Filled
    watch: bool = False

    async def carry_out(self, device: Device) -> None:
        device.require_free()
        if not device.is_seeking:
            device.seek(self.wanted, self.watch)


class Resume(Order):
    id: Filled

    async def carry_out(self, device: Device) -> None:
        device.resume(_unfinished(device, self.id))


class Abandon(Order):
    id: Filled

    async def carry_out(self, device: Device) -> None:
        device.require_free()
        device.give_up(_unfinished(device, self.id))


def _unfinished(device: Device, wanted: str) -> MatchSetup | Ticket:
    for each in device.unfinished():
        if each.place.id.hex() == wanted:
            return each.place
    raise P2PCardsError("That match is over, or was given up.")


# As a table's host.


class AddBot(Order):
    level: Level

    async def carry_out(self, device: Device) -> None:
        device.room.add_bot(self.level)


class TurnAway(Order):
    seat: int

    async def carry_out(self, device: Device) -> None:
        device.room.turn_away(self.seat)


class Start(Order):
    async def carry_out(self, device: Device) -> None:
        device.room.start()


# In a match.


class Play(Order):
    move: str
    step: int
    """The one that the page was showing: a double click must not make two moves."""

    async def carry_out(self, device: Device) -> None:
        if self.step != device.match.referee.step:
            raise IllegalMove("The game has moved on. Look again.")
        device.match.play(self.move)


class Explain(Order):
    """Answered by the rules' refusal of these cards played together."""

    cards: Annotated[list[str], msgspec.Meta(min_length=1)]

    async def carry_out(self, device: Device) -> None:
        if not device.match.my_turn:
            raise IllegalMove("It is not your turn.")
        view = device.match.view
        view.checked(view.likely([Card(card) for card in self.cards]))


class Hint(Order):
    async def carry_out(self, device: Device) -> dict[str, object]:
        view, head = device.match.view_for_hint(), device.match.referee.head
        move = await device.work_out(lambda: bots.load("hard").choose(view))
        return {"hint": {"head": head.hex(), "move": str(move)}}


class Say(Order):
    line: str

    async def carry_out(self, device: Device) -> None:
        device.match.say(self.line)


class Resign(Order):
    async def carry_out(self, device: Device) -> None:
        device.match.resign()


class Rematch(Order):
    async def carry_out(self, device: Device) -> None:
        if not device.match.is_over:
            raise P2PCardsError("Finish this match first.")
        device.match.ask_rematch()


_decoder = msgspec.json.Decoder(
    (Rename | Configure | Leave)
    | (Host | Join | Seek | Resume | Abandon)
    | (AddBot | TurnAway | Start)
    | (Play | Explain | Hint | Say | Resign | Rematch)
)
