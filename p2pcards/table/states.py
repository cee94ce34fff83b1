"""The states of a `Table`, and which may follow which. The package's first page explains them."""

from enum import Enum, auto


class State(Enum):
    HOSTING = auto()
    DIALLING = auto()
    WAITING = auto()
    GATHERING = auto()
    LOADING = auto()
    CATCHING_UP = auto()
    PLAYING = auto()
    ABANDONED = auto()
    GIVING_UP = auto()
    SEALING = auto()
    DELIVERING = auto()
    FINISHED = auto()
    CLOSED = auto()


_IN_A_MATCH = {State.PLAYING, State.ABANDONED, State.GIVING_UP, State.SEALING, State.DELIVERING}
"""A stored match may be taken up at any point, and a cheat gives it a verdict at any point."""

_FOLLOWERS = {
    State.HOSTING: {State.LOADING},
    State.DIALLING: {State.WAITING, State.LOADING},
    State.WAITING: {State.DIALLING, State.LOADING},
    State.GATHERING: {State.LOADING},
    State.LOADING: {State.CATCHING_UP, *_IN_A_MATCH},
    State.CATCHING_UP: _IN_A_MATCH,
    State.PLAYING: _IN_A_MATCH,
    State.ABANDONED: {State.CATCHING_UP, *_IN_A_MATCH},
    State.GIVING_UP: set(),
    State.SEALING: {State.GIVING_UP, State.DELIVERING},
    State.DELIVERING: {State.FINISHED},
    State.FINISHED: {State.LOADING},
}


def may_follow(earlier: State, later: State, is_evening: bool = False) -> bool:
    if earlier is State.CLOSED:
        return False
    if is_evening and later in (State.GATHERING, State.LOADING):
        return True  # The table goes on, however our match stands.
    return later is State.CLOSED or later in _FOLLOWERS[earlier]
