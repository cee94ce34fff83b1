"""This module turns a message from a page into a command."""

import msgspec

from p2pcards.errors import BadInput
from p2pcards.page.commands.base import Command
from p2pcards.page.commands.club import OpenClub
from p2pcards.page.commands.joining import JoiningCommand
from p2pcards.page.commands.match import MatchCommand
from p2pcards.page.commands.members import MembersCommand
from p2pcards.page.commands.party import PartyCommand
from p2pcards.page.commands.practice import PracticeCommand
from p2pcards.page.commands.room import RoomCommand
from p2pcards.page.commands.table import TableCommand

MAX_COMMAND = 16 * 1024

_decoder = msgspec.json.Decoder(
    (TableCommand | RoomCommand | PartyCommand | MatchCommand)
    | (JoiningCommand | MembersCommand | PracticeCommand | OpenClub)
)


def read_command(message: str | bytes) -> Command:
    try:
        command: Command = _decoder.decode(message)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
    return command
