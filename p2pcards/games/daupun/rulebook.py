"""This module puts Daupun's rules into words, as they hold at one table."""

from collections.abc import Iterator

from p2pcards.cards import Card
from p2pcards.games.boards import Picture, Words
from p2pcards.games.daupun.rules import CANTRO, Daupun
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.games.options import Options


def paragraphs(options: Options, tr: Words) -> Iterator[str | Picture]:
    cantros = int(options["cantros"])
    yield tr(
        "A game for two by Saïd Galdseid. The first to {goal} stones, or {n} {n|cantro|cantros}, "
        "wins. Stones come from a bank, never from the opponent.",
        goal=CANTRO * cantros,
        n=cantros,
    )
    yield tr(
        "The deck has 40 cards: the ace, 2 to 7, jack, queen and king of each suit. Aces are worth "
        "1, jacks 8, queens 9 and kings 10."
    )
    yield Picture(
        tr("What the cards are worth. Suits add nothing."),
        [(str(VALUES[card]), card) for card in map(Card, ("AS", "2H", "7C", "JD", "QS", "KH"))],
    )
    yield tr(
        "Each round a coin picks the dealer, and the other player moves first. Your five cards are "
        "your field. Bring it to 25 or more, and then stay. If you can't, leave the round."
    )
    yield Picture(
        tr("This field is worth enough to stay."), [("3 + 4 + 5 + 7 + 8 = 27", "3C 4D 5H 7S JC")]
    )
    yield tr(
        "In a turn you may discard to your face-up reserve, which holds five cards, and draw as "
        "many. Or exchange one to three cards with your reserve: five cards in a round at most, "
        "and after an exchange you can't discard."
    )
    yield _tricks(options, tr)
    yield tr(
        "A trick weighs its position (5 for the first, 1 for the last) plus the difference of its"
        " values. Ties are annulled, and the three heaviest tricks count: of two that weigh the "
        "same, the earlier. If ties leave fewer than three, only the heaviest counts, and if all "
        "five tie nobody gains."
    )
    yield _scoring(options, tr)
    yield _five_tricks(options, tr)
    yield _betting(options, tr)
    yield tr(
        "If you fold or leave, the opponent gains the stake, and 1 stone at least. If you fold to "
        "a raise, they also gain your own last offer. So with a stake of 5, a bet of 20 and a "
        "raise to 21, your fold gives them 25."
    )
    yield from _about_presets(options, tr)


def _tricks(options: Options, tr: Words) -> str:
    if options["tricks"] == "high":
        winner = tr("The higher value wins the trick, and its player leads the next.")
    else:
        winner = tr("The lower value wins the trick, and its player leads the next.")
    alone = tr("If one player has stayed, the other goes on alone.")
    start = tr(
        "When both have stayed, five tricks are played. Whoever did not deal leads the first. You "
        "must always play your lowest card."
    )
    tie = tr("Equal values tie, and then the higher suit leads: spades, clubs, diamonds, hearts.")
    return f"{alone} {start} {winner} {tie}"


def _scoring(options: Options, tr: Words) -> str:
    scoring = tr(
        "Whoever has most of the tricks that count gains the stake, and their own tricks' weights"
        " times their number. If they also took more of the five, their field adds a bonus: 1 for"
        " a field of 25, 1 + 2 for 26, 1 + 2 + 3 for 27, and so on."
    )
    if options["cap"] == "none":
        return scoring
    cap = tr(
        "The cap is {n}: tricks and bonus together add no more than that to the stake.",
        n=options["cap"],
    )
    return f"{scoring} {cap}"


def _five_tricks(options: Options, tr: Words) -> Picture:
    tricks = ["AC/3C", "2S/4D", "2D/5H", "KH/7S", "KS/JC"]
    weights = ["5+2=7", "4+2=6", "3+3=6", "2+3=5", "1+2=3"]
    if options["tricks"] == "low":  # The other field wins the same tricks.
        tricks = ["/".join(reversed(trick.split("/"))) for trick in tricks]
    caption = tr(
        "Five tricks with their weights, your cards on top. The last two are the lightest, and "
        "are annulled. You won the other three: (7 + 6 + 6) × 3 = 57."
    )
    return Picture(caption, list(zip(weights, tricks, strict=True)))


def _betting(options: Options, tr: Words) -> str:
    if options["ante"]:
        stake = tr("The ante is {n}: each round's stake starts at that.", n=options["ante"])
    else:
        stake = tr("Each round's stake starts at 0.")
    bets = tr(
        "Before you discard, exchange or play to one of the first three tricks, you may bet 2 "
        "stones or more. The opponent accepts, which adds them to the stake, or raises, or folds. "
        "Stake and offer together may not pass {goal}.",
        goal=CANTRO * int(options["cantros"]),
    )
    more = tr(
        "A bet before the tricks binds you to discard or exchange in that turn. A white stone "
        "counts 1, and a black one 5."
    )
    return f"{stake} {bets} {more}"


def _about_presets(options: Options, tr: Words) -> Iterator[str]:
    long_game = Daupun.presets["long game"]
    if Daupun.presets["designer's rules"].items() <= options.items():
        yield tr(
            "These are the designer's rules, under which one round's tricks usually pay more than "
            "a cantro. The long game lasts several rounds: each stake starts at an ante of {ante}, "
            "and tricks and bonus are capped at {cap}.",
            **long_game,
        )
    elif long_game.items() <= options.items():
        yield tr("This is the long game: its ante and cap make a match last, and make bets count.")
