"""This module has the commands that a page gives during a match, and at its end."""

from typing import Annotated

import msgspec

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove
from p2pcards.page.commands.base import Command
from p2pcards.page.commands.hint import Hint
from p2pcards.page.device import Device


class Play(Command):
    """`Play` makes a move, which is refused if the log has grown since the page showed it."""

    move: str
    head: str

    async def carry_out(self, device: Device) -> None:
        board = device.board
        if self.head != board.head.hex():
            raise IllegalMove("The game has moved on. Look again.")
        board.choose(self.move)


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
        cards = [Card(card) for card in self.cards]
        if practice := device.practice:
            practice.explain(cards)
        elif offer := device.match.choices.offer:
            device.match.choices.checked(offer.likely(cards))
        else:
            raise IllegalMove("It is not your turn.")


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


class ShowHands(Command):
    """`ShowHands` opens the player's deck key, after the match that the page was showing."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.match.openings.may_show:
            device.match.openings.show()


class Rematch(Command):
    """`Rematch` asks to play again after the match that the page was showing."""

    match: str

    async def carry_out(self, device: Device) -> None:
        if self.match == device.match.id.hex() and device.table:
            device.table.play_again()


MatchCommand = (Play | Choose | TakeBack | Explain | Hint | Resign | Rematch) | (
    GoOn | CallOff | Dispute | ShowHands
)
