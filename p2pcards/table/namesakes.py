"""This module warns of a known name under another key, and decides which keys are remembered.

A host can write any name beside any key in a charter. So a key is remembered only once it has
signed for that charter, and a namesake only once our user has accepted it as well. A link silences
the warning wherever it is honoured, but its key is never remembered for that alone.
"""

from collections.abc import Callable, Iterable

from p2pcards.errors import BadInput
from p2pcards.store.known_keys import KnownKeys
from p2pcards.table.frames import SeatInfo, TableInfo
from p2pcards.table.outputs import Outputs
from p2pcards.table.play.match import Match
from p2pcards.table.writes import RememberKey


class Namesakes:
    """`Namesakes` checks one table's players against the names and keys that the home knows."""

    def __init__(
        self, known_keys: KnownKeys, vouchers: Callable[[], Iterable[bytes]], out: Outputs
    ) -> None:
        """`vouchers` gives the hosts whose word counts at this table."""
        self._known_keys, self._vouchers, self._out = known_keys, vouchers, out
        self._accepted: set[SeatInfo] = set()
        self._dismissed: set[SeatInfo] = set()
        self._dealt_with: set[bytes] = set()

    def among(self, info: TableInfo | None) -> list[SeatInfo]:
        """Return the players here whom our user should doubt."""
        players = info.players if info else ()
        return [each for each in players if self._is_in_doubt(each) and each not in self._dismissed]

    def accept(self, player: SeatInfo, info: TableInfo | None) -> None:
        self._answer(player, info, self._accepted)

    def dismiss(self, player: SeatInfo, info: TableInfo | None) -> None:
        self._answer(player, info, self._dismissed)

    def remember_signers(self, match: Match) -> None:
        if match.seat is None:
            return
        for seat in match.log.signers:
            player = match.info.players[seat]
            if player.key not in self._dealt_with and self._has_its_name(player):
                # Or the first of two newcomers with one name would put the other in doubt.
                self._accepted.update(filter(self._has_its_name, match.info.players))
                self._dealt_with.add(player.key)
                if self._known_keys.name_of(player.key) != player.name:
                    self._known_keys.remember(player.name, player.key)
                    self._out.write(RememberKey(match.charter.members[seat]))

    def _answer(self, player: SeatInfo, info: TableInfo | None, answered: set[SeatInfo]) -> None:
        if player not in self.among(info):
            raise BadInput("No name at this table is in doubt.")
        answered.add(player)
        self._out.wake_driver()

    def _is_in_doubt(self, player: SeatInfo) -> bool:
        standing = self._known_keys.standing(player.name, player.key, self._vouchers())
        return standing == "namesake" and player not in self._accepted

    def _has_its_name(self, player: SeatInfo) -> bool:
        is_anothers = self._known_keys.is_anothers_name(player.name, player.key)
        return player in self._accepted or not is_anothers
