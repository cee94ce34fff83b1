"""What a game is written with. See ``docs/writing-a-game.md``."""

from p2pcards.cards import deck
from p2pcards.games.claims import Lacks, Needs, Totals
from p2pcards.games.contract import Game
from p2pcards.games.extras import Extras
from p2pcards.games.options import Option

__all__ = ["Extras", "Game", "Lacks", "Needs", "Option", "Totals", "deck"]
