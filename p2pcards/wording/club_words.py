"""This module has what a club night says to one of its members, on any screen."""

from collections.abc import Sequence

from p2pcards.names import unmarked
from p2pcards.table import ClubNotice, RankedName, Session
from p2pcards.translator import Translator
from p2pcards.wording.seat_names import shown_names


def points(hundredths: int, tr: Translator) -> str:
    written = f"{hundredths / 100:.2f}".rstrip("0").rstrip(".")
    return written.replace(".", ",") if tr.language == "ru" else written


def name_of(name: str, tr: Translator) -> str:
    return shown_names([unmarked(name)], tr)[0]


def champions(names: Sequence[str], tr: Translator) -> str:
    listed = ", ".join(name_of(name, tr) for name in names)
    return tr("{n|Champion|Champions}: {names}", n=min(len(names), 2), names=listed)


def where(notice: ClubNotice, tr: Translator) -> str:
    """Say in a few words where the member is to be."""
    if notice.is_over:
        return champions(notice.champions, tr) if notice.champions else tr("The night is over")
    if notice.table:
        if notice.is_final:
            return tr("The final")
        return tr("Round {round}, table {table}", round=notice.round, table=notice.table)
    if notice.stage == "at the door":
        return tr("Waiting to be checked in")
    if notice.stage == "dropped":
        return tr("You are out of tonight's rounds")
    if notice.stage == "bye" and not notice.is_final:
        return tr("Round {round}: you have a bye", round=notice.round)
    if notice.is_final:
        return tr("The final is on")
    return tr("You are checked in")


def what_next(session: Session, notice: ClubNotice, tr: Translator) -> str:
    if notice.is_over:
        return tr("Thank you for playing.")
    if session.has_closed:
        return tr("The table has closed.")
    if session.has_lost_the_host:
        return tr("No link to the club. Your points are safe. Trying again…")
    if session.saved_seat.member is None:
        return tr("You see the table that the room's screen shows.")
    if notice.stage == "seated":
        people = session.lobby.people if session.lobby else ()
        away = [each.name for each in people if each.chair is not None and not each.is_here]
        if away:
            return tr("Not ready yet: {names}", names=", ".join(shown_names(away, tr)))
        return tr("Take your seat. The cards come by themselves.")
    if notice.stage == "playing":
        return tr("Your table is playing.")
    if notice.stage == "void":
        return tr("That match has no result, so it may be dealt again.")
    if notice.stage in ("at the door", "dropped"):
        return tr("The organiser can check you in.")
    if notice.is_final or notice.round > notice.rounds:
        return tr("The champion is named here when it ends.")
    if notice.stage == "bye":
        return tr("You sit this round out, and get the average of its points.")
    if notice.stage == "played":
        return tr("Waiting for the other tables and the organiser.")
    return tr("Your table shows here when the next round is called.")


def status(session: Session, notice: ClubNotice, tr: Translator) -> str:
    """Give a page's one line. The end of a match may have room for no more than that."""
    if not session.is_through or session.has_lost_the_host:
        return what_next(session, notice, tr)
    what = where(notice, tr) if notice.is_over else what_next(session, notice, tr)
    return ". ".join(filter(None, (standing(notice, tr), what)))


def standing(notice: ClubNotice, tr: Translator) -> str | None:
    if notice.own is None or not notice.leaders:
        return None
    return tr(
        "Place {place} of {of} · Points: {points}",
        place=notice.own.place,
        of=notice.ranked,
        points=points(notice.own.hundredths, tr),
    )


def ranking_cells(line: RankedName, tr: Translator) -> list[str]:
    return [str(line.place), name_of(line.name, tr), points(line.hundredths, tr)]
