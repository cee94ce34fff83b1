"""The orders of a waiting room, and of an evening's table between deals."""

from p2pcards.crypto.signing import fingerprint
from p2pcards.table import (
    Keeper,
    SeatingPlan,
    Table,
    Terms,
    WaitingRoom,
)
from p2pcards.ui.page.device import Device
from p2pcards.ui.page.order import Order
from p2pcards.ui.page.settings import Level

# In a waiting room with teams, as its host or a guest.


class _ToPlan(Order):
    table: str

    async def carry_out(self, device: Device) -> None:
        table = device.table
        if table and table.plan and table.id and table.id.hex() == self.table:
            self.act(table, table.plan)

    def act(self, table: Table, plan: SeatingPlan) -> None:
        raise NotImplementedError


class ChooseSeat(_ToPlan):
    seat: int
    holder: str | None
    """The fingerprint of the player whom the page was showing there."""

    def act(self, table: Table, plan: SeatingPlan) -> None:
        key = plan.key_at(self.seat)
        if self.holder == (key and fingerprint(key)):
            table.choose_seat(self.seat)


class DrawLots(_ToPlan):
    lots: int

    def act(self, table: Table, plan: SeatingPlan) -> None:
        if self.lots == plan.lots:
            table.draw_lots()


# As a table's host.


class InvitePhones(Order):
    async def carry_out(self, device: Device) -> None:
        if room := device.table and device.table.hosted:
            device.invite_phones(room.id)


class _ToRoom(Order):
    seated: list[str]
    """The fingerprints of the players that the page was showing."""

    async def carry_out(self, device: Device) -> None:
        room = device.table and device.table.hosted
        if not room or room.info.started:
            return
        if self.seated == [fingerprint(player.key) for player in room.info.players]:
            self.act(room)

    def act(self, room: WaitingRoom | Keeper) -> None:
        raise NotImplementedError


class AddBot(_ToRoom):
    level: Level

    def act(self, room: WaitingRoom | Keeper) -> None:
        room.add_bot(self.level)


class TurnAway(_ToRoom):
    seat: int

    def act(self, room: WaitingRoom | Keeper) -> None:
        room.turn_away(self.seat)


class Start(_ToRoom):
    def act(self, room: WaitingRoom | Keeper) -> None:
        room.start()


# At a table for the evening.


class Swap(_ToRoom):
    seats: tuple[int, int]

    def act(self, room: WaitingRoom | Keeper) -> None:
        if isinstance(room, Keeper):
            room.swap(*self.seats)


class ChangeRules(Order):
    game: str
    seats: int
    options: dict[str, str | int]

    async def carry_out(self, device: Device) -> None:
        if isinstance(keeper := device.table and device.table.hosted, Keeper):
            keeper.change_terms(Terms(self.game, self.seats, self.options))


class JoinScores(Order):
    old: str
    new: str

    async def carry_out(self, device: Device) -> None:
        if isinstance(keeper := device.table and device.table.hosted, Keeper):
            keys = {each.key.hex(): each.key for each in (*keeper.evening.score, *keeper.company)}
            if self.old in keys and self.new in keys:
                keeper.join_scores(keys[self.old], keys[self.new])


class Ready(Order):
    deals: int

    async def carry_out(self, device: Device) -> None:
        stay = device.table and device.table.stay
        if (
            stay
            and stay.evening
            and not (stay.is_dealt_in and self.deals < stay.evening.info.deals)
        ):
            stay.get_ready()


RoomOrder = (ChooseSeat | DrawLots | InvitePhones | AddBot | TurnAway | Start) | (
    Swap | ChangeRules | JoinScores | Ready
)
