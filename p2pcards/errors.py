"""This module defines the errors meant for people. Each gives the cause and any next step."""

from p2pcards.text import Text


class P2PCardsError(Exception):
    """A `P2PCardsError` is something that the user can put right.

    ``str(error)`` says what, in one line.

    Advice that suits only one screen goes in a value like ``in_page``: see `Text`.
    """

    def __init__(self, template: str | Text, /, **values: object) -> None:
        self.text = template if isinstance(template, Text) else Text(template, **values)
        super().__init__(self.text)


class BadInput(P2PCardsError, ValueError):
    """`BadInput` is raised for a name, option or value that we can't use."""


class OtherRules(BadInput):
    """`OtherRules` means that a match was played by rules that are not installed here."""


class BrokenRules(P2PCardsError, ValueError):
    """`BrokenRules` means that a game asked the dealer for what can't be done.

    The class is private, and its `mistake` is for the game's author.
    """

    def __init__(self, game: str, mistake: str) -> None:
        super().__init__(
            "The rules of {game} have a mistake: {cause}. Tell the game's author.",
            game=game,
            cause=mistake,
        )
        self.mistake = mistake
        self.args = game, mistake  # So that it can be pickled.

    def __str__(self) -> str:
        return str(self.text)


class DamagedMatch(P2PCardsError):
    """A `DamagedMatch` tells the user that one match's record can't be read, and was set aside."""

    def __init__(self, match: bytes) -> None:
        super().__init__(
            "The record of match {match} is damaged, so it was set aside. Your other matches are "
            "unharmed, and each of its players has a copy.",
            match=match.hex()[:8],
        )
        self.match = match


class IllegalMove(BadInput):
    """An `IllegalMove` is a move that the rules refuse.

    The message says why, in a player's words.
    """
