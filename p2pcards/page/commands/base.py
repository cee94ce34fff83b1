"""This module has the base class of a page's commands.

A command names what the page was showing when it was given: a table, a match, a step, a key. If
that has changed, as it has by the second half of a double click, the command is dropped. A move
is refused in words instead.
"""

import msgspec

from p2pcards.page.device import Device


class Command(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """A `Command` is one message from a page. Its ``do`` is its class's name in lower case."""

    async def carry_out(self, device: Device) -> dict[str, object] | None:
        """Act, and return what only the tab that asked should be told, if anything."""
        raise NotImplementedError
