"""Errors meant for people: each gives the cause and, where there is one, the next step."""

from p2pcards.text import Text


class P2PCardsError(Exception):
    """Something that the user can put right. ``str(error)`` says what, in one line.

    Advice that suits only one screen goes in ``in_terminal`` or ``in_page``: see `Text`.
    """

    def __init__(self, template: str | Text, /, **values: object) -> None:
        self.text = template if isinstance(template, Text) else Text(template, **values)
        super().__init__(self.text)


class BadInput(P2PCardsError, ValueError):
    """A name, option or value that we can't use."""


class IllegalMove(BadInput):
    """The rules refuse this move. The message says why, in a player's words."""
