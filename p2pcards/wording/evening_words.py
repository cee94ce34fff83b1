"""This module has the sentences about an evening that the terminal and the page both say."""

from collections.abc import Sequence
from dataclasses import replace

from p2pcards.audit.score import Tally, best_first
from p2pcards.errors import BadInput
from p2pcards.names import unmarked
from p2pcards.table import Lobby, Session
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import club_words, phrases
from p2pcards.wording.seat_names import shown_names, translated_name

ABOUT_CLAIMS = Text(
    "A claim is one side's word that a player dropped out. Its match isn't counted."
)


def score_table(
    score: Sequence[Tally], game: str, tr: Translator
) -> tuple[list[str], list[tuple[str, Tally, list[int]]]]:
    """Return the headings, and each row's name, tally and counts, the fewest losses first."""
    columns = 4 if any(tally.claims for tally in score) else 3
    losses = tr.for_game(game).word(phrases.loss_word(game))
    tallies = best_first(score)
    rows = [
        (name, each, [each.matches, each.losses, each.forfeits, each.claims][:columns])
        for name, each in zip(shown_names([t.name for t in tallies], tr), tallies, strict=True)
    ]
    return [tr("Matches"), losses, tr("Forfeits"), tr("Claims")][:columns], rows


def host_name(lobby: Lobby, tr: Translator) -> str:
    return shown_names([lobby.info.host.name], tr)[0]


def node_without_a_seat(lobby: Lobby, tr: Translator) -> str | None:
    if lobby.node is None:
        return None
    return tr(
        "{player} is the host and has no seat. It passes the moves on and files every "
        "transcript, and sees what a spectator sees.",
        player=shown_names([lobby.node.name], tr)[0],
    )


def last_outcome(session: Session, tr: Translator) -> str | None:
    scheduled = session.lobby.scheduled if session.lobby else None
    if scheduled is None or not scheduled.is_over:
        return None
    charter, result = scheduled.charter, session.results.get(scheduled.charter.id)
    tr = replace(tr.for_game(charter.game), names=shown_names(charter.names, tr))
    what = Text("It has no result.")
    if result and result.played.forfeited:
        what = Text("The others went on without {seat}.", seat=result.played.forfeited)
    elif result and result.played.forfeit:
        what = Text("The match ended in a claim, and is not scored.")
    elif result and (losers := result.played.losers) is not None:
        try:
            what = phrases.result(charter.game, len(charter.members), losers)
        except BadInput:
            what = Text("Lost by: {seat}.", seat=losers)
    return tr("Match {n}: {what}", n=charter.number, what=what)


def change_of_rules(session: Session, tr: Translator) -> str | None:
    """Say what our user would be agreeing to, if that isn't what they last agreed to."""
    if (before := session.agreed_before) is None:
        return None
    return tr(
        "The rules have changed. They were: {old}. They are now: {new}.",
        old=phrases.table_title(before, tr),
        new=phrases.table_title(session.info, tr),
    )


def what_we_wait_for(session: Session, own_key: bytes, tr: Translator) -> str:
    """Say what we wait for between two matches, or during one that is not ours."""
    lobby = session.lobby
    if lobby and lobby.club:
        return club_words.status(session, lobby.club, tr)
    if session.has_closed:
        return tr("The table has closed.")
    if session.has_lost_the_host or lobby is None:
        if session.successor is None:
            return tr("No link to the host. Trying again…")
        name = translated_name(session.successor.name, tr)
        return tr("No link to the host. If that lasts, {name} becomes the host.", name=name)
    if not lobby.is_between_matches:
        if session.saved_seat.member is None or session.is_dealt_in:
            return tr("Match {n} is being played.", n=lobby.info.matches)
        return tr("Match {n} is being played. You wait for the next.", n=lobby.info.matches)
    seated = [person for person in lobby.people if person.chair is not None]
    own = lobby.person(own_key)
    if own and own.chair is None and len(seated) == lobby.info.seats:
        return tr("All seats are taken. You take a loser's seat after the next match.")
    if free := lobby.info.seats - len(seated):
        return tr("The game starts when {n} more {n|player sits|players sit} down.", n=free)
    slow = [p.name for p in seated if p.status != "ready" and p.key != own_key]
    if slow:
        return tr("Not ready yet: {names}", names=", ".join(shown_names(slow, tr)))
    if own and not session.is_ready:
        return tr("Everybody else is ready.")
    return tr("Dealing…" if lobby.scheduled else "Waiting for the host to start…")


def who_waits_for_us(session: Session, own_key: bytes, tr: Translator) -> str | None:
    """Say who is ready, to somebody who has not yet asked for the next match."""
    lobby = session.lobby
    if not (lobby and lobby.scheduled and lobby.is_between_matches and lobby.person(own_key)):
        return None
    ready = [p.name for p in lobby.people if p.kind in ("person", "lent") and p.status == "ready"]
    if session.is_ready or session.has_closed or lobby.club or not ready:
        return None
    return tr(
        "Ready: {names}. If you take long, the next match may begin without you.",
        names=", ".join(shown_names([unmarked(name) for name in ready], tr)),
    )
