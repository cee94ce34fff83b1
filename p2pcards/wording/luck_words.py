"""This module puts luck in words, for the terminal and the page."""

from p2pcards.audit.luck import Bar, Measure, Record
from p2pcards.text import Text
from p2pcards.wording.audit_words import game_title

PROVES_NOTHING = Text(
    "These figures describe the deal. It is the proofs, not the statistics, that show it was "
    "fair: fair deals give bad hands too, and among many figures a few are always rare."
)
HOW_COUNTED = Text(
    "Only cards dealt face down count, and a card's value is its strength in the game. Odds "
    "marked “about” are estimates; the others are exact."
)
NOTHING_OPENED = Text("No hand was opened, so there is no luck to measure.")
NO_ODDS = Text("No odds are given for that, since the play decides how many cards are drawn.")

_RAREST_ESTIMATE = 1000


def label(measure: Measure) -> Text:
    deals, cards = len(measure.samples), measure.cards
    match measure.scope, measure.quantity:
        case "opening", "trumps" if deals == 1:
            return Text("Trumps in the opening hand")
        case "opening", "trumps":
            return Text("Trumps in {n} opening {n|hand|hands}", n=deals)
        case "opening", _ if deals == 1:
            return Text("Value of the opening hand")
        case "opening", _:
            return Text("Value of {n} opening {n|hand|hands}", n=deals)
        case _, "trumps":
            return Text("Trumps in all {n} {n|card|cards} dealt", n=cards)
    return Text("Value of all {n} {n|card|cards} dealt", n=cards)


def odds(measure: Measure) -> Text | None:
    """Say how often chance gives so little or less."""
    if (chance := measure.so_poor) is None:
        return None
    if chance >= 0.995:
        return Text("over 99 in 100")
    if not measure.exact and chance < 1 / _RAREST_ESTIMATE:
        return Text("under 1 in {n}", n=_RAREST_ESTIMATE)
    if chance < 1e-6:
        return Text("under 1 in a million")
    if chance >= 0.1:
        often = Text("{n} in 100", n=round(chance * 100))
    else:
        often = Text("1 in {n}", n=round(1 / chance))
    return often if measure.exact else Text("about {odds}", odds=often)


def record_title(record: Record) -> Text:
    return Text(
        "{game}: your luck over {n} {n|match|matches}",
        game=game_title(record.game),
        n=record.matches,
    )


def left_out(record: Record) -> Text:
    return Text(
        "Left out: {n} {n|match|matches} in which your hand was never opened.", n=record.left_out
    )


def tally_title(measure: Measure) -> Text:
    if measure.quantity == "trumps":
        return Text("Your opening hands, by their number of trumps")
    return Text("Your opening hands, by their value")


def span(bar: Bar) -> str:
    return str(bar.low) if bar.low == bar.high else f"{bar.low}–{bar.high}"
