"""This module prints sentences, with cards in colour. Nothing printed is ever read as markup."""

import re
import sys
from dataclasses import replace

from rich.console import Console
from rich.text import Text as Styled

from p2pcards.cli.language import language
from p2pcards.text import Text
from p2pcards.translator import Translator

_CARD = re.compile(r"(?<!\w)(?:10|[1-9JQKAВДКТ])([♠♥♦♣])")
_SUIT_STYLES = {"♠": "bold", "♥": "bold red", "♦": "bold dark_orange", "♣": "bold green"}


class Screen:
    """A `Screen` translates and prints lines, and keeps the input prompt out of their way."""

    def __init__(self, tr: Translator | None = None, errors: bool = False) -> None:
        self.tr = tr or Translator(language())
        self.console = Console(markup=False, emoji=False, highlight=False, stderr=errors)
        self._prompting = False

    def say(self, text: Text | str, /, style: str = "", **values: object) -> None:
        self.write(self.tr(text, **values), style)

    def write(self, line: str = "", style: str = "") -> None:
        """Print words that are already in the reader's language."""
        self.clear_prompt()
        styled = Styled(line, style)
        for card in _CARD.finditer(line):
            styled.stylize(f"not dim {_SUIT_STYLES[card[1]]}", *card.span())
        # Left to the terminal to wrap, so that an invite or a path is copied in one piece.
        self.console.print(styled, soft_wrap=True)

    def prompt(self) -> None:
        if not self._prompting and self.console.is_terminal:
            self.console.print(Styled("> ", "bold cyan"), end="")
            self._prompting = True

    def line_was_entered(self) -> None:
        self._prompting = False

    def restyle(self, **changes: object) -> None:
        self.tr = replace(self.tr, **changes)  # type: ignore[arg-type]

    def clear_prompt(self) -> None:
        if self._prompting:
            sys.stdout.write("\r  \r" if self.console.legacy_windows else "\r\x1b[K")
            self._prompting = False
