"""This module has the commands that send a reaction, climb the ladder and put awards away."""

from p2pcards.bots.ladder import LevelName
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.table import ReactionKind


class React(Command):
    """`React` shows a reaction at the player's seat, on every screen."""

    kind: ReactionKind

    async def carry_out(self, device: Device) -> None:
        if device.table:
            device.table.react(self.kind)


class PlayLevel(Command):
    """`PlayLevel` takes up the level that this match's ending suggests, and remembers it."""

    match: str
    level: LevelName

    async def carry_out(self, device: Device) -> None:
        table = device.table
        if table and table.match and table.match.id.hex() == self.match and table.suggested_level:
            table.play_level(self.level)
            device.configure({"level": self.level})


class DismissAwards(Command):
    """`DismissAwards` puts away the awards of the table that the player has left."""

    async def carry_out(self, device: Device) -> None:
        device.has_seen_awards = True


PartyCommand = React | PlayLevel | DismissAwards
