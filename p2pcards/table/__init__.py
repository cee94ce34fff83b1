"""This private package is one peer's part at a table, from lobby to last match, with no I/O.

A laptop runs on trio, TLS and SQLite, and a browser has none of them. So all that makes a peer
is in one state machine, `Table`, and a *driver* does only what the machine asks for:

    frames from links ---+                       +--> Store      write this, all or nothing
    links made or lost --+                       +--> Load       read a match back
    the user's commands -+--> Table.advance(now) +--> Dial, Send, HangUp
    "stored", "loaded" --+                       +--> Report     a match has ended
    the time ------------+                       +--> wake_at    call again by then

An input is only noted. Whatever follows from it comes out of the next `advance`, which does one
bounded piece of work, so that a driver with many tables can take turns between them.

**Nothing is sent before it is stored.** Proofs are randomised, so a seat that sent an entry and
then forgot it in a crash would make another, and have signed twice. After a `Store`, `advance`
gives out nothing until the driver calls `stored`. The gate is `Outputs`, and there is no way
round it.

The states, whose transitions are the table in ``states.py``:

    LOBBY -> LOADING -> CATCHING_UP -> PLAYING -> SEALING -> DELIVERING -> FINISHED
      ^         ^                                                              |
      +---------+------------------------ the next match ----------------------+

    A match that will never end is ABANDONED if another seat says so, and GIVING_UP if we do.

    LOBBY         We host the table or are its guest, and have no match on the screen.
    LOADING       The match is stored. We read it back, and check every message again.
    CATCHING_UP   Back from a crash, we sign nothing until some seat has sent us what it has.
    PLAYING       Entries are due.
    ABANDONED     Another seat has given the match up. Only its return could revive it.
    GIVING_UP     We have. We stay for a moment, to tell the others.
    SEALING       The game is over or cut short, and seals are due.
    DELIVERING    The match has a verdict. We stay until the others have all of it too.
    FINISHED      It is reported. A rematch may be planned, or asked for.
    CLOSED        From any state: we left, gave up waiting, or have nothing more to do here.

The lobby goes on in every state, and changes none of them until we are through with our match.

An *evening* is a table with an open line-up, where people come and go between matches. A *home* is
where a peer stores its key and its matches.

    lobby/                          hosting, being a guest, dealing, and the table's results
    play/                           one match
    machine.py, admission.py        joining the two, and giving each incoming link to one of them
    frames.py, invite.py            what is sent, with club_notice.py at a club night
    outputs.py, writes.py           what the driver is asked to do
    saved_seat.py, match_setup.py   what is stored in order to come back, and saved.py for good
    namesakes.py                    which keys the home remembers
    options.py, clock.py            what a table is given at the start, and its timers
    unfinished.py                   a stored place at which we are not sitting
    background.py                   which stored matches are finished out of sight

Screens import the names below, and no module of this package.
"""

from p2pcards.table.background import Attempt, BackgroundPolicy
from p2pcards.table.club_notice import ClubNotice, RankedName
from p2pcards.table.frames import (
    SHARED_KEY,
    Browse,
    HostUnreachable,
    Lobby,
    Person,
    PersonStatus,
    SeatInfo,
    TableInfo,
    TableRefused,
    Tables,
)
from p2pcards.table.invite import Found, Invite
from p2pcards.table.lobby.hall import Hall
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.members import Returning, TableMembers
from p2pcards.table.lobby.reactions import ReactionKind
from p2pcards.table.lobby.seating import SeatingPlan
from p2pcards.table.lobby.session import Session
from p2pcards.table.machine import Table
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer, Role, SeatOptions, Terms
from p2pcards.table.play.ending import OutOfPatience
from p2pcards.table.play.match import Match
from p2pcards.table.play.wait_reasons import (
    LeftBehind,
    Presence,
    Reason,
    WaitReason,
    left_behind,
    presence,
    wait_reason,
)
from p2pcards.table.saved import SavedEvening
from p2pcards.table.saved_seat import SavedSeat
from p2pcards.table.states import State
from p2pcards.table.unfinished import Unfinished

__all__ = [
    "SHARED_KEY",
    "Attempt",
    "BackgroundPolicy",
    "Browse",
    "ClubNotice",
    "Found",
    "Hall",
    "Host",
    "HostUnreachable",
    "Invite",
    "LeftBehind",
    "Lobby",
    "LocalPeer",
    "Match",
    "MatchSetup",
    "OutOfPatience",
    "Person",
    "PersonStatus",
    "Presence",
    "RankedName",
    "ReactionKind",
    "Reason",
    "Returning",
    "Role",
    "SavedEvening",
    "SavedSeat",
    "SeatInfo",
    "SeatOptions",
    "SeatingPlan",
    "Session",
    "State",
    "Table",
    "TableInfo",
    "TableMembers",
    "TableRefused",
    "Tables",
    "Terms",
    "Unfinished",
    "WaitReason",
    "left_behind",
    "presence",
    "wait_reason",
]
