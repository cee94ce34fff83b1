"""This module has Durak's lessons: a first game, then throwing in, transfers and teams."""

from p2pcards.games.lessons import Deal, Do, Lesson, Say

_KEEP_THEM = "You may throw that in, but it is a strong card. Keep it, and press Done."
_CAN_BEAT = "You may always take, but here you can beat it and get rid of a card."

FIRST_GAME = Lesson(
    title="Your first game",
    about="Attack, defend, trumps and taking, in three minutes.",
    seats=2,
    options={"deck": 24},
    deals=[
        Deal(
            dealer=1,
            hands=["9S QD QS KS AD 10H", "JS JH 10D QC JC KD"],
            stock="9H 9C AS 10S JD 10C 9D QH KH AH KC AC",
        )
    ],
    steps=[
        Say(
            "Get rid of your cards. Whoever is left holding some is the durak, the fool. This "
            "short game has only the cards from 9 up to the ace."
        ),
        Say(
            "The card under the stock makes hearts trumps. A trump beats any card of another "
            "suit. Yours has a star.",
            at="9H 10H",
        ),
        Do(
            "attack 9S",
            "The lowest trump leads, and you hold it. Attack with your weakest card: {9S}.",
            {"attack": "You may lead any card, but weak ones are best shed first. Choose {9S}."},
        ),
        "beat 9S with JS",
        Do(
            "pass",
            "The bot beat it with a higher card of the same suit. You have nothing to add, so "
            "press Done.",
        ),
        Say(
            "That was a bout: an attack and its defence. Beaten cards leave the game, both "
            "players draw up to six, and the defender leads next.",
            at=".discard",
        ),
        "attack JH",
        Do(
            "take",
            "Now you defend. Only a higher trump beats a trump, and yours is lower. Press Take to "
            "pick it up.",
        ),
        "pass",
        "attack 10D",
        Do(
            "beat 10D with QD",
            "Whoever takes loses the turn, so the bot attacks again. Beat it with a higher "
            "diamond: {QD}.",
            {"beat": "That beats it too, but {QD} is cheaper.", "take": _CAN_BEAT},
        ),
        "attack QC",
        Do(
            "beat QC with 10H",
            "The attacker may throw in any rank that is on the table, here a queen. You have no "
            "higher club, so use a trump: {10H}.",
            {"beat": "That beats it too, but {10H} is cheaper.", "take": _CAN_BEAT},
        ),
        "pass",
        Do(
            "attack 9C 9D",
            "You beat everything, so you lead. Cards of one rank may go together: attack with "
            "both nines.",
            {"attack": "That is allowed too. Here, choose both nines before you attack."},
        ),
        "beat 9C with JC",
        "beat 9D with KD",
        Do(
            "attack KS",
            "Now throw in yourself. A king is on the table, so you may add {KS}.",
            {
                "attack": "That fits too, but it is a trump. Keep it, and throw in {KS}.",
                "pass": "You may stop, but each card that you throw in is one fewer to hold.",
            },
        ),
        "beat KS with AS",
        Do(
            "pass",
            "You could throw in {AD} or {JH} too, but strong cards win endings. Press Done.",
            {"attack": _KEEP_THEM},
        ),
        Say(
            "The stock is empty, so nobody draws any more. Play your last six cards by yourself. "
            "The light bulb gives a hint.",
            at=".stock",
        ),
    ],
    plays_on=True,
    recap="Shed weak cards first, and keep trumps for the end. The usual game has 36 cards, from "
    "the sixes up.",
)

THROWING_IN = Lesson(
    title="Throwing in",
    about="With three or more, everybody joins the attack.",
    seats=3,
    options={"lead": "after-dealer"},
    deals=[
        Deal(
            dealer=0,
            hands=["7D 9C 9D KS AC QH", "7S 10C JD QS KC 8H", "9S 6S 6C 8C 10S JC"],
            stock="6H",
        )
    ],
    steps=[
        Say("With three or more players, each attacks the next. Watch Bot 1 attack Bot 2."),
        "attack 7S",
        "beat 7S with 9S",
        "pass",
        Do(
            "attack 7D",
            "Everybody but the defender may throw in. A seven and a nine are on the table, so "
            "either rank will do. Throw in {7D}.",
            {
                "attack": "That fits too, but {7D} is weaker. Shed it first.",
                "pass": "You may stop, but each card that you throw in is one fewer to hold.",
            },
        ),
        "take",
        "pass",
        Do(
            "attack 9C 9D",
            "Bot 2 gives up. You may still throw in, and it must take those cards too. Add both "
            "nines.",
            {
                "attack": "That is allowed too. Here, choose both nines before you attack.",
                "pass": "You may stop, but each card that you throw in is one fewer to hold.",
            },
        ),
        Do("pass", "Nothing else of yours fits. Press Pass, and the bout ends."),
        Say("Bot 2 took five cards and lost its turn, so the lead passes to you."),
    ],
    recap="Throw in any rank that is on the table. A bout has six attacks at most, and no more "
    "than the defender held.",
)

TRANSFERS = Lesson(
    title="Transfers",
    about="Perevodnoy: pass an attack on instead of beating it.",
    seats=2,
    options={"variant": "perevodnoy", "lead": "after-dealer"},
    deals=[Deal(dealer=0, hands=["8D 9C 9D KS AC QH", "8S 10S JD 7C 9S 6C"], stock="6H 6S 6D QC")],
    steps=[
        Say("In Perevodnoy a defender has a third choice, besides beating and taking."),
        "attack 8S",
        Do(
            "transfer 8D",
            "Add a card of the same rank, and the attack passes to the next player. Transfer "
            "with {8D}.",
            {
                "beat": "That beats it, but costs a good card. {8D} passes the attack on.",
                "take": "You may always take, but here {8D} passes the attack on.",
            },
        ),
        "beat 8S with 10S",
        "beat 8D with JD",
        Do("pass", "The bot had to beat both eights, and you became the attacker. Press Done."),
        "attack 7C",
        Do(
            "beat 7C with 9C",
            "You have no seven, so you can't transfer this one. Beat it with {9C}.",
            {"beat": "That beats it too, but {9C} is cheaper.", "take": _CAN_BEAT},
        ),
        "attack 9S",
        Do(
            "beat 9S with KS",
            "You hold a nine, but once you have beaten a card it is too late to transfer. Beat "
            "this one with {KS}.",
            {"beat": "That beats it too, but {KS} is cheaper.", "take": _CAN_BEAT},
        ),
        "pass",
    ],
    recap="Transfer before you beat anything. The next player must hold as many cards as then "
    "lie on the table, and may transfer in turn.",
)

TEAMS = Lesson(
    title="Teams",
    about="Two against two: help your partner, and play on for them.",
    seats=4,
    options={"teams": "yes", "deck": 24, "lead": "after-dealer"},
    deals=[
        Deal(
            dealer=1,
            hands=[
                "9C KS KC KH AC AH",
                "AS AD JC QS 9H 10H",
                "9S 9D 10D 10C JS KD",
                "10S JD QD QC JH QH",
            ],
        )
    ],
    steps=[
        Say(
            "Bot 2, opposite you, is your partner. You only ever attack the other two. This "
            "short deck leaves no stock, and your partner leads."
        ),
        "attack 9S 9D",
        "beat 9S with 10S",
        "beat 9D with JD",
        "attack 10D 10C",
        "beat 10D with QD",
        "beat 10C with QC",
        "pass",
        Do(
            "attack 9C",
            "Only the defender's opponents throw in. Help your partner with {9C}.",
            {"pass": "You may stop, but each card that you throw in is one fewer to hold."},
        ),
        "take",
        "attack JS",
        Do("attack KS", "Bot 3 took, so you lead. Attack with {KS}."),
        "beat KS with AS",
        Do(
            "pass",
            "Keep the rest and press Done. Then your partner may throw in.",
            {"attack": _KEEP_THEM},
        ),
        "attack KD",
        "beat KD with AD",
        Do(
            "pass",
            "That was your partner's last card. Press Done, and they are out.",
            {"attack": _KEEP_THEM},
        ),
        "attack JC",
        Do(
            "beat JC with KC",
            "From now on you take your partner's turns too, so you defend in their place. Beat "
            "it with {KC}.",
            {"take": _CAN_BEAT},
        ),
        "pass",
        "attack JS",
        Do("beat JS with KH", "Both opponents may throw in. Trump it: {KH}.", {"take": _CAN_BEAT}),
        "pass",
        "pass",
        Do("attack AC AH", "You lead in your partner's place. Go out with both aces."),
        "take",
    ],
    recap="A team is safe only when all of it is out. The team that is left holding cards loses "
    "together.",
)


def lessons() -> list[Lesson]:
    return [FIRST_GAME, THROWING_IN, TRANSFERS, TEAMS]
