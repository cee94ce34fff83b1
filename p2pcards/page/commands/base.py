"""What every request of a page is. ``orders.py`` explains them."""

import msgspec

from p2pcards.page.device import Device


class Command(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    async def carry_out(self, device: Device) -> dict[str, object] | None:
        """Returns what only the tab that asked should be told, if anything."""
        raise NotImplementedError
