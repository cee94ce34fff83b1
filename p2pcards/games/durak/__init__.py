"""This package holds all that is Durak's own.

The rest of the program finds it through the entry point.
"""

from p2pcards.games.durak.rules import Durak

__all__ = ["Durak"]
