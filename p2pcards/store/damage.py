"""This module reports damage to one stored match, which must cost no more than that match."""

from p2pcards.errors import P2PCardsError


class DamagedMatch(P2PCardsError):
    """A `DamagedMatch` tells the user that one match's record can't be read, and was set aside."""

    def __init__(self, match: bytes) -> None:
        super().__init__(
            "The record of match {match} is damaged, so it was set aside. Your other matches are "
            "unharmed, and each of its players has a copy.",
            match=match.hex()[:8],
        )
        self.match = match
