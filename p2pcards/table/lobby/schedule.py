"""This module decides who plays the next match, and when it begins."""

from collections.abc import Sequence
from copy import deepcopy

from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.match.charter import MAX_SEATS
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Lobby
from p2pcards.table.lobby.dealing import Rules
from p2pcards.table.lobby.line_up import LineUp
from p2pcards.table.lobby.roster import Roster
from p2pcards.table.lobby.seating import closed_up

READY_SECONDS = 90.0
"""A person who is ready waits so long for the rest. The match then begins without them."""
LATECOMER_SECONDS = 300.0
"""A latecomer missed the last match, and so was ready before the rest. They wait longer."""


class Schedule:
    """The schedule fits the roster to the chairs, and says when they are ready to play."""

    def __init__(self, lobby: Lobby, roster: Roster, own_key: bytes, start_when_full: bool) -> None:
        self.rules = Rules(lobby.info)
        self.line_up = LineUp(own_key, [None] * lobby.info.seats, lots=lobby.lots)
        self.is_told_to_start = False
        self._roster, self._start_when_full = roster, start_when_full
        self._waiting_for_the_rest = Timer()

    def has_a_free_chair(self, lobby: Lobby) -> bool:
        if lobby.scheduled is None:
            return None in self.line_up.chairs
        taken = len(self.line_up.seated) + len(self.line_up.bench)
        return lobby.info.is_evening and taken < self.rules.chairs_for(
            lobby.most_seats or MAX_SEATS
        )

    def refit(self, lobby: Lobby, present: Sequence[bytes], line_up: LineUp | None = None) -> None:
        """Fit those present to the chairs. A fixed line-up stays as it is once it has played."""
        if lobby.scheduled and not lobby.info.is_evening:
            return
        most = lobby.most_seats or MAX_SEATS
        size = self.rules.chairs_for(min(most, len(present)) if self._is_under_way(lobby) else most)
        bots = {key for key in present if self._roster[key].kind == "bot"}
        has_teams = bool(engine.teams(self.rules.for_seats(size)))
        (line_up or self.line_up).refit(present, bots, size, has_teams)

    def if_told_to_start(self, lobby: Lobby) -> list[bytes]:
        """Return who would play if the host said so now. It raises `BadInput` if they can't."""
        everybody = not lobby.info.is_evening
        willing = (a for a in self._roster.players if a.is_ready or a.is_ours or everybody)
        return self._seat(lobby, [attendee.key for attendee in willing])

    def due(self, lobby: Lobby, clock: Clock) -> list[bytes] | None:
        """Return the next match's seats, if it is time to begin it."""
        chairs, players = self.line_up.chairs, self._roster.players
        if not (lobby.info.is_evening or all(each.is_ready for each in players)):
            return None
        is_told, self.is_told_to_start = self.is_told_to_start, False
        try:
            keys = self._seat(lobby, [each.key for each in players if each.is_ready])
        except BadInput:
            self._waiting_for_the_rest.reset()
            return None
        if is_told:
            return keys
        if not self._is_under_way(lobby) and (None in chairs or not self._start_when_full):
            return None
        all_are_ready = all(key and self._roster[key].is_ready for key in chairs)
        return keys if all_are_ready or self._has_waited_enough(lobby, clock) else None

    def note_dealt(self, keys: Sequence[bytes]) -> None:
        line_up = self.line_up
        left_out = [key for key in (*line_up.bench, *line_up.seated) if key not in keys]
        line_up.chairs, line_up.bench, line_up.giving_way = [*keys], left_out, ()
        self._waiting_for_the_rest.reset()

    @property
    def _has_a_person(self) -> bool:
        return any(each.is_ours and each.kind == "person" for each in self._roster)

    def _is_under_way(self, lobby: Lobby) -> bool:
        """Say whether the table no longer waits to fill.

        It doesn't wait under a headless successor, where nobody could say to start.
        """
        has_a_successor = lobby.info.host.key != lobby.founder
        return lobby.info.matches > 0 or (has_a_successor and not self._has_a_person)

    def _has_waited_enough(self, lobby: Lobby, clock: Clock) -> bool:
        # Bots must not start without a person who hosts the table and is only taking a break.
        kinds = ("person", "lent") if self._has_a_person else ("person", "lent", "headless")
        waiting = {each.key for each in self._roster if each.is_ready and each.kind in kinds}
        if not waiting:
            self._waiting_for_the_rest.reset()
            return False
        are_latecomers = lobby.scheduled and waiting.isdisjoint(lobby.scheduled.charter.keys)
        seconds = LATECOMER_SECONDS if are_latecomers else READY_SECONDS
        self._waiting_for_the_rest.follow(seconds)
        return self._waiting_for_the_rest.has_run(seconds, clock)

    def _seat(self, lobby: Lobby, willing: list[bytes]) -> list[bytes]:
        line_up, rules = deepcopy(self.line_up), self.rules
        self.refit(lobby, willing, line_up)
        seated = line_up.seated
        if not rules.allows(len(seated)) or all(self._roster[key].kind == "bot" for key in seated):
            raise BadInput("Too few are ready for these rules.")
        if teams := engine.teams(rules.for_seats(len(line_up.chairs))):
            return closed_up(line_up.chairs, teams, engine.teams(rules.for_seats(len(seated))))
        return seated
