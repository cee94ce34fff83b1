"""This module tells every screen what a match waits for, and what leaving it would mean."""

from typing import Literal, NamedTuple

from p2pcards.table.play.match import Match

Reason = Literal[
    "thinking", "disconnected", "left", "gave up", "rumour", "cut off", "sealed", "other rules"
]
Presence = Literal["here", "disconnected", "left", "gave up"]
LeftBehind = Literal["nothing", "a seat that is out", "seals", "bots", "phones", "a hand"]
"""This says what of ours stays at the table when we go. Only a hand needs its player back."""


class WaitReason(NamedTuple):
    """A `WaitReason` says which other seats keep a match waiting, and why."""

    reason: Reason
    """With "gave up" the wait is hopeless. "rumour" is the same, but by hearsay."""
    seats: list[int]


def presence(match: Match, seat: int) -> Presence:
    if seat in match.mesh.reachable:
        return "here"
    if seat in match.given_up_by and match.is_surely_abandoned:
        return "gave up"
    if seat in match.mesh.departed | match.mesh.done_by_own_word | match.left_early:
        return "left"
    return "disconnected"


def wait_reason(match: Match) -> WaitReason | None:
    """Return the gravest reason for which other peers keep this one waiting, if they do."""
    if match.given_up_by:
        return WaitReason("gave up" if match.is_surely_abandoned else "rumour", match.given_up_by)
    if match.seat is None and match.awaited and not match.mesh.reachable:
        return WaitReason("cut off", match.awaited)  # A spectator can't even tell if it is over.
    stopped = match.remote & match.referee.early_seals.keys() - match.referee.game.out
    if stopped and match.may_end_early:
        return WaitReason("sealed", sorted(stopped))
    awaited = [seat for seat in match.awaited if seat in match.remote]
    if doubted := [seat for seat in awaited if seat in match.referee.doubts]:
        return WaitReason("other rules", doubted)
    absences: tuple[Reason, ...] = ("left", "disconnected")
    for reason in absences:
        if seats := [seat for seat in awaited if presence(match, seat) == reason]:
            return WaitReason(reason, seats)
    if awaited:
        return WaitReason("thinking", awaited)
    return None


def left_behind(match: Match) -> LeftBehind:
    game = match.referee.game
    if match.seat is None or match.is_over or match.is_surely_abandoned or match.is_given_up:
        return "nothing"
    if match.is_sealing:
        return "seals"
    if match.seat in game.out and (match.seat in match.left_early or not match.is_catching_up):
        if match.relays_for_phones:
            return "phones"
        bots_are_in = any(own.seat not in game.out for own in match.setup.own_seats)
        return "bots" if bots_are_in and match.remote else "a seat that is out"
    return "a hand"
