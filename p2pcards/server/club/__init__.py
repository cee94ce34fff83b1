"""This package serves a club night's two screens: the room's, and the organiser's.

running.py     starts a club with its servers, for the command and for the lobby
venue.py       what its screens share: their links, and the export
screens.py     one open screen, whether on this machine or over the phone server
shapes.py      the view models, which models.py builds
commands.py    what the organiser can do
from_lobby.py  a club beside a player's own page
"""
