"""This private package drives ``p2pcards.table`` with trio, TLS and SQLite, and finds tables.

Screens, the node and the API import the names below, and no module of this package. With a
`Peer` they sit down at a table, and get its `TableDriver`, whose `table` they read and give
commands to.
"""

from p2pcards.peer.bots import Player, check_bot
from p2pcards.peer.doctor import Finding, diagnose, examine
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.finder import Finder, locate
from p2pcards.peer.opener import (
    TableOpener,
    abandon,
    hosting,
    joining,
    resuming,
    sit_down,
    watching,
)
from p2pcards.peer.peer import Peer
from p2pcards.peer.starting import PeerOptions, offline_peer, open_peer
from p2pcards.persistence.unfinished import give_up, interrupted, list_unfinished

__all__ = [
    "Finder",
    "Finding",
    "Peer",
    "PeerOptions",
    "Player",
    "TableDriver",
    "TableOpener",
    "abandon",
    "check_bot",
    "diagnose",
    "examine",
    "give_up",
    "hosting",
    "interrupted",
    "joining",
    "list_unfinished",
    "locate",
    "offline_peer",
    "open_peer",
    "resuming",
    "sit_down",
    "watching",
]
