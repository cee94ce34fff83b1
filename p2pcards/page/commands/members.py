"""This module has the commands that link two keys of one person, and that undo a link."""

from typing import Annotated

import msgspec

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.members.codes import read_answer, read_device_code, spelled_answer
from p2pcards.members.signer import LinkSigner
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.page.settings import Language
from p2pcards.page.view_models import members_shapes, shapes
from p2pcards.page.view_models.members_model import earlier_player
from p2pcards.table import Table, TableMembers
from p2pcards.translator import Translator

Hex32 = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
"""A key, or a link's id, is sent in full."""

_MOST_LISTED = 100


# At a table.


class _AtATable(Command):
    """An `_AtATable` is dropped if the player has left the table meanwhile."""

    async def carry_out(self, device: Device) -> dict[str, object] | None:
        table = device.table
        return self.act(table, table.members) if table and table.members else None

    def act(self, table: Table, members: TableMembers) -> dict[str, object] | None:
        raise NotImplementedError


class Recognise(_AtATable):
    """`Recognise` is the host's answer: whose new key this is or, with no `old`, nobody's."""

    new: Hex32
    old: Hex32 | None

    def act(self, table: Table, members: TableMembers) -> None:
        new = bytes.fromhex(self.new)
        if self.old is None:
            members.dismiss(new)
            for namesake in table.namesakes:
                if namesake.key == new:
                    table.dismiss_namesake(namesake)
        elif new not in table.results.members.keys_of(old := bytes.fromhex(self.old)):
            members.vouch(old, new)


class WhoPlayed(_AtATable):
    """`WhoPlayed` asks, for the host, who a key could be under any other name."""

    key: Hex32
    language: Language

    def act(self, table: Table, members: TableMembers) -> dict[str, object]:
        regulars = members.absent_regulars(bytes.fromhex(self.key)) if table.hosted else []
        tr = Translator(self.language, screen="page")
        players = [earlier_player(each, tr) for each in regulars[:_MOST_LISTED]]
        answer = members_shapes.EarlierPlayers(self.key, players)
        return {"earlier_players": shapes.json_values(answer)}


class DismissLink(_AtATable):
    """`DismissLink` clears the banner about a link."""

    id: Hex32

    def act(self, table: Table, members: TableMembers) -> None:
        members.put_away(bytes.fromhex(self.id))


class MoveTo(_AtATable):
    """`MoveTo` names another device at the table as the player's successor."""

    key: Hex32

    def act(self, table: Table, members: TableMembers) -> None:
        members.offer_move(bytes.fromhex(self.key))


class AnswerMove(_AtATable):
    """`AnswerMove` says whether the device that named this one as its successor is the player's."""

    id: str
    is_mine: bool

    def act(self, table: Table, members: TableMembers) -> None:
        if members.offer and members.offer.signature.hex() == self.id:
            members.answer_offer(self.is_mine)


# Anywhere.


class Unlink(Command):
    """`Unlink` undoes a link."""

    id: Hex32

    async def carry_out(self, device: Device) -> None:
        link_id, signer = bytes.fromhex(self.id), _signer(device)
        if members := device.table and device.table.members:
            members.undo(link_id)
        elif link := signer.links.get(link_id):
            signer.undo(link)


class MoveByText(Command):
    """`MoveByText` takes a new device's code, and gives the answer to take back to it."""

    code: str

    async def carry_out(self, device: Device) -> dict[str, object]:
        if not device.name:
            raise BadInput("This device has not played yet, so it has nothing to hand on.")
        offer = _signer(device).offer_move(read_device_code(self.code), device.name)
        return {"move_answer": spelled_answer(offer)}


class AcceptMove(Command):
    """`AcceptMove` takes an old device's answer, and completes the move."""

    answer: str

    async def carry_out(self, device: Device) -> None:
        _signer(device).accept_move(read_answer(self.answer))


def _signer(device: Device) -> LinkSigner:
    """A table's own signer also has the table pass the link on."""
    members = device.table and device.table.members
    if signer := members.signer if members else device.link_signer:
        return signer
    raise P2PCardsError("The page sent something that makes no sense. Reload it.")


MembersCommand = (Recognise | WhoPlayed | DismissLink | MoveTo | AnswerMove) | (
    Unlink | MoveByText | AcceptMove
)
