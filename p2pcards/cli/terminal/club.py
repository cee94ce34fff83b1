"""This module tells a member of a club night where to sit, and how they stand."""

from p2pcards.cli.terminal.evening import EveningTeller
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.screen import Screen
from p2pcards.table import ClubNotice, Session
from p2pcards.wording import club_words, phrases


def tell_leaders(notice: ClubNotice, screen: Screen) -> None:
    rows = [club_words.ranking_cells(each, screen.tr) for each in notice.lines]
    for line in aligned(rows) or [screen.tr("No match has a result.")]:
        screen.write(line)


class ClubTeller(EveningTeller):
    """A `ClubTeller` tells what happens between a club night's matches. It asks nothing."""

    def catch_up(self, session: Session) -> None:
        lobby, screen, news = session.lobby, self._screen, self._news
        if not (lobby and (notice := lobby.club)):
            return
        if news.is_new("club", True):
            name = club_words.name_of(lobby.info.host.name, screen.tr)
            title = phrases.table_title(lobby.info, screen.tr)
            screen.say("Club night at {club}: {title}", style="bold", club=name, title=title)
        is_playing = self._table.match is not None and not session.is_through
        if notice.is_over:
            self.tell_score_if_new(session)
        elif news.is_new("where", where := club_words.where(notice, screen.tr)):
            screen.write(where, "bold cyan")
        if session.has_lost_the_host or not (is_playing or notice.stage == "playing"):
            self.tell_score_if_new(session)
            if news.is_new("next", what := club_words.what_next(session, notice, screen.tr)):
                screen.write(what, "dim")

    def tell_score_if_new(self, session: Session) -> None:
        notice, screen = session.lobby and session.lobby.club, self._screen
        if not notice:
            return
        if notice.is_over and self._news.is_new("leaders", notice.leaders):
            screen.write()
            tell_leaders(notice, screen)
            screen.write(club_words.where(notice, screen.tr), "bold")
        standing = club_words.standing(notice, screen.tr)
        if notice.stage != "playing" and self._news.is_new("standing", standing) and standing:
            screen.write(standing)

    def is_asking(self, session: Session) -> bool:
        return False
