"""This module counts the user's record against each other player, from a home's past matches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from p2pcards.audit.history import PastMatch, past_matches
from p2pcards.crypto.signing import fingerprint
from p2pcards.members.trust import Seating, honoured_among
from p2pcards.store.home import Home

Kind = TypeVar("Kind")


@dataclass
class HeadToHead:
    """A `HeadToHead` is the user's record against one person, or else as their partner."""

    name: str
    """This is the latest name under which the key signed, if the home knows it."""
    key: str
    """This is the fingerprint of their latest key."""
    own_bot: bool
    won: int = 0
    lost: int = 0
    drawn: int = 0
    """In so many matches neither of the two lost, or both did."""
    unfinished: int = 0
    as_partner: "HeadToHead | None" = None
    """This is how their team did, in the matches that they played together.

    Those count only here.
    """
    _meetings: list[tuple[PastMatch, int]] = field(default_factory=list, repr=False)
    """This lists each match that is counted, with the seat that this key had in it."""

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn + self.unfinished

    def to_json(self) -> dict[str, Any]:
        who = {"name": self.name, "key": self.key, "own_bot": self.own_bot}
        together = self.as_partner and self.as_partner._counts_as_json()
        return who | self._counts_as_json() | {"as_partner": together}

    def _counts_as_json(self) -> dict[str, Any]:
        return {
            "won": self.won,
            "lost": self.lost,
            "level": self.drawn,
            "unfinished": self.unfinished,
        }

    def split(self, kind_of: Callable[[PastMatch, int], Kind]) -> dict[Kind, "HeadToHead"]:
        """Return a score for each kind of match. `kind_of` is also given this key's seat."""
        parts: dict[Kind, HeadToHead] = {}
        for match, seat in self._meetings:
            empty = HeadToHead(self.name, self.key, self.own_bot)
            parts.setdefault(kind_of(match, seat), empty)._count(match, seat)
        return parts

    def _count(self, match: PastMatch, theirs: int) -> None:
        self._meetings.append((match, theirs))
        losers, ours = match.losers, match.seat
        are_rivals = theirs not in match.partners
        if losers is None:
            self.unfinished += 1
        elif not losers or (are_rivals and (ours in losers) == (theirs in losers)):
            self.drawn += 1
        elif ours in losers:
            self.lost += 1
        else:
            self.won += 1


def head_to_head(home: Home, matches: Iterable[PastMatch] | None = None) -> list[HeadToHead]:
    """Return the score against each person, most played first.

    Call it on the thread that opened `home`.

    Pass `matches` if `past_matches` has been read already.
    """
    played, known = past_matches(home) if matches is None else list(matches), home.known_keys
    finished = (match.charter for match in played if match.losers is not None)
    seatings = (Seating(charter.host_key, charter.keys) for charter in finished)
    members = honoured_among(seatings, known.lasting_links(), home.identity.key).members
    scores: dict[bytes, HeadToHead] = {}
    for match in played:
        for seat, member in enumerate(match.charter.members):
            if match.seat is None or seat == match.seat:
                continue
            key = members.key_of(member.key)
            if key not in scores:
                own_bot = known.standing(member.name, member.key) == "you"
                name = known.name_of(member.key) or member.name
                scores[key] = HeadToHead(name, fingerprint(key), own_bot)
            score = scores[key]
            if seat in match.partners:
                score.as_partner = score.as_partner or HeadToHead(
                    score.name, score.key, score.own_bot
                )
                score = score.as_partner
            score._count(match, seat)
    return sorted(scores.values(), key=lambda score: -score.played)
