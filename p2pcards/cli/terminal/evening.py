"""This module tells of an evening between its matches, and shows its score."""

from collections.abc import Sequence

from p2pcards.audit.score import Tally
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.host_commands import HOW_TO_HOST
from p2pcards.cli.terminal.news import News
from p2pcards.cli.terminal.screen import Screen
from p2pcards.table import Lobby, Session, Table
from p2pcards.wording import evening_words, phrases
from p2pcards.wording.seat_names import shown_names


def tell_score(score: Sequence[Tally], game: str, screen: Screen, first: str = "") -> None:
    headings, tallies = evening_words.score_table(score, game, screen.tr)
    rows = [[first, *headings], *([name, *map(str, counts)] for name, _, counts in tallies)]
    for place, line in enumerate(aligned(rows)):
        screen.write(line, "" if place else "bold")
    if any(tally.claims for tally in score):
        screen.say(evening_words.ABOUT_CLAIMS, style="dim")


class EveningTeller:
    """An `EveningTeller` tells what happens between matches at a table with an open line-up."""

    def __init__(self, table: Table, screen: Screen, typing: bool) -> None:
        self.terms_told: bytes | None = None
        """A "yes" agrees to these, which are the last that were printed."""
        self._table, self._screen, self._typing = table, screen, typing
        self._news = News()

    def catch_up(self, session: Session) -> None:
        lobby, screen, match = session.lobby, self._screen, self._table.match
        if lobby is None:
            return
        self._tell_host(session, lobby)
        is_playing = not session.is_through if match else session.is_dealt_in
        if not is_playing:
            self._tell_between_matches(session, lobby)
        is_asking = self.is_asking(session)
        if (not is_playing and lobby.scheduled) or session.has_lost_the_host:
            status = evening_words.what_we_wait_for(session, self._table.own_key, screen.tr)
            if self._news.is_new("status", (status, is_asking)) and not is_asking:
                screen.write(status, "dim")
        if self._news.is_new("asking", is_asking and lobby.info.terms) and is_asking:
            screen.say("Again? Type yes, or no to leave.", style="bold cyan")
            if session.host and self._news.is_new("how", True):
                screen.say(HOW_TO_HOST, style="dim")
        hurry = evening_words.who_waits_for_us(session, self._table.own_key, screen.tr)
        if hurry and is_asking and self._news.is_new("hurry", (hurry, lobby.scheduled)):
            screen.write(hurry, "yellow")

    def tell_score_if_new(self, session: Session) -> None:
        score, screen = session.results.score.tallies, self._screen
        if score and self._news.is_new("score", score):
            screen.write()
            outcome = evening_words.last_outcome(session, screen.tr)
            if outcome and self._table.match is None:
                screen.write(outcome)
            tell_score(score, session.info.game, screen, screen.tr("Tonight"))

    def is_asking(self, session: Session) -> bool:
        table = self._table
        is_free = session.is_through if table.match else not session.is_dealt_in
        is_by_hand = self._typing and table.options.is_by_hand and session.lobby is not None
        return is_by_hand and is_free and not (session.is_ready or session.has_closed)

    def _tell_host(self, session: Session, lobby: Lobby) -> None:
        screen, is_first = self._screen, "host" not in self._news
        if not self._news.is_new("host", lobby.info.host.key):
            return
        if is_first and (seatless := evening_words.node_without_a_seat(lobby, screen.tr)):
            screen.write(seatless)
        elif session.host and not is_first:
            screen.say("You are the host now.", style="bold")
            screen.say("Invite: {invite}", invite=session.host.invite.spelled())
        elif not is_first:
            name = evening_words.host_name(lobby, screen.tr)
            screen.say("{player} is the host now.", style="bold", player=name)

    def _tell_between_matches(self, session: Session, lobby: Lobby) -> None:
        screen, terms = self._screen, lobby.info.terms
        self.tell_score_if_new(session)
        if terms != self.terms_told:
            is_first, self.terms_told = self.terms_told is None, terms
            if changed := evening_words.change_of_rules(session, screen.tr):
                screen.write(changed, "bold")
            elif not is_first:
                title = phrases.table_title(lobby.info, screen.tr)
                screen.say("The rules are now: {title}", style="bold", title=title)
        most = lobby.most_seats if lobby.scheduled else None
        if self._news.is_new("most seats", most) and most:
            screen.say("The table now seats {n} at most.", n=most)
        people = (each for each in lobby.people if each.is_here and each.kind != "node")
        waiting = [each.name for each in people if each.chair is None]
        if self._news.is_new("waiting", waiting) and waiting:
            names = ", ".join(shown_names(waiting, screen.tr))
            screen.say("Waiting for a seat: {names}", names=names)
