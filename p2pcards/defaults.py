"""This module holds the defaults that ``--help`` names, so that it need import no game."""

DEFAULT_GAME = "durak"
