"""This package holds all that is Daupun's own.

The rest of the program finds it through the entry point.
"""

from p2pcards.games.daupun.rules import Daupun

__all__ = ["Daupun"]
