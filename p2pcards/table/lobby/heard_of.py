"""This module remembers the hosts that other peers have pointed us to."""

from p2pcards.net.addresses import Address
from p2pcards.table.frames import MAX_LAPTOPS


class HeardOf(dict[bytes, tuple[Address, ...]]):
    """`HeardOf` has each such host's addresses. Anybody can name more, so the oldest give way."""

    def note(self, key: bytes, addresses: tuple[Address, ...]) -> None:
        self.pop(key, None)
        self[key] = addresses
        if len(self) > 2 * MAX_LAPTOPS:
            del self[next(iter(self))]
