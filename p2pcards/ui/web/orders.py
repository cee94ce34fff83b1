"""What a page may ask for, and how each request is carried out."""

from typing import Annotated

import msgspec
import trio

from p2pcards import bots
from p2pcards.cards import Card
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.node.entrances import give_up, interrupted
from p2pcards.node.frames import explain_refusal
from p2pcards.node.guest import Ticket, stored_tickets
from p2pcards.node.lobby import Terms
from p2pcards.node.plan import Fixture
from p2pcards.ui.web.desk import Desk
from p2pcards.ui.web.settings import Level

MAX_ORDER = 16 * 1024

Filled = Annotated[str, msgspec.Meta(min_length=1)]


class Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    async def carry_out(self, desk: Desk) -> dict[str, object] | None:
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

    async def carry_out(self, desk: Desk) -> None:
        desk.peer.rename(self.name)


class Configure(Order):
    changes: dict[str, str | bool]

    async def carry_out(self, desk: Desk) -> None:
        desk.configure(self.changes)


class Leave(Order):
    async def carry_out(self, desk: Desk) -> None:
        desk.leave()


# In the lobby.


class Host(Order):
    game: str
    seats: int
    options: dict[str, str | int] = {}
    bots: tuple[Level, ...] = ()
    """Levels only: any other name of a bot could be a command to run."""
    private: bool = False

    async def carry_out(self, desk: Desk) -> None:
        terms = Terms(self.game, self.seats, self.options, bots=self.bots, private=self.private)
        desk.sit(lambda sitting: sitting.host(terms))


class Join(Order):
    table: str
    host: str
    watch: bool = False

    async def carry_out(self, desk: Desk) -> None:
        for found in desk.finder.tables:
            if (found.info.id.hex(), found.invite.host.hex()) == (self.table, self.host):
                return desk.approach(found, self.watch)
        raise explain_refusal("gone")


class Seek(Order):
    wanted: Filled
    watch: bool = False

    async def carry_out(self, desk: Desk) -> None:
        desk.seek(self.wanted, self.watch)


class Resume(Order):
    id: Filled

    async def carry_out(self, desk: Desk) -> None:
        what = _unfinished(desk, self.id)
        desk.sit(lambda s: s.resume(what))


class Abandon(Order):
    id: Filled

    async def carry_out(self, desk: Desk) -> None:
        desk.require_free()
        give_up(desk.home, _unfinished(desk, self.id))


def _unfinished(desk: Desk, wanted: str) -> Fixture | Ticket:
    for ticket, _ in stored_tickets(desk.home):
        if ticket.invite.table.hex() == wanted:
            return ticket
    if all(stored.charter.id.hex() != wanted for stored in desk.home.matches(only_open=True)):
        raise P2PCardsError("That match is over, or was given up.")
    return interrupted(desk.home, wanted)


# As a table's host.


class AddBot(Order):
    level: Level

    async def carry_out(self, desk: Desk) -> None:
        desk.lobby.add_bot(self.level)


class TurnAway(Order):
    seat: int

    async def carry_out(self, desk: Desk) -> None:
        desk.lobby.turn_away(self.seat)


class Start(Order):
    async def carry_out(self, desk: Desk) -> None:
        desk.lobby.start()


# In a match.


class Play(Order):
    move: str
    step: int
    """The one that the page was showing: a double click must not make two moves."""

    async def carry_out(self, desk: Desk) -> None:
        if self.step != desk.session.referee.step:
            raise IllegalMove("The game has moved on. Look again.")
        desk.session.play(self.move)


class Explain(Order):
    """Answered by the rules' refusal of these cards played together."""

    cards: Annotated[list[str], msgspec.Meta(min_length=1)]

    async def carry_out(self, desk: Desk) -> None:
        if not desk.session.my_turn:
            raise IllegalMove("It is not your turn.")
        view = desk.session.view
        view._checked(view._state.likely([Card(card) for card in self.cards]))


class Hint(Order):
    async def carry_out(self, desk: Desk) -> dict[str, object]:
        view, head = desk.session.view_for_hint(), desk.session.referee.head
        move = await trio.to_thread.run_sync(bots.load("hard").choose, view, abandon_on_cancel=True)
        return {"hint": {"head": head.hex(), "move": str(move)}}


class Say(Order):
    line: str

    async def carry_out(self, desk: Desk) -> None:
        desk.session.say(self.line)


class Resign(Order):
    async def carry_out(self, desk: Desk) -> None:
        desk.session.resign()


class Rematch(Order):
    async def carry_out(self, desk: Desk) -> None:
        if not desk.session.is_over:
            raise P2PCardsError("Finish this match first.")
        desk.session.ask_rematch()


_decoder = msgspec.json.Decoder(
    (Rename | Configure | Leave)
    | (Host | Join | Seek | Resume | Abandon)
    | (AddBot | TurnAway | Start)
    | (Play | Explain | Hint | Say | Resign | Rematch)
)
