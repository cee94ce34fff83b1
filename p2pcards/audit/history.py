"""This module reads past matches from a home's stored results.

A `Home` works only on the thread that opened it. On a worker thread, use `Home.peek(folder)`.
"""

from typing import Any, Literal

import msgspec

from p2pcards.audit.verdict import forfeit_as_json, iso_date, judge
from p2pcards.crypto.signing import fingerprint
from p2pcards.games.contract import Teams
from p2pcards.match.charter import Charter
from p2pcards.match.messages import Seal
from p2pcards.match.outcome import Forfeit
from p2pcards.store.home import Home, StoredMatch

OwnOutcome = Literal["won", "lost", "drawn"]


class PastMatch(msgspec.Struct, frozen=True):
    """A `PastMatch` is one stored match and its result, from the user's side."""

    charter: Charter
    started: float
    verdict: str
    losers: list[int] | None
    seat: int | None
    """This is the user's own seat, perhaps under an earlier key. It is None if they had none."""
    open: bool
    """An open match may be resumed."""
    got_out: bool = False
    """The user was out and left before the end. Only with their team could they still lose."""
    setup: bytes = b""
    """This says how the peer ran the match, and is opaque here."""
    forfeit: Forfeit | None = None
    teams: Teams = ()

    @property
    def outcome(self) -> OwnOutcome | None:
        """Return the outcome for the user. In a game with one loser, all the others have won."""
        if self.losers is None or self.seat is None:
            return None
        return "lost" if self.seat in self.losers else "won" if self.losers else "drawn"

    @property
    def has_ended(self) -> bool:
        """The match has a result, a forfeit or a cheat, or else the user's part in it is over."""
        return bool(
            self.losers is not None or self.forfeit or self.verdict == "cheated" or self.got_out
        )

    @property
    def partners(self) -> list[int]:
        """Return the other seats of the user's team."""
        for team in self.teams:
            if self.seat in team:
                return [seat for seat in team if seat != self.seat]
        return []

    def to_json(self) -> dict[str, Any]:
        charter = self.charter
        return {
            "match": charter.id.hex(),
            "started": iso_date(self.started),
            "game": charter.game,
            "options": dict(charter.options),
            "seats": charter.names,
            "teams": [list(team) for team in self.teams],
            "keys": list(map(fingerprint, charter.keys)),
            "seat": self.seat,
            "verdict": self.verdict,
            "losers": self.losers,
            **forfeit_as_json(self.forfeit),
            "outcome": self.outcome,
            "open": self.open,
            "got_out": self.got_out,
        }


def past_matches(home: Home) -> list[PastMatch]:
    """List the home's matches, newest first. Call it on the thread that opened `home`."""
    matches = []
    # Finding the teams takes a new game, and most matches are played on the same few terms.
    teams: dict[object, Teams] = {}
    known = home.known_keys
    had_other_keys = known.earlier_keys(with_undone=True)
    for stored in home.matches():
        charter = stored.charter
        if had_other_keys and known.is_disowned([*charter.keys, *charter.relay_keys]):
            continue
        seats, options = len(charter.members), charter.options.items()
        terms = charter.protocol, charter.game, charter.rules, seats, *options
        if (found := teams.get(terms)) is None:
            found = teams[terms] = charter.teams
        matches.append(_past_match(stored, home, found))
    return matches


def own_seat(home: Home, charter: Charter) -> int | None:
    return home.known_keys.own_seat(charter.keys)


def _past_match(stored: StoredMatch, home: Home, teams: Teams) -> PastMatch:
    charter, seat = stored.charter, own_seat(home, stored.charter)
    got_out = False
    if seat is not None and stored.losers is None:
        seal = home.own_seal(charter.id, seat)
        got_out = isinstance(seal, Seal) and seal.losers is None
    verdict, losers, forfeit = _result(stored, home)
    return PastMatch(
        charter,
        stored.started,
        verdict,
        losers,
        seat,
        stored.open,
        got_out,
        stored.setup,
        forfeit,
        teams,
    )


def _result(stored: StoredMatch, home: Home) -> tuple[str, list[int] | None, Forfeit | None]:
    """A result that is damaged, or that stands beside a cheat, is judged afresh.

    The peer followed whichever branch of a fork reached it first, and an audit may follow
    another. Release 1.0 also stored results that the cheat could have swapped.
    """
    beside_a_cheat = stored.verdict == "cheated" and stored.losers is not None
    if beside_a_cheat or stored.verdict == "damaged":
        findings = judge(home.transcript(stored.charter))
        if findings.verdict != "damaged":
            losers = None if findings.losers is None else list(findings.losers)
            return findings.verdict, losers, findings.forfeit
    return stored.verdict, stored.losers, stored.forfeit
