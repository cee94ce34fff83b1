"""This module puts Durak's rules into words, as they hold at one table."""

from collections.abc import Iterator

from p2pcards.games.boards import Picture, Words
from p2pcards.games.options import Options


def paragraphs(options: Options, tr: Words) -> Iterator[str | Picture]:
    yield tr("Get rid of your cards. The last player left holding any is the durak, the fool.")
    if options["teams"] == "yes":
        yield tr(
            "Here two teams play, seated alternately, and you only ever attack an opponent. When "
            "you are out, the next partner takes your turns. The team that is left holding cards "
            "loses, all of it, and so does a team of which anyone resigns."
        )
    yield _deal(options, tr)
    if options["swap"] == "yes":
        yield tr(
            "Whoever holds the deck's lowest trump may, on their turn, swap it for the card that "
            "was turned up, as long as that is in the stock. They then move as usual."
        )
    yield tr(
        "Play goes in bouts. In a bout one player attacks, and the next defends. It ends when the "
        "defender has beaten every card, and they all go to the discard, or has taken them."
    )
    yield tr(
        "The attacker leads one or more cards of one rank. The defender beats each with a higher "
        "card of its suit or with a trump, or else takes everything on the table."
    )
    yield Picture(
        tr("Here hearts are trumps."),
        [
            (tr("A higher spade beats it"), "10S/QS"),
            (tr("So does any trump"), "AC/9H"),
            (tr("A trump needs a higher trump"), "JH/KH"),
        ],
    )
    yield _throwing_in(options, tr)
    if options["throwers"] != "none":
        yield Picture(
            tr("Only the ranks on the table may be thrown in."),
            [(tr("On the table"), "10S/QS"), (tr("These may be thrown in"), "10D QC")],
        )
    if options["variant"] == "perevodnoy":
        yield " ".join(_transferring(options, tr))
        yield Picture(
            tr("The next player must now beat both."),
            [(tr("The attack"), "9S"), (tr("The defender adds a nine"), "9S 9D")],
        )
    elif options["throwers"] == "none":
        yield tr("This is Prostoy: an attack can't be transferred.")
    else:
        yield tr("This is Podkidnoy: an attack can't be transferred.")
    yield tr(
        "After each bout, hands are drawn up to six. A defender who beat everything leads next; "
        "one who took loses the turn."
    )
    yield tr(
        "A durak who ends by taking cards of the deck's lowest rank gets them as epaulettes. That "
        "changes no score."
    )


def _transferring(options: Options, tr: Words) -> Iterator[str]:
    yield tr(
        "This is Perevodnoy: a defender who has beaten nothing yet may add a card of the same "
        "rank and transfer the attack. The next player must hold as many cards as then lie on "
        "the table."
    )
    if options["showing"] == "yes":
        yield tr("Once in a bout, it is enough to show the trump of that rank, and keep it.")
    if options["transfers"] == "after-first":
        yield tr("The first bout of a match can't be transferred.")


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
    who = {
        "all": tr("All the others may throw in cards of any rank that is on the table."),
        "neighbours": tr(
            "Only the defender's two neighbours may throw in, with any rank that is on the table."
        ),
        "attacker": tr("Only the attacker may throw in, with any rank that is on the table."),
        "none": tr("Nobody throws in."),
    }[str(options["throwers"])]
    if options["throwers"] == "all" and options["teams"] == "yes":
        who = tr("The defender's opponents may throw in cards of any rank that is on the table.")
    limit = {
        "6": tr("A bout has six attacks at most, and no more than the defender held."),
        "5-first": tr(
            "A bout has five attacks at most until the first discard, then six, and never more "
            "than the defender held."
        ),
        "hand": tr("A bout may have as many attacks as the defender held cards."),
    }[str(options["limit"])]
    return f"{who} {limit}"
