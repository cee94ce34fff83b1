"""This package holds the games, and all that a game is written with.

See ``docs/writing-a-game.md``.
"""

from p2pcards.cards import SUITS, deck
from p2pcards.games.claims import Lacks, Needs, Totals
from p2pcards.games.contract import Game
from p2pcards.games.extras import Extras
from p2pcards.games.options import Option
from p2pcards.games.requests import Pile
from p2pcards.text import Text

__all__ = ["SUITS", "Extras", "Game", "Lacks", "Needs", "Option", "Pile", "Text", "Totals", "deck"]
