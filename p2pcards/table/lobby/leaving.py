"""This module decides when our seat gets ready unasked, and when it leaves the table."""

from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Person, TableRefused
from p2pcards.table.lobby.guest import Guest
from p2pcards.table.lobby.host_links import HostLinks
from p2pcards.table.lobby.session import Session
from p2pcards.table.options import Role, SeatOptions
from p2pcards.table.play.ending import Ending, OutOfPatience, given_up_by, stopped_waiting_for
from p2pcards.table.play.wait_reasons import left_behind

LONELY_SECONDS = 120.0
"""A peer with no screen goes on hosting so long after people have left its evening."""


class Leaving:
    """`Leaving` decides between matches whether our seat plays on, waits or leaves.

    It goes by the seat's `Role`. A page leaves only when told to.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._waiting, self._idle, self._lonely = Timer(), Timer(), Timer()

    @property
    def absentees(self) -> list[Person]:
        """These other players of a fixed line-up can't play a rematch now."""
        session = self._session
        is_cut_off = session.has_lost_the_host or session.has_closed
        if is_cut_off and session.host is None:
            return [each for each in self._others if each.key == session.info.host.key]
        return [each for each in self._others if not each.is_here]

    def is_willing(self, options: SeatOptions) -> bool:
        """Say whether our seat gets ready unasked.

        A node's bot agrees to a rematch, but never proposes one.
        """
        session, ending = self._session, self._session.ending
        if session.info.is_club:
            return True  # The club says when to play, and its rules never change.
        if session.info.is_evening:
            return not (options.is_by_hand or self._has_played_enough(options))
        if ending is None or not ending.is_finished:
            return False
        is_asked = any(each.status == "ready" for each in self._others)
        agrees = options.role is Role.NODE and is_asked and ending.match.allows_rematch
        return ending.has_a_sequel or agrees

    def has_more_to_play(self, options: SeatOptions) -> bool:
        """Say whether our seat has more to play. A fixed line-up has until its last match ends."""
        session, ending = self._session, self._session.ending
        if session.is_loading:
            return True
        if session.info.is_evening:
            return not self._has_played_enough(options)
        if ending is None:
            return session.host is None
        match = ending.match
        if match.is_given_up or match.is_surely_abandoned or match.seat in match.left_early:
            return False
        if match.is_over:
            return ending.has_a_sequel or session.saved_seat.is_ready
        return not match.is_sealing or match.setup.number < session.info.games

    def is_expected_back(self) -> bool:
        """Say whether others would wait for our user: in this match, or for a planned one."""
        session = self._session
        if session.ending is None:
            return False
        match = session.ending.match
        is_planned = not session.info.is_evening and match.setup.number < session.info.games
        return is_planned or left_behind(match) == "a hand"

    def is_time(self, options: SeatOptions, clock: Clock) -> bool:
        """Say whether it is time to leave. Raise `P2PCardsError` to leave with a reason."""
        session, ending = self._session, self._session.ending
        if not session.is_free or (ending and not ending.is_through):
            self._waiting.reset()
            return False
        if isinstance(session.role, Guest) and not session.results.closed:
            session.role.check_hope(options.is_by_hand, clock)
        if session.has_closed and ending is None and not session.info.is_evening:
            raise TableRefused("gone")
        if ending and not session.info.is_evening:
            return self._after_a_match(ending, options, clock)
        if session.has_closed:
            return not self._stays_to_the_last(options)
        if self._has_played_enough(options):
            return True
        if not options.is_by_hand and self._is_lonely(options, clock):
            session.end()
            return True
        is_under_way = session.info.started
        if session.info.is_club:  # Between rounds we wait for the other tables.
            is_under_way = bool(session.info.matches) and not session.has_lost_the_host
        self._waiting.follow(is_under_way)
        waits_for_ever = options.role is Role.NODE or is_under_way
        if not waits_for_ever and self._waiting.has_run(options.patience, clock):
            raise OutOfPatience(
                "The table did not fill in time.", in_terminal="Try a longer --patience."
            )
        return False

    @property
    def _others(self) -> list[Person]:
        session = self._session
        own_key = session.saved_seat.member.key if session.saved_seat.member else None
        people = session.lobby.people if session.lobby else ()
        return [each for each in people if each.key != own_key and each.kind != "bot"]

    def _after_a_match(self, ending: Ending, options: SeatOptions, clock: Clock) -> bool:
        """Say whether to leave a fixed line-up whose match has ended."""
        session = self._session
        if options.role is Role.PAGE:
            return False
        if ending.has_a_sequel:
            gone = [each for each in self.absentees if each.status == "left" or session.has_closed]
            if gone:
                raise given_up_by([each.name for each in gone])
            if self._waiting.has_run(options.patience, clock):
                slow = self.absentees or [each for each in self._others if each.status != "ready"]
                raise stopped_waiting_for([each.name for each in slow])
            return False
        if self.absentees or ending.match.seat is None or not ending.match.allows_rematch:
            return not self._stays_to_the_last(options)
        if options.role is Role.NODE:
            self._idle.follow(ending)
            seconds = SeatOptions.rematch_seconds if session.is_ready else options.rematch_seconds
            return self._idle.has_run(seconds, clock)
        return options.role is not Role.TERMINAL

    def _stays_to_the_last(self, options: SeatOptions) -> bool:
        """Say whether we stay with no match to come. A terminal does if its user has a choice."""
        ending = self._session.ending
        may_show = ending is not None and ending.match.openings.may_show
        return options.role is Role.PAGE or (options.is_by_hand and may_show)

    def _has_played_enough(self, options: SeatOptions) -> bool:
        """Say whether an unattended seat is through with its last match of the evening."""
        session, ending = self._session, self._session.ending
        if options.is_by_hand or not (ending and ending.is_through) or ending.match.seat is None:
            return False
        match, info = ending.match, session.info
        is_the_last = info.after == "bots leave" and match.setup.number >= info.games
        return is_the_last or (match.standing.verdict == "cheated" and not info.is_club)

    def _is_lonely(self, options: SeatOptions, clock: Clock) -> bool:
        """Say whether we host an evening that everybody else has left.

        A command waits for players at the table that it opened. A node opens another.
        """
        links = self._session.role
        if not (isinstance(links, HostLinks) and links.lobby.info.is_evening):
            return False
        lobby, is_a_nodes = links.lobby, options.role is Role.NODE
        others = [each for each in links.host.roster.players if not each.is_ours]
        if is_a_nodes and lobby.term and lobby.info.after == "play on":
            others = [each for each in others if each.kind != "headless"]  # Or nodes play for ever.
        has_served = lobby.term or (is_a_nodes and lobby.scheduled)
        if not has_served or links.rivals.lobbies or any(each.is_here for each in others):
            self._lonely.reset()
            return False
        return not others or self._lonely.has_run(LONELY_SECONDS, clock)
