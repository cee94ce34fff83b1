"""This module carries out a table's writes on a home, and reads back what they left there."""

import secrets
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.audit.verdict import Findings, judge
from p2pcards.bots.spec import anchored
from p2pcards.errors import DamagedMatch
from p2pcards.store.home import SEAL_STEP, Home, StoredMatch, StoredMessage
from p2pcards.store.transcript import Transcript
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.outputs import Load, LoadResults, SavedMatch
from p2pcards.table.saved import SavedEvening, SavedResult, score_of
from p2pcards.table.saved_seat import OwnBot, SavedSeat
from p2pcards.table.writes import (
    AddMatch,
    AddMessage,
    AddPastMatch,
    AddTranscript,
    AmendSavedSeat,
    AmendSetup,
    CloseMatch,
    DropSavedSeat,
    KeepEvening,
    KeepLink,
    KeepResult,
    KeepSavedSeat,
    RememberKey,
    SetStanding,
    Write,
)


def store(home: Home, *writes: Write) -> None:
    """Make these writes, all or nothing. They are on the disk when this returns."""
    with home.transaction():
        for write in writes:
            _carry_out(write, home)


def _carry_out(write: Write, home: Home) -> None:
    match write:
        case KeepSavedSeat(saved_seat):
            home.keep_saved_seat(saved_seat.id, _encoded_saved_seat(saved_seat), saved_seat.match)
        case AmendSavedSeat(saved_seat):
            home.amend_saved_seat(saved_seat.id, _encoded_saved_seat(saved_seat))
        case DropSavedSeat(table):
            home.drop_saved_seat(table)
        case KeepEvening(table, evening):
            home.keep_evening(table, wire.encode(evening))
        case KeepResult(table, result):
            home.keep_result(table, result.match, wire.encode(result))
        case AddMatch(setup, deck_keys):
            if not home.match(setup.id):
                home.add_match(setup.charter, _encoded_setup(setup), deck_keys)
        case AddTranscript():
            _add_transcript(write, home)
        case AmendSetup(setup):
            home.amend_setup(setup.id, _encoded_setup(setup))
        case AddMessage(match, signed, None):
            home.add_messages(match, [StoredMessage(signed)])
        case AddMessage(match, signed, (seat, step)):
            own_step = SEAL_STEP if step is None else step
            home.add_messages(match, [StoredMessage(signed, seat, own_step)])
        case SetStanding(match, standing):
            home.set_result(match, standing.verdict, standing.losers, standing.forfeit)
        case CloseMatch(match):
            home.close_match(match)
        case RememberKey(member):
            home.meet([member])
        case KeepLink(link):
            home.keep_link(link)
        case AddPastMatch(transcript, findings):
            add_past_match(home, transcript, findings)


def add_past_match(home: Home, transcript: Transcript, found: Findings) -> bool:
    """Store a match of an earlier key of ours as the oldest, and say whether the home lacked it."""
    charter = transcript.charter
    if home.match(charter.id):
        return False
    contacts = ((),) * (len(charter.keys) + len(charter.relay_keys))
    # We don't know its table's secret, and with none any spectator could ask us for the log.
    setup = MatchSetup(charter, bytes(4), secrets.token_bytes(16), (), contacts, is_relay=True)
    with home.transaction():
        home.add_match(charter, setup.encode(), {})
        if found.date is not None:
            home.backdate(charter.id, found.date)
        home.add_messages(charter.id, [StoredMessage(each) for each in transcript.messages])
        home.set_result(charter.id, found.verdict, found.losers, found.forfeit)
        home.close_match(charter.id)
    return True


def _add_transcript(write: AddTranscript, home: Home) -> None:
    """A match of ours stays open if only our own seal is missing, which we can still give."""
    setup, messages, standing = write
    is_new = home.match(setup.id) is None
    if is_new:
        home.add_match(setup.charter, setup.encode(), {})
    held = {message.payload for message in home.messages(setup.id)}
    home.add_messages(setup.id, [StoredMessage(m) for m in messages if m.payload not in held])
    # What we held already may complete it.
    found = judge(home.transcript(setup.charter)) if held else standing
    found = standing if found.verdict == "damaged" else found
    home.set_result(setup.id, found.verdict, found.losers, found.forfeit)
    if is_new or found.losers is None or found.verdict == "fair":
        home.close_match(setup.id)


def _anchored(bot: str | None) -> str | None:
    """Fix a bot's path, since whoever resumes may do so from another folder."""
    return bot and anchored(bot, Path())


def _encoded_saved_seat(saved_seat: SavedSeat) -> bytes:
    bots = tuple(OwnBot(sibling, anchored(bot, Path())) for sibling, bot in saved_seat.notes.bots)
    notes = replace(saved_seat.notes, bots=bots)
    return wire.encode(replace(saved_seat, bot=_anchored(saved_seat.bot), notes=notes))


def _encoded_setup(setup: MatchSetup) -> bytes:
    own_seats = tuple(replace(own, bot=_anchored(own.bot)) for own in setup.own_seats)
    return replace(setup, own_seats=own_seats).encode()


def setup_of(stored: StoredMatch, home: Home) -> MatchSetup | None:
    """Return a stored match's setup. If that is damaged, set the match aside and return None."""
    try:
        return MatchSetup.decode(stored.charter, stored.setup)
    except wire.Malformed:
        home.set_aside(stored.charter.id)
        return None


def load(home: Home, action: Load | LoadResults) -> None:
    """Answer the machine's question."""
    if isinstance(action, LoadResults):
        return action.then(results_at(home, action.table), evening_at(home, action.table))
    stored, match = home.match(action.match), action.match
    setup = stored and setup_of(stored, home)
    if stored and not setup and action.in_order_to_run:
        raise DamagedMatch(match)
    saved = SavedMatch(setup, home.deck_keys(match), home.messages(match)) if setup else None
    return action.then(saved)


def results_at(home: Home, table: bytes) -> list[SavedResult]:
    """Return a table's results.

    A damaged one is left out, and the next peer that we meet there sends it again.
    """
    results = []
    for stored in home.results_at(table):
        with suppress(wire.Malformed):
            results.append(wire.decode_stored(stored, SavedResult))
    return results


def evening_at(home: Home, table: bytes) -> SavedEvening | None:
    return _decoded_evening(home.evening_at(table) or b"")


def past_evenings(home: Home) -> list[tuple[SavedEvening, float]]:
    """Return the evenings that have a score, each with its time, newest first."""
    evenings = []
    for table, stored, started in home.evenings():
        evening = _decoded_evening(stored)
        if evening and (results := results_at(home, table)):
            score = score_of(results, home.known_keys.links.members(evening.vouchers))
            evening = replace(evening, matches=score.matches, score=score.tallies)
        if evening and evening.score:
            evenings.append((evening, started))
    return evenings


def _decoded_evening(stored: bytes) -> SavedEvening | None:
    try:
        evening: SavedEvening = wire.decode_stored(stored, SavedEvening)
    except wire.Malformed:
        return None
    return evening


def saved_seats_in(home: Home) -> list[tuple[SavedSeat, float]]:
    """Return the saved seats, each with its time, newest first. A damaged one is left out."""
    saved_seats = []
    for saved_seat, issued in home.saved_seats():
        with suppress(wire.Malformed):
            saved_seats.append((SavedSeat.decode(saved_seat), issued))
    return saved_seats
