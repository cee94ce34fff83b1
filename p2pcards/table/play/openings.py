"""This module decides which deck keys are opened after a match, and which are worth waiting for.

In a game of bluffs, the hands that somebody folded tell how they play. So there a person's key is
opened only at their word, which may come at any time or never.
"""

from p2pcards.errors import IllegalMove
from p2pcards.games.contract import has_bluffs
from p2pcards.match.outcome import left_early
from p2pcards.match.referee import Referee
from p2pcards.match.standing import standing_of
from p2pcards.store.transcript import Transcript
from p2pcards.table.outputs import Fetched, Outputs
from p2pcards.table.play.mesh import Mesh
from p2pcards.table.play.own_seats import OwnSeats


class Openings:
    """`Openings` follows one match's deck keys: our user's choice, and those still to come."""

    def __init__(self, referee: Referee, own: OwnSeats, mesh: Mesh, out: Outputs) -> None:
        self.are_by_choice = has_bluffs(referee.game)
        self._referee, self._own, self._mesh, self._out = referee, own, mesh, out
        self._is_waiting = referee.game.options["reveal"] == "after"
        self._reported: int | None = None
        """The match's last report had so many openings."""

    @property
    def opened(self) -> list[int]:
        return sorted(self._referee.openings)

    @property
    def awaited(self) -> set[int]:
        """The ending waits for these seats' keys."""
        referee, own = self._referee, self._own
        if not (self._is_waiting and referee.dealer.keys):
            return set()
        missing = referee.seals.keys() - left_early(referee.seals.values()) - set(self.opened)
        if own.choosing_seat is not None:
            # Two people would wait for each other. A bot's key comes before it says that it's done.
            return missing.intersection(own.seats) - {own.choosing_seat}
        # Whoever is done has sent all that they will send unasked.
        return missing - self._mesh.done if self.are_by_choice else missing

    @property
    def undecided(self) -> set[int]:
        """These other seats may yet choose to open their keys."""
        referee = self._referee
        if not (
            self.are_by_choice and referee.sealed and referee.game.options["reveal"] == "after"
        ):
            return set()
        return referee.seals.keys() - self._own.seats.keys() - set(self.opened)

    @property
    def may_show(self) -> bool:
        """Our user's key stays closed unless they `show` their hands, as they now can."""
        seat = self._own.choosing_seat
        return seat is not None and self._own.seats[seat].may_open

    def show(self) -> None:
        seat = self._own.choosing_seat
        if seat is None or not self.may_show:
            raise IllegalMove("You have no hidden hands to show now.")
        self._own.issue(self._own.seats[seat].open_key())

    def stop_waiting(self) -> None:
        self._is_waiting = False

    def note_reported(self) -> None:
        self._reported = len(self.opened)

    def report_late_ones(self) -> None:
        """Have a transcript's file written again, if it lacks a key. The log must be committed."""
        referee = self._referee
        if self._reported not in (None, len(self.opened)):
            self.note_reported()
            transcript = Transcript.of(referee.charter, [each.signed for each in referee.record])
            self._out.add(Fetched(transcript, standing_of(referee)))
