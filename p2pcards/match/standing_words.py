"""This module words an accusation, a void match and a forfeit, for screens and audits alike."""

from collections.abc import Iterable

from p2pcards.match.outcome import Forfeit
from p2pcards.match.referee import Evidence
from p2pcards.text import Text


def accusation(evidence: Iterable[Evidence]) -> Text:
    first, *others = evidence
    said = Text("At step {step}: {what}", step=first.step, what=first.what)
    if others:
        return Text("{a} {b}", a=said, b=accusation(others))
    return said


def void_in_words(is_dealt: bool) -> Text:
    if not is_dealt:
        return Text("The match ended before a card was dealt, and counts for nobody.")
    return Text("The match was called off, and counts for nobody.")


def claim_in_words(forfeit: Forfeit) -> Text:
    """Tell a forfeit as the claimants' word, since nobody can prove that a seat was away."""
    names = {"seat": forfeit.seats, "other_seat": forfeit.by, "n": len(forfeit.by)}
    if not set(forfeit.seats).isdisjoint(forfeit.by):
        return Text("Each side says that the other was gone. Neither can prove it.")
    if forfeit.is_majority:
        said = Text("{other_seat} say that {seat} dropped out, and claim a forfeit.", **names)
    else:
        said = Text(
            "{other_seat} {n|says|say} that {seat} dropped out. That is one side's word.", **names
        )
    if forfeit.is_disputed:
        return Text("{what} It is disputed.", what=said)
    return said
