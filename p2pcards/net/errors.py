"""The ways in which a link ends."""


class LinkError(Exception):
    """The link is of no more use. It says nothing about anybody's honesty."""


class Violation(LinkError):
    """The other end broke the protocol or passed a limit."""


class Refused(LinkError):
    """The other end said no. `reason` is its word, and untrusted."""

    def __init__(self, reason: str) -> None:
        super().__init__(ascii(reason))
        self.reason = reason
