"""One peer's part at a table, from the waiting room to the last deal, with no I/O. Private.

A laptop runs on trio, TLS and SQLite, and a browser has none of them. So all that makes a peer
is in one state machine, `Table`, and a *driver* does only what the machine asks for:

    frames from links ---+                       +--> Store      write this, all or nothing
    links made or lost --+                       +--> Load       read a match back
    the user's orders ---+--> Table.advance(now) +--> Dial, Send, HangUp
    "stored", "loaded" --+                       +--> Report     a match has ended
    the time ------------+                       +--> wake_at    call again by then

An input is only noted. Whatever follows from it comes out of the next `advance`, which does one
bounded piece of work, so that a driver with many tables can take turns between them.

**Nothing is sent before it is stored.** Proofs are randomised, so a seat that sent an entry and
then forgot it in a crash would make another, and have signed twice. After a `Store`, `advance`
gives out nothing until the driver calls `stored`. The gate is `Outputs`, and there is no way
round it.

The states, whose transitions are the table in ``states.py``:

    HOSTING ----------------+
                            v
    DIALLING <-> WAITING -> LOADING -> CATCHING_UP -> PLAYING -> SEALING -> DELIVERING -> FINISHED
                            ^                                                              |
                            +------------------------- a rematch --------------------------+

    At a table for the evening, GATHERING takes the place of the first three. It, or LOADING,
    may follow any state, since the table goes on however our match stands.

    A match that will never end is ABANDONED if another seat says so, and GIVING_UP if we do.

    HOSTING       We keep the waiting room. It ends when the table fills, or our user starts.
    DIALLING      We are a guest or a spectator, with no word from the host yet, or none now.
    WAITING       We are in the host's waiting room, until it sends the charter.
    GATHERING     We are at an evening's table, with no deal of ours on the screen.
    LOADING       The match is stored. We read it back, and check every message again.
    CATCHING_UP   Back from a crash, we sign nothing until some seat has sent us what it has.
    PLAYING       Entries are due.
    ABANDONED     Another seat has given the match up. Only its return could revive it.
    GIVING_UP     We have. We stay for a moment, to tell the others.
    SEALING       The game is over or cut short, and seals are due.
    DELIVERING    The match has a verdict. We stay until the others have all of it too.
    FINISHED      It is reported. A rematch may be planned, or asked for.
    CLOSED        From any state: we left, gave up waiting, or have nothing more to do here.

Where each job is done:

    waiting_room.py, guest.py, ticket.py    before the match, as its host and as a guest
    evening/                                a table that outlives its matches
    seating.py                              who sits where, in a game with teams
    alike.py, calls.py                      when a table has filled, or has begun without us
    loading.py, match.py                    one match: our seats, and what screens read
    choices.py                              what the user has chosen ahead, and passing by itself
    absences.py, turn_clock.py              going on without a seat, and the time for a move
    log.py, chat.py, outbox.py              what is stored, what is only said, what may be sent
    mesh.py, redial.py, admission.py        relaying between seats, and keeping the links up
    ending.py                               how long to wait, and whether to play again
    holdups.py, namesakes.py                what every screen must tell its user

Screens import the names below, and no module of this package.
"""

from p2pcards.table.ending import OutOfPatience
from p2pcards.table.evening.frames import Evening, Person, Tally
from p2pcards.table.evening.keeper import Keeper
from p2pcards.table.evening.score import PastEvening, best_first
from p2pcards.table.evening.stay import Stay
from p2pcards.table.frames import SHARED_KEY, EveningInfo, SeatInfo, TableInfo, TableRefused, Tables
from p2pcards.table.guest import Guest, HostUnreachable
from p2pcards.table.holdups import Holdup, holdup, left_behind, presence
from p2pcards.table.invite import Found, Invite
from p2pcards.table.machine import Table
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer, SeatOptions, Terms
from p2pcards.table.seating import SeatingPlan
from p2pcards.table.states import State
from p2pcards.table.ticket import Ticket
from p2pcards.table.unfinished import Unfinished
from p2pcards.table.waiting_room import WaitingRoom

__all__ = [
    "SHARED_KEY",
    "Evening",
    "EveningInfo",
    "Found",
    "Guest",
    "Holdup",
    "HostUnreachable",
    "Invite",
    "Keeper",
    "LocalPeer",
    "Match",
    "MatchSetup",
    "OutOfPatience",
    "PastEvening",
    "Person",
    "SeatInfo",
    "SeatOptions",
    "SeatingPlan",
    "State",
    "Stay",
    "Table",
    "TableInfo",
    "TableRefused",
    "Tables",
    "Tally",
    "Terms",
    "Ticket",
    "Unfinished",
    "WaitingRoom",
    "best_first",
    "holdup",
    "left_behind",
    "presence",
]
