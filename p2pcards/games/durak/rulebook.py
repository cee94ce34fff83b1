"""Durak's rules in words, as they hold at one table."""

from collections.abc import Iterator

from p2pcards.games.boards import Words
from p2pcards.games.options import Options


def paragraphs(options: Options, tr: Words) -> Iterator[str]:
    yield tr("Get rid of your cards. The last player left holding any is the durak, the fool.")
    yield _deal(options, tr)
    yield tr(
        "The attacker leads one or more cards of one rank. The defender beats each with a higher "
        "card of its suit or with a trump, or else takes everything on the table."
    )
    yield _throwing_in(options, tr)
    if options["variant"] == "perevodnoy":
        yield tr(
            "This is Perevodnoy: a defender who has beaten nothing yet may add a card of the same "
            "rank and transfer the attack. The next player must hold as many cards as then lie on "
            "the table."
        )
    else:
        yield tr("This is Podkidnoy: an attack can't be transferred.")
    yield tr(
        "After each bout, hands are drawn up to six. A defender who beat everything leads next; "
        "one who took loses the turn."
    )


def _deal(options: Options, tr: Words) -> str:
    size = int(options["deck"])
    deal = tr(
        "The deck has {n} {n|card|cards}, from the {lowest} to the ace. Each player gets six, and "
        "a card is turned up to set trumps.",
        n=size,
        lowest=15 - size // 4,
    )
    lead = {
        "trump": tr("Whoever holds the lowest trump shows it, and leads."),
        "after-dealer": tr("The player at the dealer's left leads."),
        "at-dealer": tr("The player at the dealer's right leads, against the dealer."),
    }[str(options["lead"])]
    return f"{deal} {lead}"


def _throwing_in(options: Options, tr: Words) -> str:
    if options["throwers"] == "all":
        who = tr("All the others may throw in cards of any rank that is on the table.")
    else:
        who = tr(
            "Only the defender's two neighbours may throw in, with any rank that is on the table."
        )
    limit = {
        "6": tr("A bout has six attacks at most, and no more than the defender held."),
        "5-first": tr(
            "A bout has five attacks at most until the first discard, then six, and never more "
            "than the defender held."
        ),
        "hand": tr("A bout may have as many attacks as the defender held cards."),
    }[str(options["limit"])]
    return f"{who} {limit}"
