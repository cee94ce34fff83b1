"""This module lists a `Table`'s states and transitions. ``__init__.py`` explains them."""

from enum import Enum, auto


class State(Enum):
    """A `State` says how far a `Table` has got with its current match, if it has one."""

    LOBBY = auto()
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
    State.LOBBY: set(),
    State.LOADING: {State.CATCHING_UP, *_IN_A_MATCH},
    State.CATCHING_UP: _IN_A_MATCH,
    State.PLAYING: _IN_A_MATCH,
    State.ABANDONED: {State.CATCHING_UP, *_IN_A_MATCH},
    State.GIVING_UP: set(),
    State.SEALING: {State.GIVING_UP, State.DELIVERING},
    State.DELIVERING: {State.FINISHED},
    State.FINISHED: set(),
}
_FROM_ANY = {State.LOBBY, State.LOADING, State.CLOSED}
"""We may be through with a match in any state, since its last seals may never come."""


def may_follow(earlier: State, later: State) -> bool:
    return earlier is not State.CLOSED and later in _FROM_ANY | _FOLLOWERS[earlier]
