"""This module has the commands of a waiting room, and of an evening's table between matches."""

from p2pcards.bots.ladder import LevelName
from p2pcards.crypto.signing import fingerprint
from p2pcards.games.registry import seat_count
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.table import Host, SeatingPlan, Table, Terms

# In a waiting room with teams, as its host or a guest.


class _ToPlan(Command):
    """A `_ToPlan` is a command about the seating plan. It is dropped at any other table."""

    table: str

    async def carry_out(self, device: Device) -> None:
        table = device.table
        if table and table.plan and table.id.hex() == self.table:
            self.act(table, table.plan)

    def act(self, table: Table, plan: SeatingPlan) -> None:
        raise NotImplementedError


class ChooseSeat(_ToPlan):
    """`ChooseSeat` asks for a seat, unless its holder has changed since the page showed it."""

    seat: int
    holder: str | None
    """This is the fingerprint of the player whom the page was showing there."""

    def act(self, table: Table, plan: SeatingPlan) -> None:
        key = plan.key_at(self.seat)
        if self.holder == (key and fingerprint(key)):
            table.choose_seat(self.seat)


class DrawLots(_ToPlan):
    """`DrawLots` seats the players by lot, unless lots were drawn since the page was shown."""

    lots: int

    def act(self, table: Table, plan: SeatingPlan) -> None:
        if self.lots == plan.lots:
            table.draw_lots()


# As a table's host.


class InvitePhones(Command):
    """`InvitePhones` lets phones join the table that the player hosts."""

    async def carry_out(self, device: Device) -> None:
        if room := device.table and device.table.hosted:
            device.invite_phones(room)


class _ToRoom(Command):
    """A `_ToRoom` is a host's command that holds only before a match, with the same players."""

    seated: list[str]
    """These are the fingerprints of the players that the page was showing."""

    async def carry_out(self, device: Device) -> None:
        room = device.table and device.table.hosted
        if not room or room.info.started:
            return
        if self.seated == [fingerprint(player.key) for player in room.info.players]:
            self.act(room)

    def act(self, room: Host) -> None:
        raise NotImplementedError


class AddBot(_ToRoom):
    """`AddBot` seats a built-in bot of the given level."""

    level: LevelName

    def act(self, room: Host) -> None:
        room.add_bot(self.level)


class TurnAway(_ToRoom):
    """`TurnAway` removes somebody from the table, whether seated or waiting for a seat."""

    key: str
    """The fingerprint says who is meant, since those who wait may have moved up meanwhile."""

    def act(self, room: Host) -> None:
        waiting = [each for each in room.lobby.people if each.chair is None]
        for each in room.lobby.people:
            if fingerprint(each.key) == self.key:
                chair = each.chair
                room.turn_away(room.info.seats + waiting.index(each) if chair is None else chair)


class LetBackIn(Command):
    """`LetBackIn` lets somebody who was turned away sit down again."""

    key: str

    async def carry_out(self, device: Device) -> None:
        if host := device.table and device.table.hosted:
            for each in host.notes.turned_away:
                if each.key.hex() == self.key:
                    host.let_back_in(each.key)


class Start(_ToRoom):
    """`Start` tells the host to begin the match."""

    def act(self, room: Host) -> None:
        room.start()


# At a table for the evening.


class Swap(_ToRoom):
    """`Swap` makes the players in two seats change places."""

    seats: tuple[int, int]

    def act(self, room: Host) -> None:
        room.swap(*self.seats)


class ChangeRules(Command):
    """`ChangeRules` sets the game, seats and options of an evening's next match."""

    game: str
    seats: int | None
    """With None, it seats as many as the rules allow."""
    options: dict[str, str | int]

    async def carry_out(self, device: Device) -> None:
        table = device.table
        if table and table.session and (host := table.hosted):
            seats, was_ready = (
                seat_count(self.game, self.seats, self.options),
                table.session.is_ready,
            )
            host.change_terms(Terms(self.game, seats, self.options), self.seats)
            if was_ready:  # Whoever chose the rules has seen them.
                table.session.get_ready(host.info.terms)


class Ready(Command):
    """`Ready` asks for the next match, under the rules that the page was showing."""

    deals: int
    terms: str
    """The page was showing the rules that have this hash."""

    async def carry_out(self, device: Device) -> None:
        session = device.table and device.table.session
        if session and not (session.is_dealt_in and self.deals < session.info.matches):
            is_as_seen = self.terms == session.info.terms.hex()
            session.get_ready(session.info.terms if is_as_seen else b"")


RoomCommand = (ChooseSeat | DrawLots | InvitePhones | AddBot | TurnAway | LetBackIn | Start) | (
    Swap | ChangeRules | Ready
)
