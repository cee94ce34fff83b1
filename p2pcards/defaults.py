"""Defaults that ``--help`` names, and so must be known without importing any game."""

DEFAULT_GAME = "durak"
