"""How phones can reach a table, as its host's screens tell it."""

from typing import NamedTuple

from p2pcards.text import Text


class Way(NamedTuple):
    """By one of this machine's networks."""

    link: str
    address: str
    """Short enough to type. It holds no secret, so it leads to no private table."""
    adapter: str
    code: tuple[str, ...]
    """The link as a QR code: a row in each string, with 1 for a dark module."""


class Invitation(NamedTuple):
    ways: list[Way]
    """The likeliest first."""
    warnings: list[Text]
    what_to_try: list[Text]
    """Empty once a phone has got through."""
