"""Sentences about an evening that the terminal and the page both say."""

from collections.abc import Sequence
from dataclasses import replace

from p2pcards.errors import BadInput
from p2pcards.table import Evening, Person, Stay, Tally, best_first
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.ui import phrases
from p2pcards.ui.bot_names import shown_names, translated_name
from p2pcards.ui.lent_names import unmarked


def score_rows(score: Sequence[Tally], tr: Translator) -> list[tuple[str, Tally]]:
    """The fewest losses first."""
    tallies = best_first(score)
    return list(zip(shown_names([tally.name for tally in tallies], tr), tallies, strict=True))


def score_headings(game: str, tr: Translator) -> list[str]:
    return [tr("Deals"), tr.for_game(game).word(phrases.loss_word(game)), tr("Forfeits")]


def keeper_name(evening: Evening, tr: Translator) -> str:
    return shown_names([evening.info.keeper.name], tr)[0]


def keeper_without_a_seat(evening: Evening, tr: Translator) -> str | None:
    if evening.person(evening.info.keeper.key):
        return None
    return tr(
        "{player} keeps this table and has no seat. It passes the moves on and files every "
        "transcript, and sees what a spectator sees.",
        player=keeper_name(evening, tr),
    )


def last_outcome(evening: Evening, tr: Translator) -> str | None:
    """By the keeper's word."""
    deal = evening.deal
    if deal is None or deal.outcome is None:
        return None
    charter, outcome = deal.charter, deal.outcome
    tr = replace(tr.for_game(charter.game), names=shown_names(charter.names, tr))
    what = Text("It has no result.")
    if outcome.forfeit:
        what = Text("The others went on without {seat}.", seat=outcome.forfeit)
    elif outcome.losers is not None:
        try:
            what = phrases.result(charter.game, len(charter.members), outcome.losers)
        except BadInput:
            what = Text("Lost by: {seat}.", seat=outcome.losers)
    return tr("Deal {n}: {what}", n=deal.number, what=what)


def what_we_wait_for(stay: Stay, own_key: bytes, tr: Translator) -> str:
    """Between two deals, or during one that is not ours."""
    evening = stay.evening
    if stay.has_closed:
        return tr("The table has closed.")
    if stay.has_lost_the_keeper or evening is None:
        if stay.heir is None:
            return tr("No link to the host. Trying again…")
        heir = translated_name(stay.heir.name, tr)
        return tr("No link to the host. If that lasts, {name} takes the table over.", name=heir)
    if not evening.is_between_deals:
        if stay.ticket.member is None or stay.is_dealt_in:
            return tr("Deal {n} is being played.", n=evening.info.deals)
        return tr("Deal {n} is being played. You wait for the next.", n=evening.info.deals)
    seated = [person for person in evening.people if person.chair is not None]
    own = evening.person(own_key)
    if own and own.chair is None and len(seated) == evening.info.seats:
        return tr("All seats are taken. You take a loser's seat after the next deal.")
    if free := evening.info.seats - len(seated):
        return tr("The game starts when {n} more {n|player sits|players sit} down.", n=free)
    slow = [p.name for p in seated if p.status != "ready" and p.key != own_key]
    if slow:
        return tr("Not ready yet: {names}", names=", ".join(shown_names(slow, tr)))
    if own and not stay.is_ready:
        return tr("Everybody else is ready.")
    return tr("Dealing…" if evening.deal else "Waiting for the host to start…")


def who_waits_for_us(stay: Stay, own_key: bytes, tr: Translator) -> str | None:
    """For somebody who has not yet asked for the next deal."""
    evening = stay.evening
    if not (evening and evening.deal and evening.is_between_deals and evening.person(own_key)):
        return None
    ready = [p.name for p in evening.people if p.kind == "person" and p.status == "ready"]
    if stay.is_ready or stay.has_closed or not ready:
        return None
    return tr(
        "Ready: {names}. If you take long, the next deal may begin without you.",
        names=", ".join(shown_names([unmarked(name) for name in ready], tr)),
    )


def twins(stay: Stay) -> list[tuple[Tally, Person]]:
    """For the keeper: somebody here under a new key, whose name has a score under an old one."""
    evening = stay.evening
    if not (stay.keeper and evening and evening.is_between_deals):
        return []
    here = [person for person in evening.people if person.status != "away"]
    away = [tally for tally in evening.score if all(tally.key != each.key for each in here)]
    return [
        (old, new)
        for old in away
        for new in here
        if unmarked(old.name).casefold() == unmarked(new.name).casefold()
    ]


WENT_ON = Text("The table went on without you while you were away.")
