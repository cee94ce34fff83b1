"""This module has Daupun's lessons: a first game, then bets, and the fine points of scoring."""

from p2pcards.games.lessons import Deal, Do, Lesson, Say

_NOT_YET = "Leaving gives up the round, and you can still reach 25."
_NO_NEED = "Leaving gives up the round, and your field is good enough to stay."
_LATER = "You may bet now too, but in this lesson that comes at another moment."

FIRST_GAME = Lesson(
    title="Your first game",
    about="Fold a weak field and win with a strong one, in three minutes.",
    seats=2,
    deals=[
        Deal(dealer=1, hands=["AS 2H 4D 7S JC", "2S 7H QD KC KH"], stock="AD 3C 5H JS"),
        Deal(dealer=1, hands=["7S 7D JC QH QS", "5H 7C 7H JD KD"]),
    ],
    steps=[
        Say(
            "The first to 50 stones wins. Your five cards are your field, and each shows its "
            "value: an ace is 1, a jack 8, a queen 9 and a king 10.",
            at=".worth",
        ),
        Say(
            "Your field adds up to 22. You need 25 or more to stay in the round. If you can't "
            "get there you must leave, which loses the round.",
            at=".meter",
        ),
        Do(
            "discard AS 2H 4D",
            "Improve it. Choose your three lowest cards and discard them. You will draw three "
            "new ones.",
            {
                "discard": "You may discard any cards. Here, choose {AS}, {2H} and {4D} together.",
                "leave": _NOT_YET,
                "bet": _LATER,
            },
        ),
        Say(
            "Discards lie face up in your reserve, which holds five at most. Bad luck: you drew "
            "another ace, and have only 24.",
            at="AS 2H 4D",
        ),
        "discard 2S",
        Do(
            "exchange AD for 4D",
            "You can also exchange with your reserve, though after that you can't discard. "
            "Choose {AD} in your field and {4D} in your reserve.",
            {
                "discard": "That is allowed, but a draw is a gamble. {AD} for {4D} makes 27.",
                "exchange": "That is allowed too. Here, give just {AD} for {4D}: that makes 27.",
                "leave": _NOT_YET,
                "bet": _LATER,
            },
        ),
        "bet 4",
        Say(
            "The bot bets 4 stones. Is your 27 worth playing? No: most fields that play the "
            "tricks have 38 or more, and a strong one has 40.",
            at=".meter",
        ),
        Do(
            "fold",
            "Losing the tricks usually loses the whole match. Folding or leaving gives the bot "
            "only the stake, or 1 stone if there is none. Fold.",
            {
                "accept": "That is allowed, but 27 would almost surely lose the tricks.",
                "raise": "That would be a bold bluff. For this lesson, fold.",
            },
        ),
        Do(
            "stay",
            "That cost just 1 stone. In this new round you have 40, which is strong. Press Stay "
            "to keep it.",
            {"leave": _NO_NEED, "bet": _LATER},
        ),
        "stay",
        Do(
            "play 7S",
            "Both stayed, so five tricks follow. The bot dealt, so you lead. You must always "
            "play your lowest card, and the higher one wins. Play {7S}.",
            {"bet": _LATER},
        ),
        "bet 4",
        Do(
            "accept",
            "The bot bets 4 again. With 40, accept. The 4 go into the stake, which a bank pays "
            "to the round's winner.",
            {
                "fold": "Folding gives up the round, and your field is very strong.",
                "raise": "That is allowed, and the next lesson shows how. Here, accept.",
            },
        ),
        "play 5H",
        Say(
            "Your trick! Each trick has a weight. The first starts at 5, the next at 4, and so "
            "on. Add the gap between the cards, here 2: it weighs 7.",
            at=".weight",
        ),
        Do("play 7D", "Whoever wins a trick leads the next. Play {7D}.", {"bet": _LATER}),
        "play 7C",
        Say(
            "Equal values tie, and a tie is annulled: it counts for nobody. The higher suit "
            "leads next: spades, then clubs, diamonds and hearts.",
            at="7D 7C",
        ),
        "play 7H",
        Do(
            "bet 2",
            "You may bet too: before you discard, exchange, or play to one of the first three "
            "tricks. You are ahead, so bet 2.",
            {
                "bet": "You may bet more. For this lesson, keep it at 2.",
                "play": "You may play without a bet. This time, press Bet first.",
            },
        ),
        "accept",
        Do(
            "play JC",
            "The bot accepts, so the stake is 6: a black stone is 5. Win the trick with {JC}.",
        ),
        Do("play QH", "Either queen will do. Play {QH}."),
        "play JD",
        Say(
            "Only the three heaviest tricks count, and whoever has most of them wins. Yours pay "
            "their weights times their number: (7 + 4 + 3) × 3 = 42.",
            at=".taken",
        ),
        Do(
            "play QS",
            "Taking more tricks than the bot also earns a bonus for your field. It grows fast: "
            "1 for 25, 21 for 30, and 136 for your 40. Play {QS}.",
        ),
        "play KD",
    ],
    recap="One round's tricks paid 184 stones, and a fold only 1. So play the tricks with about 40 "
    "or more. With much less, leave or fold, and wait for a better field.",
)

BETS = Lesson(
    title="Bets and giving up",
    about="Leave, raise, accept and fold, in the long game.",
    seats=2,
    options={"ante": 5, "cap": 10},
    deals=[
        Deal(dealer=1, hands=["AS AD 2C 2H 3S", "5S 6D 7C JH QS"], stock="AC AH 2S 2D 3D"),
        Deal(dealer=0, hands=["6S 7D JC QH KS", "2S 3D 4C 7H QS"]),
        Deal(dealer=0, hands=["2S 3D 4C 7H QS", "AS 6D 7C JH KD"], stock="QC"),
    ],
    steps=[
        Say(
            "This is the long game. Each round's stake starts at 5 stones, and the tricks add 10 "
            "at most. So bets matter more.",
            at=".bowl",
        ),
        Do(
            "discard AS 2H AD 2C 3S",
            "Your field is worth only 9. Discard all five cards.",
            {
                "discard": "You may discard any cards. Here, choose all five together.",
                "leave": _NOT_YET,
                "bet": _LATER,
            },
        ),
        "stay",
        Do(
            "leave",
            "No better. Your reserve is full, and no exchange reaches 25. Leave the round: the "
            "bot gains the stake.",
            {
                "exchange": "That is allowed, but your best five cards make only 12.",
                "bet": "You may bluff, but if the bot accepts, leaving will cost you more.",
            },
        ),
        "bet 2",
        Do(
            "raise 5",
            "The bot offers to add 2 to the stake, but your field is worth 40. Press + until the "
            "amount is 5, and raise.",
            {
                "raise": "Any amount over 2 is a raise. For this lesson, make it 5.",
                "accept": "That is allowed, but so strong a field can ask for more.",
                "fold": "Folding gives up the round, and your field is very strong.",
            },
        ),
        "fold",
        Say(
            "The bot folded, so you gained the stake of 5, and its own offer of 2. Neither field "
            "was shown, so a bet can be a bluff.",
            at=".score",
        ),
        "bet 2",
        Do(
            "accept",
            "A new round, and another small bet. You have just 25, but 2 stones are little to "
            "risk. Accept, and they join the stake.",
        ),
        "discard AS",
        Do("stay", "The bot has changed a card. Stay on your 25.", {"leave": _NO_NEED}),
        "stay",
        "bet 20",
        Do(
            "fold",
            "Now it bets 20, and your low cards will probably lose the heavy tricks. Fold: the "
            "bot gains only the stake of 7.",
            {
                "accept": "That is allowed, but it would make the stake 27, on a weak field.",
                "raise": "That would be a bold bluff. For this lesson, fold.",
            },
        ),
    ],
    recap="You may bet once in a turn: before you discard or exchange, or before you play to one "
    "of the first three tricks.",
)

SCORING = Lesson(
    title="Ties and scoring",
    about="Which tricks count, and how a smaller field can win.",
    seats=2,
    deals=[Deal(dealer=0, hands=["3C 4H 6S 7D JC", "2S 4S 5D QH KD"])],
    steps=[
        "stay",
        Do(
            "stay",
            "You have 28, and the bot, as you will see, has 30. But it is tricks that win a "
            "round. Stay.",
            {"leave": _NO_NEED},
        ),
        "play 2S",
        Do("play 3C", "Whoever did not deal leads the first trick. Win it with {3C}."),
        Do("play 4H", "It weighs 6: 5 for the first trick, plus a gap of 1. You lead: play {4H}."),
        "play 4S",
        Say(
            "Equal values tie, and a tie never counts. The higher suit leads next: spades, then "
            "clubs, diamonds and hearts.",
            at="4H 4S",
        ),
        "play 5D",
        Do("play 6S", "The third trick starts at a weight of 3. Win it with {6S}."),
        Do("play 7D", "That gives you tricks of weight 6 and 4. Play {7D}."),
        "play QH",
        "play KD",
        Do(
            "play JC",
            "The bot takes the last two. After the tie four tricks are left, and the lightest is "
            "annulled, so that one player has more. Play {JC}.",
        ),
    ],
    recap="Ties go first, and then the lightest tricks, until three are left, or one. You had two "
    "of the three: (6 + 4) × 2 = 20 stones. Each took two tricks, so there was no bonus.",
)


def lessons() -> list[Lesson]:
    return [FIRST_GAME, BETS, SCORING]
