"""Tells a table as it goes: the waiting room, the moves, the board at our turns, the result."""

from collections.abc import Sequence
from pathlib import Path

import trio

from p2pcards.games import running
from p2pcards.match.standing import accusation
from p2pcards.peer import TableDriver
from p2pcards.table import Guest, Holdup, Match, SeatInfo, State, TableInfo, holdup, left_behind
from p2pcards.ui import phrases
from p2pcards.ui.bot_names import shown_names
from p2pcards.ui.terminal.boards import board, choices
from p2pcards.ui.terminal.screen import Screen

_REMINDER_SECONDS = (5, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Narrator:
    def __init__(self, driver: TableDriver, screen: Screen, typing: bool) -> None:
        """Unless somebody is `typing`, there is no prompt, and no hand is ever printed."""
        self._driver, self._screen, self._typing = driver, screen, typing
        self._info: TableInfo | None = None
        self._warned_of: set[SeatInfo] = set()
        self._host_is_lost = False
        self._lines = 0
        self._match: Match | None = None
        self._start_match(None)

    async def run(self) -> None:
        while True:
            change = self._driver.changed.next()
            self.catch_up()
            with trio.move_on_after(1):
                await change.wait()

    def catch_up(self) -> None:
        table = self._driver.table
        if table.match is None and table.info and table.info != self._info:
            self._tell_room(table.info)
        if table.guest:
            self._tell_link_to_host(table.guest)
        self._warn_of(table.namesakes)
        if table.match is not self._match:
            self._start_match(table.match)
        if self._match:
            self._tell_match(self._match)
        if self._typing and (table.room or (self._match and self._match.my_turn)):
            self._screen.prompt()

    def show_table(self, match: Match) -> None:
        screen, view = self._screen, match.view
        screen.write()
        for line in board(view, screen.tr):
            screen.write("  " + line)
        if match.my_turn:
            moves = choices(view, screen.tr)
            if len(moves) > screen.console.width - 12:
                moves = moves.replace("  |  ", "\n  |  ")
            screen.say("Your move: {moves}", style="cyan", moves=moves)

    def tell_result(self, match: Match, transcript: Path | None) -> None:
        self.catch_up()
        screen, referee, standing = self._screen, match.referee, match.standing
        screen.write()
        if standing.evidence:
            what = accusation(standing.evidence)
            screen.say("Cheating was caught. {what}", style="bold red", what=what)
        elif standing.losers is not None:
            game = referee.game
            screen.say(phrases.result(game.name, game.seats, standing.losers), style="bold")
            if game.scores:
                screen.say("Final score: {scores}", scores=_by_name(screen.tr.names, game.scores))
            if referee.sealed:
                screen.say("Fair: every proof checked, and every seat sealed it.", style="green")
            else:
                screen.say("No seal came from {seat}.", style="yellow", seat=referee.awaited)
        if referee.sealed and max(match.setup.games, match.setup.number) > 1:
            tally = _by_name(screen.tr.names, match.losses)
            screen.say(
                "Losses after {n} {n|match|matches}: {tally}", n=match.setup.number, tally=tally
            )
        if transcript:
            screen.say("Transcript: {path}", path=str(transcript))
        elif self._driver.unwritten:
            screen.say(self._driver.unwritten.text, style="yellow")

    def _tell_room(self, table: TableInfo) -> None:
        screen, room, first = self._screen, self._driver.table.room, self._info is None
        self._info = table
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
            if self._typing:
                screen.say("Type start to begin, bot to seat a bot, or kick N.", style="dim")
        names = shown_names([player.name for player in table.players], screen.tr)
        seated = ", ".join(f"{seat} {name}" for seat, name in enumerate(names))
        screen.say(
            "Seated ({n} of {seats}): {names}", n=len(names), seats=table.seats, names=seated
        )

    def _start_match(self, match: Match | None) -> None:
        self._match = match
        self._events = self._deals = 0
        self._code: str | None = None
        self._shown_step = -1
        self._reminded: tuple[int, int] = (-1, 0)
        self._absent: set[int] = set()
        self._resigning: set[int] = set()
        self._told_of_delivery = False
        self._holdup: Holdup | None = None
        if match is None:
            return
        names = shown_names(match.charter.names, self._screen.tr)
        self._screen.restyle(names=names, game=match.charter.game)
        self._events = max(0, len(match.referee.game.history) - 6)
        self._screen.write()
        self._screen.say(
            "Match {match}: {title}, with {seat}.",
            style="bold",
            match=match.id.hex()[:8],
            title=phrases.table_title(match.info, self._screen.tr),
            seat=list(range(len(match.names))),
        )
        if self._typing:
            self._screen.say("Type help for the moves, and rules for the game.", style="dim")

    def _tell_match(self, match: Match) -> None:
        screen, referee = self._screen, match.referee
        if self._code != (code := phrases.match_code(match)):
            self._code = code
            screen.say("Match code {code}: every screen should show the same.", code=code)
        for event in referee.game.history[self._events :]:
            screen.say(event.text, style="" if event.move else "dim")
        self._events = len(referee.game.history)
        for line in match.conversation.lines:
            if line.number >= self._lines:
                self._lines = line.number + 1
                screen.write(f"<{screen.tr.names[line.seat]}> {line.text}", "magenta")
        for seat in sorted(match.conversation.resigning & match.remote - self._resigning):
            self._resigning.add(seat)
            screen.say("{seat} resigns. That takes effect at their turn.", seat=seat)
        # The table is shown at our turns, and once after each deal whoever leads.
        move_is_due = running.due(referee.game) is not None
        just_dealt = self._deals < len(referee.dealer.deals) and move_is_due
        if self._typing and self._shown_step != referee.step and (match.my_turn or just_dealt):
            self._deals = len(referee.dealer.deals)
            self._shown_step = referee.step if match.my_turn else -1
            self.show_table(match)
        for seat in self._absent & match.mesh.reachable:
            self._absent.remove(seat)
            screen.say("{seat} is back.", style="green", seat=seat)
        waiting = holdup(match)
        if waiting and self._driver.table.state is not State.CLOSED:
            self._tell_wait(match, waiting)
        elif self._driver.table.state is State.DELIVERING and not match.is_delivered:
            self._tell_delivery(match)

    def _tell_wait(self, match: Match, waiting: Holdup) -> None:
        """Once when it begins, and then ever more rarely."""
        step, waited = match.referee.step, int(match.waited(trio.current_time()))
        reminders = sum(waited >= seconds for seconds in _REMINDER_SECONDS)
        if waited < 1:  # A link may be on its way, at the start of a match above all.
            waiting = Holdup("thinking", waiting.seats)
        if (waiting, (step, reminders)) == (self._holdup, self._reminded):
            return
        self._holdup, self._reminded = waiting, (step, reminders)
        screen, why = self._screen, phrases.why_waiting(waiting, match)
        if waiting.reason in ("gave up", "rumour"):
            return  # The table closes in a moment, and says so.
        if waiting.reason != "thinking":
            self._absent.update(waiting.seats)
            screen.say("{what} ({n} s)", style="yellow", what=why, n=waited)
            if reminders == 2 and left_behind(match) == "a hand":
                screen.say(
                    "To give the match up, leave and run: {p2pcards} resume --abandon", "dim"
                )
        elif reminders > 1:
            screen.say("{what} ({n} s)", style="dim", what=why, n=waited)
        elif not reminders and self._typing and match.view.due in waiting.seats:
            screen.say(why, style="dim")

    def _tell_delivery(self, match: Match) -> None:
        if not self._told_of_delivery and match.waited(trio.current_time()) >= 2:
            self._told_of_delivery = True
            self._screen.say(
                "The match is over. Staying a little, so that {seat} can get the ending too…",
                style="dim",
                seat=sorted(match.owed_the_ending - match.mesh.done or match.owed_the_ending),
            )

    def _tell_link_to_host(self, guest: Guest) -> None:
        if guest.has_lost_the_host and not self._host_is_lost:
            self._screen.say("No link to the host. Trying again…", style="yellow")
        elif self._host_is_lost and guest.is_in_the_room:
            self._screen.say("The host answers again.", style="green")
        self._host_is_lost = guest.has_lost_the_host

    def _warn_of(self, namesakes: Sequence[SeatInfo]) -> None:
        for player in namesakes:
            if player not in self._warned_of:
                self._warned_of.add(player)
                self._screen.say(phrases.namesake_warning(player.name), style="yellow")
                if self._typing:
                    self._screen.say("If it is them, type: trust {name}", "dim", name=player.name)


def _by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {n}" for name, n in zip(names, numbers, strict=True))
