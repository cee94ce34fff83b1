"""The positions that ask most of a screen. Each deals a new match, and plays up to one."""

STRONG_FIELDS = "5S 6S 7S JS QS", "4H 6H 7H JH KH"


def fullest_bout(table):
    """Six seats. We took five bouts of four, and now must beat the sixth attack of a bout."""
    low_cards = [" ".join(rank + suit for rank in "234567") for suit in "SHDC"]
    hands = "8H 9H 10H JH QH KH", "8S 8D 8C AS AD AC", *low_cards
    table.deal("durak", *hands, stock="AH", first=5, deck=52, variant="perevodnoy")
    while True:
        view = table.match.view_of(table.match.view.due)
        if view.seat == 0 and len(view.table["bout"]) == 6:
            return table
        if view.table["defender"] != 0:
            verbs, choose = ("take", "pass", "attack"), max
        elif view.table["limit"] == 6 and len(table.match.view.hand) + len(view.table["bout"]) > 25:
            verbs, choose = ("attack", "beat", "pass"), min
        else:
            verbs, choose = ("attack", "pass", "take"), min
        moves = next(found for verb in verbs if (found := with_verb(verb, view)))
        table.play(str(choose(moves, key=ranks_in)))


def with_verb(verb, view):
    return [move for move in view.legal if move.verb == verb]


def ranks_in(move):
    return [card.rank for card in (*move.cards, *move.others)]


def kings_to_beat(table):
    """Clubs are trumps, and K♥ and K♦ wait. K♣ beats either or transfers; K♠ only transfers."""
    hands = "AD KS KC 6H 7H 8C", "6S 7S 8S 9S 10S JS", "KH KD 6D 7D 8D 9D"
    table.deal("durak", *hands, stock="6C", first=2, variant="perevodnoy")
    return table.play("attack KH KD")


def full_reserves(table):
    """Daupun, with every kind of button."""
    table.deal("daupun", *STRONG_FIELDS, stock="KS KD KC QD", ante=5, cantros=3)
    return table.play("discard 5S 6S 7S JS, discard 4H 6H 7H JH KH")


def raised(table):
    table.deal("daupun", *STRONG_FIELDS, ante=5, cantros=3)
    return table.play("stay, stay, play 5S, play 4H, play 6S, play 6H, bet 20, raise 21")


def our_turn(table):
    """A coin says who begins a round of Daupun."""
    if not table.match.my_turn:
        table.play(f"discard {table.match.view_of(1).hand[0]}")
    return table


def showdown(table):
    """The page has been shown all but the last card."""
    table.deal("daupun", *STRONG_FIELDS).play("stay, stay")
    for _ in range(9):
        table.play_any()
    return table.show().play_any()
