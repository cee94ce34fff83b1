"""This module has the command that asks the coach for a hint."""

from p2pcards.coach.hints import hint
from p2pcards.coach.practice import Practice
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.page.settings import Language
from p2pcards.page.view_models import shapes
from p2pcards.page.view_models.app_model import translator


class Hint(Command):
    """`Hint` asks for the best move and a reason, and tells only the tab that asked."""

    language: Language = "en"

    async def carry_out(self, device: Device) -> dict[str, object]:
        device.require_coach()
        board = device.board
        view, head = board.view_for_hint(), board.head
        advise = board.hint if isinstance(board, Practice) else hint
        tr = translator(device, self.language)
        found = await device.work_out(lambda: advise(view))
        reason = tr(found.reason or found.figures)
        return {"hint": shapes.json_values(shapes.Hint(head.hex(), str(found.move), reason))}
