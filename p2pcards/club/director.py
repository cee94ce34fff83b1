"""This module directs a night: it pairs rounds, deals tables, and obeys the organiser.

It does no I/O. Each decision is an entry of the night's record, and ``service.py`` stores those
before anybody is told of them. A command names the round that its sender saw, and one that is out
of date, as the second of two taps is, does nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from random import Random
from typing import Literal

from p2pcards.audit.score import Played
from p2pcards.club import record
from p2pcards.club.door import Door
from p2pcards.club.night import Entrant, Night, Round, RoundTable, Side
from p2pcards.club.ranking import Ranking, rank
from p2pcards.club.record import BYE
from p2pcards.club.tables import TableShapes
from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput
from p2pcards.table import Hall, MatchSetup, SeatInfo
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.club_notice import MOST_DEALS, match_number
from p2pcards.table.lobby.guest import CLUB_HOPELESS_SECONDS
from p2pcards.table.options import name_of_bot
from p2pcards.table.saved_seat import OwnBot

NO_SHOW_SECONDS = 120.0
REPLAY_SECONDS = 5.0
"""A replay waits so long, in case a player who has just come back brings a result after all."""
BREAK_SECONDS = 20.0
"""A night that runs by itself gives people so long to look at a result."""
SEATING_SECONDS = 10.0
"""It then gives them so long to find their tables."""
AUTOMATIC_DEALS = 3
"""A night that runs by itself deals a table so often, at most, to get a result."""

TableState = Literal["seated", "playing", "played", "void"]


class Director:
    """A `Director` makes every decision of a night."""

    def __init__(
        self,
        night: Night,
        hall: Hall,
        club: Identity,
        rng: Random,
        starts_at: int | None,
        patience: float = NO_SHOW_SECONDS,
    ) -> None:
        """With `starts_at`, the night runs by itself once so many have checked in."""
        self.night, self.hall, self.starts_at = night, hall, starts_at
        self.shapes = TableShapes(hall.rules, night.opened.seats)
        self.door = Door(night, hall, self._add)
        self.door.is_open = starts_at is not None or not night.rounds
        self.new_matches: list[MatchSetup] = []
        """These are dealt, and must be stored with their entries. The service empties this."""
        self.in_play: Collection[bytes] = ()
        """The service is still following these matches."""
        self.held: set[int] = set()
        """The organiser is changing these tables, so they are not dealt until told."""
        self._club, self._rng, self._patience = club, rng, patience
        self._played: list[Played] = []
        self._ranking: tuple[int, Ranking] | None = None
        self._decided: set[tuple[int, int]] = set()
        self._waits = defaultdict[int, Timer](Timer)
        self._break, self._alone = Timer(), Timer()

    # What screens read.

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None or self._ranking[0] != len(self.night.entries):
            self._ranking = len(self.night.entries), rank(self.night, self._played)
        return self._ranking[1]

    @property
    def tables(self) -> list[RoundTable]:
        """These are the latest round's, but for any that have been emptied."""
        tables = self.night.round.tables if self.night.round else {}
        return [tables[number] for number in sorted(tables) if tables[number].keys]

    def state_of(self, table: RoundTable) -> TableState:
        if (len(self.night.rounds), table.number) in self._decided:
            return "played"
        if not (table.is_dealt or self._holds_a_result(table)):
            return "seated"
        return "playing" if table.deals[-1].match in self.in_play else "void"

    def may_replay(self, table: RoundTable) -> bool:
        is_void = self.state_of(table) == "void" and not self._holds_a_result(table)
        return is_void and len(table.deals) < MOST_DEALS

    def can_be_dealt(self, table: RoundTable) -> bool:
        return len(table.keys) in self.shapes.sizes and bool(self._people_at(table))

    def is_ready(self, key: bytes) -> bool:
        guest = self.hall.roster.get(key)
        return bool(self.night.entrants[key].bot or (guest and guest.is_ready))

    def seat_info(self, key: bytes) -> SeatInfo:
        entrant = self.night.entrants[key]
        return SeatInfo(entrant.name, key, entrant.bot is not None, entrant.bot)

    # The organiser's commands. Each has the number of rounds that the organiser saw.

    def pair(self, seen: int) -> None:
        night = self.night
        if seen != len(night.rounds) or not night.has_another_round:
            return
        if len(night.players) >= self.shapes.fewest_players:
            for team in self.shapes.new_teams(night):
                self._add(record.Teamed(team))
        tables = self.shapes.pairing(night, self.ranking, self._rng)
        if not tables:
            raise BadInput(
                "Too few have checked in: a table takes {n}.", n=self.shapes.fewest_players
            )
        seated, is_final = {key for table in tables for key in table}, night.next_round_is_final
        self._add(record.Paired(is_final))
        for number, keys in enumerate(tables, start=1):
            self._add(record.Seated(number, keys))
        for each in () if is_final else night.players:
            if each.key not in seated:
                self._add(record.Seated(BYE, (each.key,)))
        self.held.clear()
        self._waits.clear()
        self.door.is_open &= seen > 0 or self.starts_at is not None

    def start(self, seen: int) -> None:
        if (latest := self._round(seen)) and not latest.is_started:
            for table in self.tables:
                self._require_dealable(table)
            self._add(record.Started())

    def deal(self, seen: int, number: int) -> None:
        """Let a table be dealt that the organiser has changed."""
        if table := self._table(seen, number):
            self._require_dealable(table)
            self.held.discard(number)

    def move(self, seen: int, key: bytes, number: int) -> None:
        """Move a player, with any partners, to a table or a bye. A new number opens a table."""
        night, latest = self.night, self._round(seen)
        if latest is None or not night.is_in(key):
            return
        keys = [each for each in night.teams.get(key, (key,)) if night.is_in(each)]
        movers = [each for each in keys if each not in latest.keys_at(number)]
        if latest.is_final and number != 1:
            raise BadInput("A final has one table. To take somebody out of it, drop them.")
        if movers:
            self._open_for_changes(latest, number, movers)
        for each in movers:
            self._add(record.Moved(each, number, by_hand=True))

    def add_bot(self, seen: int, number: int, players_seen: int, level: str) -> None:
        night, latest = self.night, self._round(seen)
        if not (latest and number != BYE and 0 < len(latest.keys_at(number)) == players_seen):
            return
        idle = (e for e in self._bots if e.bot == level and not latest.has_placed(e.key))
        sibling = len(self._bots) + 1
        name = name_of_bot(night.opened.name, sibling)
        bot = next(idle, None) or Entrant(self._club.derive(sibling).key, name, level)
        self._open_for_changes(latest, number, [bot.key])
        if not night.is_in(bot.key):
            self._add(record.CheckedIn(bot.key, bot.name, level))
        self._add(record.Moved(bot.key, number, by_hand=True))

    def drop(self, key: bytes) -> None:
        """Take a player out of the night. A match that they are playing goes on."""
        night = self.night
        if night.is_over:
            return
        if any(each.key == key for each in self.door.waiting):
            self.door.check_in(key)
        if key in night.entrants and night.entrants[key].out != "dropped":
            self._add(record.CheckedOut(key, "dropped"))

    def team_up(self, keys: Side) -> None:
        """Make partners of players who have not yet played in a team."""
        night = self.night
        if not all(map(night.is_in, keys)) or {*night.teams.get(keys[0], ())} == {*keys}:
            return
        if len({*keys}) != len(keys) or len(keys) != self.shapes.team_size:
            raise BadInput("A team here has {n} players.", n=self.shapes.team_size)
        if night.rounds and any(key in night.teams for key in keys):
            raise BadInput("Teams stay together all night, unless one of a team is dropped.")
        self._add(record.Teamed(keys))

    def replay(self, seen: int, number: int, deals_seen: int) -> None:
        table = self._table(seen, number)
        if table and table.is_dealt and len(table.deals) == deals_seen:
            self._require_no_result(table)
            self._add(record.Replayed(number, by_hand=True))

    def end(self, seen: int) -> None:
        if seen == len(self.night.rounds) and not self.night.is_over:
            self._add(record.Ended())

    # The service's side.

    def note_audits(self, played: Iterable[Played]) -> None:
        self._played, self._ranking = list(played), None
        self._decided = {(deal.round, deal.table) for deal in self.ranking.results}

    def advance(self, clock: Clock) -> None:
        night, latest = self.night, self.night.round
        if latest is None:
            here = [each for each in night.players if self.is_ready(each.key)]
            if self.starts_at is not None and len(here) >= self.starts_at:
                self._pair_by_itself(clock)
            return
        if not latest.is_started and self.starts_at is not None:
            self._break.follow(latest.number)
            if self._has_paused(SEATING_SECONDS, clock):
                self._add(record.Started())
        if not latest.is_started or self._may_be_cut_off(clock):
            return
        for table in self.tables:
            self._look_after(table, clock)
        states = {self.state_of(table) for table in self.tables}
        if self.starts_at is not None and states <= {"played", "void"}:
            self._go_on_after_a_break(clock)
        elif states == {"played"} and not night.has_another_round:
            self._add(record.Ended())

    # Running by itself.

    def _may_be_cut_off(self, clock: Clock) -> bool:
        """With nobody in reach the fault is likely our own, so nobody is marked absent for it."""
        is_alone = bool(self.night.players) and not self.hall.guests
        self._alone.follow(is_alone)
        if is_alone:
            self._waits.clear()
        return is_alone and not self._alone.has_run(CLUB_HOPELESS_SECONDS, clock)

    def _look_after(self, table: RoundTable, clock: Clock) -> None:
        is_automatic, wait = self.starts_at is not None, self._waits[table.number]
        if is_automatic and self.may_replay(table) and len(table.deals) < AUTOMATIC_DEALS:
            self._add(record.Replayed(table.number, by_hand=False))
        if self.state_of(table) != "seated":
            return
        missing = [key for key in table.keys if not self.is_ready(key)]
        is_busy = bool(missing) and self._is_still_playing(missing)
        wait.follow((len(table.deals), table.number in self.held, is_busy, bool(missing)))
        if table.number in self.held:
            if is_automatic and wait.has_run(NO_SHOW_SECONDS, clock):
                self.held.discard(table.number)
                clock.come_back_at_once()
        elif missing:
            if not is_busy and wait.has_run(self._patience, clock):
                for key in missing:
                    self._add(record.CheckedOut(key, "absent"))
                wait.reset()
                clock.come_back_at_once()
        elif not self.can_be_dealt(table):
            # An organiser gets time to fill it.
            if is_automatic or wait.has_run(NO_SHOW_SECONDS, clock):
                self._break_up(table)
        elif not table.deals or wait.has_run(REPLAY_SECONDS, clock):
            self._deal(table)

    def _is_still_playing(self, keys: Collection[bytes]) -> bool:
        deals = (deal for deal in self.night.deals if deal.match in self.in_play)
        return any(key in deal.keys for deal in deals for key in keys)

    def _break_up(self, table: RoundTable) -> None:
        for key in list(table.keys):
            is_a_bot = self.night.entrants[key].bot
            self._add(record.CheckedOut(key, "left") if is_a_bot else record.Moved(key, BYE, False))

    def _deal(self, table: RoundTable) -> None:
        keys = self.shapes.seating(table.keys, self.night, self._rng)
        bots = {each.key: OwnBot(n, each.bot or "") for n, each in enumerate(self._bots, start=1)}
        number = match_number(len(self.night.rounds), table.number, len(table.deals) + 1)
        setup = self.hall.draw_up([self.seat_info(key) for key in keys], bots, number)
        self._add(record.Dealt(table.number, setup.id, tuple(keys)))
        self.new_matches.append(setup)
        self.in_play = {*self.in_play, setup.id}

    def _go_on_after_a_break(self, clock: Clock) -> None:
        self._break.follow((len(self.night.rounds), len(self.night.deals)))
        if not self.night.has_another_round:
            self._add(record.Ended())
        elif self._has_paused(BREAK_SECONDS, clock):
            self._pair_by_itself(clock)

    def _has_paused(self, seconds: float, clock: Clock) -> bool:
        """Programs need no pause."""
        has_people = any(each.kind != "headless" for each in self.hall.guests)
        return self._break.has_run(seconds if has_people else 0, clock)

    def _pair_by_itself(self, clock: Clock) -> None:
        try:
            self.pair(len(self.night.rounds))
        except BadInput:  # Too few are left.
            if self.night.rounds:
                self._add(record.Ended())
        else:
            clock.come_back_at_once()

    # Internals.

    def _add(self, event: record.Event) -> None:
        self.night.add(event, self._club)

    @property
    def _bots(self) -> list[Entrant]:
        """The club's bots have its derived keys, from 1, in this order."""
        return [each for each in self.night.entrants.values() if each.bot]

    def _holds_a_result(self, table: RoundTable) -> bool:
        """A result rules a replay out, even while we lack the transcript that gives its places."""
        results = filter(None, (self.hall.results.get(deal.match) for deal in table.deals))
        return any(each.played.ranked_last is not None for each in results)

    def _people_at(self, table: RoundTable) -> list[bytes]:
        return [key for key in table.keys if not self.night.entrants[key].bot]

    def _round(self, seen: int) -> Round | None:
        is_current = seen == len(self.night.rounds) and not self.night.is_over
        return self.night.round if is_current else None

    def _table(self, seen: int, number: int) -> RoundTable | None:
        latest = self._round(seen)
        return latest.tables.get(number) if latest else None

    def _open_for_changes(self, latest: Round, number: int, movers: list[bytes]) -> None:
        """Check a move to a table, and hold every table that it changes."""
        if number != BYE and len(latest.keys_at(number)) + len(movers) > self.shapes.sizes[-1]:
            raise BadInput("Table {n} is full.", n=number)
        touched = filter(None, (latest.tables.get(number), *map(latest.table_of, movers)))
        tables = {table.number: table for table in touched}
        for table in tables.values():
            if self.state_of(table) != "seated":
                self._require_no_result(table)
        for table in tables.values():
            if table.is_dealt:
                self._add(record.Replayed(table.number, by_hand=True))
        if latest.is_started:
            self.held.update({*tables, number} - {BYE})

    def _require_no_result(self, table: RoundTable) -> None:
        if self.state_of(table) == "playing":
            raise BadInput(
                "Table {n} is playing, and only its players can end that.", n=table.number
            )
        if not self.may_replay(table):
            raise BadInput("Table {n} has a result, which can't be changed.", n=table.number)

    def _require_dealable(self, table: RoundTable) -> None:
        if not self.can_be_dealt(table):
            raise BadInput(
                "Table {n} can't play as it is. Move somebody, or add a bot.", n=table.number
            )
