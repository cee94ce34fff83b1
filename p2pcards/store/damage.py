"""Damage to one match, which must cost no more than that match."""

from p2pcards.errors import P2PCardsError


class DamagedMatch(P2PCardsError):
    def __init__(self, match: bytes) -> None:
        super().__init__(
            "The record of match {match} is damaged, so it was set aside. Your other matches are "
            "unharmed, and each of its players has a copy.",
            match=match.hex()[:8],
        )
        self.match = match
