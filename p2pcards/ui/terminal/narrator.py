"""Tells a sitting as it goes: the lobby, the moves, the table when it is our turn, the result."""

from collections.abc import Sequence

import trio

from p2pcards.match.standing import accusation
from p2pcards.node.frames import TableInfo
from p2pcards.node.session import Session
from p2pcards.node.sitting import Played, Sitting
from p2pcards.translator import told_apart
from p2pcards.ui import phrases
from p2pcards.ui.terminal.boards import board, choices
from p2pcards.ui.terminal.screen import Screen

_REMINDER_SECONDS = (5, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Narrator:
    def __init__(self, sitting: Sitting, screen: Screen, typing: bool) -> None:
        """Unless somebody is `typing`, there is no prompt, and no hand is ever printed."""
        self._sitting, self._screen, self._typing = sitting, screen, typing
        self._table: TableInfo | None = None
        self._namesakes = 0
        self._session: Session | None = None
        self._start_match(None)

    async def run(self) -> None:
        while True:
            change = self._sitting.changed.next()
            self.catch_up()
            with trio.move_on_after(1):
                await change.wait()

    def catch_up(self) -> None:
        sitting = self._sitting
        if sitting.session is None and sitting.table and sitting.table != self._table:
            self._tell_lobby(sitting.table)
        for name in sitting.namesakes[self._namesakes :]:
            self._screen.say(phrases.namesake_warning(name), style="yellow")
        self._namesakes = len(sitting.namesakes)
        if sitting.session is not self._session:
            self._start_match(sitting.session)
        if self._session:
            self._tell_match(self._session)
        if self._typing and (sitting.lobby or (self._session and self._session.my_turn)):
            self._screen.prompt()

    def show_table(self, session: Session) -> None:
        screen, view = self._screen, session.view
        screen.write()
        for line in board(view, screen.tr):
            screen.write("  " + line)
        if session.my_turn:
            moves = choices(view, screen.tr)
            if len(moves) > screen.console.width - 12:
                moves = moves.replace("  |  ", "\n  |  ")
            screen.say("Your move: {moves}", style="cyan", moves=moves)

    def tell_result(self, played: Played) -> None:
        self.catch_up()
        screen, session = self._screen, self._session
        if session is None:
            return
        referee = session.referee
        screen.write()
        if referee.evidence:
            what = accusation(referee.evidence.values())
            screen.say("Cheating was caught. {what}", style="bold red", what=what)
        elif played.losers is not None:
            game = referee.game
            screen.say(phrases.result(game.name, game.seats, played.losers), style="bold")
            if game.scores:
                screen.say("Final score: {scores}", scores=_by_name(session, game.scores))
            if referee.sealed:
                screen.say("Fair: every proof checked, and every seat sealed it.", style="green")
            else:
                screen.say("No seal came from {seat}.", style="yellow", seat=referee.awaited)
        if referee.sealed and max(session.plan.games, session.plan.number) > 1:
            tally = _by_name(session, session.losses)
            screen.say(
                "Losses after {n} {n|match|matches}: {tally}", n=session.plan.number, tally=tally
            )
        if played.transcript:
            screen.say("Transcript: {path}", path=str(played.transcript))

    def _tell_lobby(self, table: TableInfo) -> None:
        screen, lobby, first = self._screen, self._sitting.lobby, self._table is None
        self._table = table
        if lobby and not lobby.invite.addresses:
            return  # Only bots: there is nobody to wait for.
        if first:
            title = phrases.table_title(table, screen.tr)
            screen.say("Table {id}: {title}", style="bold", id=table.id.hex(), title=title)
        if first and lobby:
            if not lobby.secret:
                address = str(lobby.invite.addresses[0])
                screen.say("Friends run: p2pcards join    (or: p2pcards join {at})", at=address)
            screen.say("Invite: {invite}", invite=lobby.invite.spelled())
            if self._typing:
                screen.say("Type start to begin, bot to seat a bot, or kick N.", style="dim")
        names = told_apart([player.name for player in table.players])
        seated = ", ".join(f"{seat} {name}" for seat, name in enumerate(names))
        screen.say(
            "Seated ({n} of {seats}): {names}", n=len(names), seats=table.seats, names=seated
        )

    def _start_match(self, session: Session | None) -> None:
        self._session = session
        self._events = self._lines = self._deals = 0
        self._code: str | None = None
        self._shown_step = -1
        self._reminded: tuple[int, int] = (-1, 0)
        self._absent: set[int] = set()
        if session is None:
            return
        self._screen.restyle(names=session.names)
        self._events = max(0, len(session.referee.game.history) - 6)
        self._screen.write()
        self._screen.say(
            "Match {match}: {title}, with {seat}.",
            style="bold",
            match=session.referee.match.hex()[:8],
            title=phrases.table_title(session.table_info(), self._screen.tr),
            seat=list(range(len(session.names))),
        )
        if self._typing:
            self._screen.say("Type help for the moves, and rules for the game.", style="dim")

    def _tell_match(self, session: Session) -> None:
        screen, referee = self._screen, session.referee
        if self._code != (code := phrases.match_code(session)):
            self._code = code
            screen.say("Match code {code}: every screen should show the same.", code=code)
        for event in referee.game.history[self._events :]:
            screen.say(event.text, style="" if event.move else "dim")
        self._events = len(referee.game.history)
        for chat in session.ledger.chat[self._lines :]:
            screen.write(f"<{session.names[chat.seat]}> {chat.line}", "magenta")
        self._lines = len(session.ledger.chat)
        # The table is shown at our turns, and once after each deal whoever leads.
        just_dealt = self._deals < len(referee.dealer.deals) and referee.game._due is not None
        if self._typing and self._shown_step != referee.step and (session.my_turn or just_dealt):
            self._deals = len(referee.dealer.deals)
            self._shown_step = referee.step if session.my_turn else -1
            self.show_table(session)
        if waited_for := [seat for seat in session.awaited if seat in session.remote]:
            self._tell_wait(session, waited_for)
        for seat in self._absent & session.mesh.reachable:
            self._absent.remove(seat)
            screen.say("{seat} is back.", style="green", seat=seat)

    def _tell_wait(self, session: Session, seats: list[int]) -> None:
        step, waited = session.referee.step, int(session.waited)
        reminders = sum(waited >= seconds for seconds in _REMINDER_SECONDS)
        absent = [seat for seat in seats if seat not in session.mesh.reachable and waited >= 1]
        news = not self._absent.issuperset(absent)
        if not news and self._reminded == (step, reminders):
            return
        self._reminded = step, reminders
        self._absent.update(absent)
        if gone := [seat for seat in absent if seat in session.mesh.done]:
            self._screen.say(
                "{seat} gave this match up. To do the same, quit and run: "
                "p2pcards resume --abandon",
                style="yellow",
                seat=gone,
            )
        elif absent:
            self._screen.say(
                "Waiting for {seat}, disconnected ({n} s). They can rejoin with: p2pcards resume",
                style="yellow",
                seat=absent,
                n=waited,
            )
        elif reminders > 1:
            self._screen.say("Waiting for {seat} ({n} s)…", style="dim", seat=seats, n=waited)
        elif not reminders and self._typing and session.view.due in seats:
            self._screen.say("Waiting for {seat}…", style="dim", seat=seats)


def _by_name(session: Session, numbers: Sequence[int]) -> str:
    return ", ".join(f"{name} {n}" for name, n in zip(session.names, numbers, strict=True))
