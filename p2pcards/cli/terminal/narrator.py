"""This module tells a table as it goes: the waiting room, the moves, the board and the result."""

import math
from collections.abc import Sequence
from pathlib import Path

import trio

from p2pcards.cli.terminal import seating
from p2pcards.cli.terminal.ahead import AheadOfTurn, is_choosing
from p2pcards.cli.terminal.boards import board, choices
from p2pcards.cli.terminal.club import ClubTeller
from p2pcards.cli.terminal.evening import EveningTeller
from p2pcards.cli.terminal.keyboard import is_interactive
from p2pcards.cli.terminal.members import MembersTeller
from p2pcards.cli.terminal.news import Deadlines, News
from p2pcards.cli.terminal.party import PartyTeller
from p2pcards.cli.terminal.screen import Screen
from p2pcards.games import engine
from p2pcards.match.outcome import Forfeit
from p2pcards.match.standing_words import accusation, claim_in_words
from p2pcards.peer import TableDriver
from p2pcards.table import (
    Match,
    Role,
    SeatInfo,
    SeatingPlan,
    Session,
    State,
    TableInfo,
    WaitReason,
    left_behind,
    wait_reason,
)
from p2pcards.translator import Translator
from p2pcards.wording import lent_words, phrases
from p2pcards.wording.seat_names import shown_names

_REMINDER_SECONDS = (5, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Narrator:
    """A `Narrator` prints whatever has changed at a table since it last looked."""

    def __init__(self, driver: TableDriver, screen: Screen, typing: bool) -> None:
        """Unless somebody is `typing`, there is no prompt, and no hand is ever printed."""
        self._driver, self._screen, self._typing = driver, screen, typing
        self._info: TableInfo | None = None
        self._plan: SeatingPlan | None = None
        self._warned_of: set[SeatInfo] = set()
        self._holders: list[str] = []
        self._app_players: set[bytes] = set()
        self._host_is_lost = False
        self._absentees: list[str] = []
        self._lines = 0
        self._match: Match | None = None
        self._has_told_result = self._asked_again = False
        self._is_at_a_club = bool(driver.table.session and driver.table.session.info.is_club)
        teller = ClubTeller if self._is_at_a_club else EveningTeller
        self.evening = teller(driver.table, screen, typing)
        self.party = PartyTeller(driver.table, screen)
        self._members = MembersTeller(driver.table, screen, typing)
        self._start_match(None)

    async def run(self) -> None:
        while True:
            change = self._driver.changed.next()
            self.catch_up()
            with trio.move_on_after(1):
                await change.wait()

    def catch_up(self) -> None:
        table = self._driver.table
        session = table.session
        is_new = session and (session.info, table.plan) != (self._info, self._plan)
        is_new = is_new and not self._is_at_a_club  # Its teller says where we sit.
        if session and self.is_between_matches and is_new and not session.is_loading:
            self._tell_room(session.info)
            self.party.tell_levels(session.info.players)
        if session and table.match is None and not table.is_evening:
            self._tell_link_to_host(session)
        self._warn_of(self._members.not_asked_about(table.namesakes))
        self._members.catch_up()
        if table.match is not self._match:
            self._start_match(table.match)
        self._tell_who_holds_hands()
        self._tell_who_is_in_the_app()
        if self._match:
            if (other := phrases.other_rules(self._match)) and self._news.is_new("rules", other):
                self._screen.say(other, style="yellow")
            self._tell_match(self._match)
        self._tell_chat()
        self.party.tell_reactions()
        if self._typing and self.is_asking_again:
            self.party.tell_suggestion()
        if session and table.is_evening:
            if not self._owes_the_result:
                self.evening.catch_up(session)
        elif self.is_asking_again and not self._asked_again:
            self._asked_again = True
            self._screen.say("Again? Type yes, or no to leave.", style="bold cyan")
        elif session and table.state is State.FINISHED and session.is_ready:
            self._tell_absentees()
        if self.is_asking_to_show and self._news.is_new("last question", True):
            self.tell_why_no_rematch()
            self._asked_again = False
            self._screen.say("Type show to show the hands, or no to leave.", style="bold cyan")
        is_asking = self.is_asking_again or self.is_asking_to_show
        is_hosting = self.is_between_matches and (table.hosted or table.plan)
        if table.is_leaving:
            return
        if self._typing and (is_hosting or is_asking or self._awaits_a_choice()):
            self._screen.prompt()

    @property
    def is_between_matches(self) -> bool:
        table = self._driver.table
        is_through = table.session is not None and table.session.is_through
        is_told = is_through and not self._owes_the_result
        return table.match is None or (table.is_evening and is_told)

    @property
    def _owes_the_result(self) -> bool:
        """The score waits while a match is being read back, or is through but not yet reported."""
        table, session = self._driver.table, self._driver.table.session
        has_told = self._has_told_result and table.match is self._match
        return session is not None and (session.is_loading or (session.is_through and not has_told))

    @property
    def is_asking_again(self) -> bool:
        table, session = self._driver.table, self._driver.table.session
        if session is None or table.is_evening:
            is_asking = session is not None and self.evening.is_asking(session)
            return is_asking and not self._owes_the_result
        if not (table.state is State.FINISHED and table.options.role is Role.TERMINAL):
            return False
        is_planned = session.ending is not None and session.ending.has_a_sequel
        is_possible = table.offers_rematch and not table.absentees
        return is_possible and self._has_told_result and not (session.is_ready or is_planned)

    @property
    def is_asking_to_show(self) -> bool:
        """No match will follow, and the table stays only for our user's choice."""
        table, session, match = self._driver.table, self._driver.table.session, self._match
        if not (session and match and self._has_told_result and self._offers_to_show(match)):
            return False
        if table.is_evening:
            return session.has_closed
        return bool(table.absentees) or not table.offers_rematch

    def _offers_to_show(self, match: Match) -> bool:
        """A planned match follows at once, and leaves no time to choose."""
        table, session = self._driver.table, self._driver.table.session
        if session is None or table.is_leaving or not table.options.is_by_hand:
            return False
        return match.openings.may_show and not (session.ending and session.ending.has_a_sequel)

    def tell_last_score(self) -> None:
        table = self._driver.table
        if table.session and table.is_evening:
            self.evening.tell_score_if_new(table.session)

    def tell_why_no_rematch(self) -> None:
        """Name who is missing, since the question may still be showing as the table closes."""
        names = [each.name for each in self._driver.table.absentees]
        if self._asked_again and names:
            shown = ", ".join(shown_names(names, self._screen.tr))
            self._screen.say("No rematch without {names}.", style="yellow", names=shown)

    def _tell_absentees(self) -> None:
        names = [each.name for each in self._driver.table.absentees]
        if names != self._absentees and names:
            shown = ", ".join(shown_names(names, self._screen.tr))
            self._screen.say("The next match waits for {names}.", style="yellow", names=shown)
        self._absentees = names

    def _awaits_a_choice(self) -> bool:
        match = self._match
        absences = match.absences if match else None
        if absences and (absences.may_call_off or (absences.offer and not absences.we_have_agreed)):
            return True
        return bool(match and (match.is_asked or (is_interactive() and is_choosing(match))))

    def show_table(self, match: Match) -> None:
        screen, view = self._screen, match.view
        screen.write()
        for line in board(view, screen.tr):
            screen.write("  " + line)
        if match.is_asked:
            moves = choices(view, screen.tr)
            if len(moves) > screen.console.width - 12:
                moves = moves.replace("  |  ", "\n  |  ")
            screen.say("Your move: {moves}", style="cyan", moves=moves)
            if (left := match.turn_clock.left(trio.current_time())) is not None:
                screen.say("{n} s on the clock.", style="dim", n=math.ceil(left))
        elif is_interactive():
            self.ahead.tell_offer(match)
            self.ahead.tell_waiting(match)

    def tell_result(self, match: Match, transcript: Path | None) -> None:
        if match is not self._match:
            self._start_match(match)
        self._tell_match(match)
        self._has_told_result = True
        table, screen = self._driver.table, self._screen
        standing = match.standing
        screen.write()
        if standing.evidence:
            what = accusation(standing.evidence)
            screen.say("Cheating was caught. {what}", style="bold red", what=what)
        elif standing.losers is not None:
            game = match.game
            if standing.conceded:
                screen.say("{seat} resigned.", seat=standing.conceded)
            screen.say(phrases.result(game.name, game.seats, standing.losers), style="bold")
            self.party.tell_ending(match)
            if game.scores:
                screen.say("Final score: {scores}", scores=_by_name(screen.tr.names, game.scores))
            if match.is_sealed_by_all:
                screen.say("Fair: every proof checked, and every seat sealed it.", style="green")
            else:
                screen.say("No seal came from {seat}.", style="yellow", seat=match.awaited)
        elif ending := phrases.ending(match):
            screen.say(ending, style="bold")
            self._tell_claim(match)
            if match.may_dispute and table.options.is_by_hand and table.is_evening:
                screen.say("If you were here all along, type dispute.", style="dim")
        score = table.results.score
        is_one_of_several = table.session and max(table.session.info.games, score.matches) > 1
        if standing.verdict == "fair" and is_one_of_several and not table.is_evening:
            tally = _by_side(match, list(map(score.losses_of, match.charter.keys)), screen.tr)
            screen.say("Losses after {n} {n|match|matches}: {tally}", n=score.matches, tally=tally)
        self.tell_last_score()
        if transcript:
            screen.say("Transcript: {path}", path=str(transcript))
        elif self._driver.unwritten:
            screen.say(self._driver.unwritten.text, style="yellow")
        self._tell_of_hands(match)

    def _tell_of_hands(self, match: Match) -> None:
        """Say whose hands are shown, and again when somebody shows theirs."""
        shown = phrases.hands_shown(match)
        if self._news.is_new("shown", shown) and shown:
            self._screen.say(shown)
        if self._offers_to_show(match) and self._news.is_new("may show", True):
            self._screen.say("{what} To do so, type show.", what=phrases.HANDS_STAY_HIDDEN)

    def _tell_who_holds_hands(self) -> None:
        holders = lent_words.who_holds_hands(self._driver.table, self._screen.tr)
        for line in holders:
            if line not in self._holders:
                self._screen.write(line, "yellow")
        self._holders = holders

    def _tell_who_is_in_the_app(self) -> None:
        session, screen = self._driver.table.session, self._screen
        for person in session.lobby.people if session and session.lobby else ():
            if person.uses_app and person.key not in self._app_players:
                self._app_players.add(person.key)
                [name] = shown_names([person.name], screen.tr)
                screen.say("{name} says that they play in the app.", style="dim", name=name)

    def _tell_room(self, table: TableInfo) -> None:
        screen, room, first = self._screen, self._driver.table.hosted, self._info is None
        had_these_players = self._info is not None and self._info.players == table.players
        had_a_plan = self._plan is not None
        self._info, self._plan = table, self._driver.table.plan
        if room and not room.invite.addresses:
            return  # Only bots: there is nobody to wait for.
        if first:
            title = phrases.table_title(table, screen.tr)
            screen.say("Table {id}: {title}", style="bold", id=table.id.hex(), title=title)
        if first and room:
            if not room.secret:
                address = str(room.invite.addresses[0])
                screen.say("Friends run: {p2pcards} join    (or: {p2pcards} join {at})", at=address)
            screen.say("Invite: {invite}", invite=room.invite.spelled())
            if self._typing and not table.matches:
                screen.say("Type start to begin, bot to seat a bot, or kick N.", style="dim")
        if self._plan and table.started:
            return
        if self._plan:
            if self._typing and not had_a_plan:
                screen.say(seating.HOW_TO_CHOOSE, style="dim")
            seating.tell_plan(self._plan, screen)
            if room and not (table.is_open or room.terms.start_when_full):
                screen.say("Type start once the teams are right.", style="cyan")
            return
        if had_these_players:
            return
        names = shown_names([player.name for player in table.players], screen.tr)
        seated = ", ".join(f"{seat} {name}" for seat, name in enumerate(names))
        screen.say(
            "Seated ({n} of {seats}): {names}", n=len(names), seats=table.seats, names=seated
        )

    def _start_match(self, match: Match | None) -> None:
        self._match = match
        self.ahead = AheadOfTurn(self._screen)
        self._events = self._deals = 0
        self._code: str | None = None
        self._shown_step = -1
        self._reminded: tuple[int, int] = (-1, 0)
        self._absent: set[int] = set()
        self._told_of_delivery = False
        self._wait_reason: WaitReason | None = None
        self._claim: Forfeit | None = None
        self._has_told_result = self._asked_again = False
        self._deadlines, self._news = Deadlines(self._screen), News()
        if match is None:
            return
        names = shown_names(match.charter.names, self._screen.tr)
        self._screen.restyle(names=names, game=match.charter.game)
        self._events = max(0, len(match.game.history) - 6)
        self._screen.write()
        self._screen.say(
            "Match {match}: {title}, with {seat}.",
            style="bold",
            match=match.id.hex()[:8],
            title=phrases.table_title(match.info, self._screen.tr),
            seat=list(range(len(match.names))),
        )
        self.party.tell_levels(match.info.players)
        if teams := match.view.teams:
            self._screen.say("Teams: {teams}.", style="bold", teams=phrases.line_up(teams))
        if self._typing and not match.is_over:
            self._screen.say("Type help for the moves, and rules for the game.", style="dim")

    def _tell_claim(self, match: Match) -> None:
        """Tell of a forfeit claim, and again if it changes, as when the absent seat disputes it."""
        claim = match.standing.forfeit
        if claim and claim != self._claim:
            self._claim = claim
            self._screen.say(claim_in_words(claim), style="yellow")

    def _tell_match(self, match: Match) -> None:
        screen = self._screen
        if self._claim:
            self._tell_claim(match)
        if self._has_told_result:
            self._tell_of_hands(match)
        if self._code != (code := phrases.match_code(match)):
            self._code = code
            screen.say("Match code {code}: every screen should show the same.", code=code)
        for event in match.game.history[self._events :]:
            screen.say(event.text, style="" if event.move else "dim")
        self._events = len(match.game.history)
        self.party.tell_places(match)
        self._deadlines.tell_clock(match, self._typing)
        # The table is shown at our turns, and once after each deal whoever leads.
        move_is_due = engine.due(match.game) is not None and not match.is_over
        just_dealt = self._deals < match.deals_begun and move_is_due
        if self._typing and self._shown_step != match.step and (match.is_asked or just_dealt):
            self._deals = match.deals_begun
            self._shown_step = match.step if match.is_asked else -1
            self.show_table(match)
        elif match.seat is None and move_is_due and self._shown_step != match.step:
            self._shown_step = match.step  # A spectator has no turns, and sees it at everyone's.
            self.show_table(match)
        if self._typing and is_interactive():
            self.ahead.follow(match)
        for seat in self._absent & match.reachable if not match.is_over else ():
            self._absent.remove(seat)
            screen.say("{seat} is back.", style="green", seat=seat)
        waiting = wait_reason(match)
        if waiting and self._driver.table.state is not State.CLOSED and not self._has_told_result:
            self._tell_wait(match, waiting)
        elif self._driver.table.state is State.DELIVERING and not match.is_delivered:
            self._tell_delivery(match)
        session, options = self._driver.table.session, self._driver.table.options
        self._deadlines.tell_going_on(match, session.lobby if session else None, options)

    def _tell_chat(self) -> None:
        keys = self._match.charter.keys if self._match else []
        for number, key, name, text in self._driver.table.chat:
            if number >= self._lines:
                self._lines, tr = number + 1, self._screen.tr
                shown = tr.names[keys.index(key)] if key in keys else shown_names([name], tr)[0]
                self._screen.write(f"<{shown}> {text}", "magenta")

    def _tell_wait(self, match: Match, waiting: WaitReason) -> None:
        """Tell of a wait when it begins, and then ever more rarely."""
        step, waited = match.step, int(match.waited(trio.current_time()))
        reminders = sum(waited >= seconds for seconds in _REMINDER_SECONDS)
        if waited < 1:  # A link may be on its way, at the start of a match above all.
            waiting = WaitReason("thinking", waiting.seats)
        if (waiting, (step, reminders)) == (self._wait_reason, self._reminded):
            return
        self._wait_reason, self._reminded = waiting, (step, reminders)
        screen, why = self._screen, phrases.why_waiting(waiting, match)
        if waiting.reason in ("gave up", "rumour") and not match.absences.offer:
            return  # The table closes in a moment, and says so.
        if waiting.reason != "thinking":
            self._absent.update(waiting.seats)
            screen.say("{what} ({n} s)", style="yellow", what=why, n=waited)
            if reminders == 2 and left_behind(match) == "a hand" and not match.may_end_early:
                screen.say(
                    "To give the match up, leave and run: {p2pcards} resume --abandon", "dim"
                )
        elif reminders > 1:
            screen.say("{what} ({n} s)", style="dim", what=why, n=waited)
        elif (
            not reminders
            and self._typing
            and match.view.due in waiting.seats
            and not match.is_sealing
        ):
            screen.say(why, style="dim")

    def _tell_delivery(self, match: Match) -> None:
        if self._driver.table.is_evening:
            return  # We stay in any case.
        if not self._told_of_delivery and match.waited(trio.current_time()) >= 2:
            self._told_of_delivery = True
            self._screen.say(
                "The match is over. Staying a little, so that {seat} can get the ending too…",
                style="dim",
                seat=sorted(match.lacking_the_ending or match.owed_the_ending),
            )

    def _tell_link_to_host(self, session: Session) -> None:
        if session.has_lost_the_host and not self._host_is_lost:
            self._screen.say("No link to the host. Trying again…", style="yellow")
        elif self._host_is_lost and not (session.has_lost_the_host or session.has_closed):
            self._screen.say("The host answers again.", style="green")
        self._host_is_lost = session.has_lost_the_host

    def _warn_of(self, namesakes: Sequence[SeatInfo]) -> None:
        for player in namesakes:
            if player not in self._warned_of:
                self._warned_of.add(player)
                self._screen.say(phrases.namesake_warning(player.name), style="yellow")
                if self._typing:
                    self._screen.say(
                        "If it is somebody else, just play on. If it is them, type: trust {name}",
                        "dim",
                        name=player.name,
                    )


def _by_side(match: Match, numbers: Sequence[int], tr: Translator) -> str:
    sides = match.view.teams or [(seat,) for seat in range(len(numbers))]
    names = [tr(phrases.together(side)) for side in sides]
    return _by_name(names, [numbers[side[0]] for side in sides])


def _by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {n}" for name, n in zip(names, numbers, strict=True))
