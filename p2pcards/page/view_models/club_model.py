"""This module builds a member's view model of a club night."""

from p2pcards.page.view_models.club_shapes import ClubLine, ClubMember
from p2pcards.table import Table
from p2pcards.translator import Translator
from p2pcards.wording import club_words


def view_model(table: Table, tr: Translator) -> ClubMember | None:
    lobby = table.session and table.session.lobby
    if not (lobby and (notice := lobby.club)):
        return None
    return ClubMember(
        club=club_words.name_of(lobby.info.host.name, tr),
        where=club_words.where(notice, tr),
        table=0 if notice.is_over else notice.table,
        is_over=notice.is_over,
        standing=club_words.standing(notice, tr),
        leaders=[
            ClubLine(
                place=line.place,
                name=club_words.name_of(line.name, tr),
                points=club_words.points(line.hundredths, tr),
                finalist=line.is_a_finalist,
                you=line == notice.own,
            )
            for line in notice.lines
        ],
    )
