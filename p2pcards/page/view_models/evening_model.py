"""This module builds the view model of an evening: its people, score, chat, and what is next."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards.audit.score import Tally
from p2pcards.crypto.signing import fingerprint
from p2pcards.names import is_lent, unmarked
from p2pcards.page.view_models import party_model, shapes
from p2pcards.table import Session, Table
from p2pcards.translator import Translator
from p2pcards.wording import evening_words
from p2pcards.wording.seat_names import shown_names, translated_name


def view_model(table: Table, tr: Translator) -> shapes.Evening | None:
    session = table.session
    lobby = session and session.lobby
    if not (session and lobby and table.is_evening):
        return None
    info, own_key = lobby.info, table.own_key
    people = [person for person in lobby.people if person.kind != "node"]
    names = shown_names([unmarked(person.name) for person in people], tr)
    return shapes.Evening(
        deals=info.matches,
        terms=info.terms.hex(),
        in_play=not lobby.is_between_matches,
        ready=session.is_ready or info.is_club,
        closed=session.has_closed,
        status=evening_words.what_we_wait_for(session, own_key, tr),
        hurry=evening_words.who_waits_for_us(session, own_key, tr),
        last_outcome=evening_words.last_outcome(session, tr),
        changed=None if session.has_closed else evening_words.change_of_rules(session, tr),
        seatless=evening_words.node_without_a_seat(lobby, tr),
        successor=translated_name(session.successor.name, tr) if session.successor else None,
        people=[
            shapes.Person(
                name=name,
                key=fingerprint(person.key),
                bot=person.kind == "bot",
                status=person.status,
                waits=person.chair is None,
                you=person.key == own_key,
                held_by=evening_words.host_name(lobby, tr) if is_lent(person.name) else None,
                level=party_model.bot_level(person.level, tr),
            )
            for name, person in zip(names, people, strict=True)
        ],
        score=score(_by_present_keys(session), info.game, tr),
        offer=shapes.NextMatch(game=info.game, seats=lobby.most_seats, options=dict(info.options)),
    )


def score(tallies: Sequence[Tally], game: str, tr: Translator) -> shapes.ScoreTable:
    headings, rows = evening_words.score_table(tallies, game, tr)
    return shapes.ScoreTable(
        headings=headings,
        rows=[
            shapes.ScoreRow(name=name, key=fingerprint(tally.key), counts=counts)
            for name, tally, counts in rows
        ],
        note=tr(evening_words.ABOUT_CLAIMS) if any(each.claims for each in tallies) else None,
    )


def chat(table: Table, tr: Translator) -> list[shapes.ChatLine]:
    keys = table.match.charter.keys if table.match else []
    lines = []
    for number, key, name, text in table.chat:
        seat = keys.index(key) if key in keys else None
        shown = shown_names([unmarked(name)], tr)[0] if seat is None else tr.names[seat]
        lines.append(shapes.ChatLine(number=number, seat=seat, name=shown, line=text))
    return lines


def _by_present_keys(session: Session) -> list[Tally]:
    """Put each tally under the key that its person is here with, which may be an earlier one."""
    score = session.results.score
    here = {score.members.key_of(each.key): each.key for each in session.members.here}
    return [replace(tally, key=here.get(tally.key, tally.key)) for tally in score.tallies]
