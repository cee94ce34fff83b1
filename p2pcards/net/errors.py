"""This module defines the errors with which a link ends."""


class LinkError(Exception):
    """A `LinkError` means that a link is of no more use. It says nothing of anybody's honesty."""


class Violation(LinkError):
    """A `Violation` means that the other end broke the protocol or passed a limit."""


class Refused(LinkError):
    """`Refused` means that the other end said no. `reason` is its word, and untrusted."""

    def __init__(self, reason: str) -> None:
        super().__init__(ascii(reason))
        self.reason = reason
