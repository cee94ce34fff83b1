"""This module has the commands with which the app finds a laptop's table."""

from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device


class Scan(Command):
    """`Scan` gives the app a table's link, which was read from a code, pasted or opened."""

    link: str

    async def carry_out(self, device: Device) -> dict[str, object]:
        device.scan(self.link)
        return {"scan_taken": True}


class ForgetScan(Command):
    """`ForgetScan` goes back from a laptop's tables to the lobby."""

    async def carry_out(self, device: Device) -> None:
        device.forget_scan()


JoiningCommand = Scan | ForgetScan
