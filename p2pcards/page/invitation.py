"""This module describes how phones can reach a table, for its host's screens to show."""

from typing import NamedTuple

from p2pcards.text import Text


class PhoneAddress(NamedTuple):
    """A `PhoneAddress` is how a phone reaches this machine on one of its networks."""

    link: str
    address: str
    """The address is short enough to type. It holds no secret, so it leads to no private table."""
    adapter: str
    code: tuple[str, ...]
    """This is the link as a QR code: a row in each string, with 1 for a dark module."""


class Invitation(NamedTuple):
    """An `Invitation` has every way for phones to come, with warnings and advice for the host."""

    ways: list[PhoneAddress]
    """The likeliest way comes first."""
    warnings: list[Text]
    what_to_try: list[Text]
    """This is empty once a phone has got through."""
    has_moved: bool = False
    """Phones have played here at another address, and need the new one even in mid-match."""
