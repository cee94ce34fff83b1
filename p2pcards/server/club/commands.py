"""This module has the organiser's commands. Each names what the screen showed when it was given."""

from typing import Annotated

import msgspec

from p2pcards.bots.ladder import LevelName
from p2pcards.club.record import TableNumber
from p2pcards.errors import BadInput
from p2pcards.match.charter import MAX_SEATS
from p2pcards.page.settings import Language
from p2pcards.server.club.venue import Venue

Hex = Annotated[str, msgspec.Meta(pattern=r"\A(?:[0-9a-f]{2}){1,32}\Z")]


class Speak(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """`Speak` sets one screen's language. It is all that the room's screen may send."""

    language: Language


class DeskCommand(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """A `DeskCommand` is a message from the organiser. Its ``do`` is its name in lower case."""

    def carry_out(self, venue: Venue) -> None:
        raise NotImplementedError


class CheckIn(DeskCommand):
    """`CheckIn` enters somebody who is at the door, or was out."""

    key: Hex

    def carry_out(self, venue: Venue) -> None:
        if not venue.club.night.is_over:
            venue.club.director.door.check_in(bytes.fromhex(self.key))


class OpenDoor(DeskCommand):
    """`OpenDoor` says whether newcomers are checked in without the organiser."""

    is_open: bool

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.door.is_open = self.is_open


class Drop(DeskCommand):
    """`Drop` takes a player or a bot out of the night."""

    key: Hex

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.drop(bytes.fromhex(self.key))


class TeamUp(DeskCommand):
    """`TeamUp` makes partners."""

    keys: Annotated[list[Hex], msgspec.Meta(min_length=2, max_length=MAX_SEATS)]

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.team_up(tuple(map(bytes.fromhex, self.keys)))


class Confirm(DeskCommand):
    """`Confirm` says whether a new key is the member who had an old one."""

    old: Hex
    new: Hex
    is_them: bool

    def carry_out(self, venue: Venue) -> None:
        members, new = venue.club.session.members, bytes.fromhex(self.new)
        if all(each.person.key != new for each in members.returning):
            return
        if self.is_them:
            members.vouch(bytes.fromhex(self.old), new)
        else:
            members.dismiss(new)


class Unlink(DeskCommand):
    """`Unlink` undoes a `Confirm`."""

    id: Hex

    def carry_out(self, venue: Venue) -> None:
        members = venue.club.session.members
        if any(link.id.hex() == self.id for link in members.links):
            members.undo(bytes.fromhex(self.id))


class Pair(DeskCommand):
    """`Pair` calls the round after this one."""

    round: int

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.pair(self.round)


class Start(DeskCommand):
    """`Start` deals a round that has been called."""

    round: int

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.start(self.round)


class Deal(DeskCommand):
    """`Deal` deals a table that was changed after its round had started."""

    round: int
    table: TableNumber

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.deal(self.round, self.table)


class Move(DeskCommand):
    """`Move` puts a player at a table or, with 0, on a bye."""

    round: int
    key: Hex
    table: TableNumber

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.move(self.round, bytes.fromhex(self.key), self.table)


class AddBot(DeskCommand):
    """`AddBot` seats a bot at a table that still has so many `players`."""

    round: int
    table: TableNumber
    players: int
    level: LevelName
    """Only levels are allowed: any other name of a bot could be a program to run."""

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.add_bot(self.round, self.table, self.players, self.level)


class Replay(DeskCommand):
    """`Replay` deals a table again whose match has no result."""

    round: int
    table: TableNumber
    deals: int

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.replay(self.round, self.table, self.deals)


class Feature(DeskCommand):
    """`Feature` has the room's screen show one table's play, or none."""

    table: TableNumber | None

    def carry_out(self, venue: Venue) -> None:
        venue.club.featured = self.table


class End(DeskCommand):
    """`End` ends the night with the results that there are."""

    round: int

    def carry_out(self, venue: Venue) -> None:
        venue.club.director.end(self.round)


class Export(DeskCommand):
    """`Export` writes the season's site, whose front page is in this language."""

    language: Language

    def carry_out(self, venue: Venue) -> None:
        venue.start_export(self.language)


class Stop(DeskCommand):
    """`Stop` stops the club, once its night is over."""

    def carry_out(self, venue: Venue) -> None:
        if venue.club.night.is_over:
            venue.must_stop.set()


_OfPlayers = CheckIn | OpenDoor | Drop | TeamUp | Confirm | Unlink
_OfRounds = Pair | Start | Deal | Move | AddBot | Replay | End
_for_the_room = msgspec.json.Decoder(Speak)
_for_the_organiser = msgspec.json.Decoder(Speak | _OfPlayers | _OfRounds | Feature | Export | Stop)


def read_command(message: str | bytes, is_the_organiser: bool) -> Speak | DeskCommand:
    decoder = _for_the_organiser if is_the_organiser else _for_the_room
    try:
        command: Speak | DeskCommand = decoder.decode(message)
    except (ValueError, RecursionError):
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
    return command
