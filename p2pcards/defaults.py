"""This module holds defaults that several layers share. It imports nothing, for ``--help``."""

DEFAULT_GAME = "durak"
BOT_SECONDS = 0.6
"""A bot waits so long before a move, so that people can follow it."""
