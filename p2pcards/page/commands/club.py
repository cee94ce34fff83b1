"""This module has the command with which the lobby starts a club night."""

from p2pcards.errors import P2PCardsError
from p2pcards.names import checked_name
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.table import Terms


class OpenClub(Command):
    """`OpenClub` runs a club night beside the player's own peer, who can then join it too."""

    name: str
    game: str
    seats: int
    options: dict[str, str | int]
    rounds: int
    final: bool

    async def carry_out(self, device: Device) -> None:
        if device.club is None:
            raise P2PCardsError("Only a computer can open a table.")
        terms = Terms(self.game, self.seats, self.options)
        device.club.open(checked_name(self.name), terms, self.rounds, self.final)
