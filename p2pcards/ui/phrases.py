"""Sentences about a table that the terminal and the page both say."""

from collections.abc import Sequence

from p2pcards.errors import BadInput
from p2pcards.games.extras import extras_of
from p2pcards.games.registry import find_game
from p2pcards.table import Holdup, Match, TableInfo
from p2pcards.text import Text
from p2pcards.translator import Translator


def game_title(info: TableInfo, tr: Translator) -> str:
    try:
        return tr.for_game(info.game).word(find_game(info.game, info.rules).title)
    except BadInput:
        return tr("{game} (not installed)", game=info.game)


def house_rules(info: TableInfo) -> list[str]:
    """The options that differ from the game's defaults, as KEY=VALUE."""
    try:
        rules = find_game(info.game, info.rules)
        usual = rules(rules.seat_counts[0]).options
    except BadInput:
        usual = {}
    return [f"{key}={value}" for key, value in info.options.items() if usual.get(key) != value]


def table_title(info: TableInfo, tr: Translator) -> str:
    return " ".join([game_title(info, tr), *house_rules(info)])


def match_code(match: Match) -> str | None:
    code = match.referee.dealer.code
    return code and f"{code[:3]} {code[3:]}"


def result(game: str, seats: int, losers: Sequence[int]) -> Text:
    if not losers:
        return Text("It is a draw.")
    own_sentence = extras_of(find_game(game)).result
    if own_sentence:
        return Text(own_sentence, seat=losers)
    winners = [seat for seat in range(seats) if seat not in losers]
    if len(winners) == 1:
        return Text("{seat} wins the match.", seat=winners)
    return Text("Lost by: {seat}.", seat=losers)


def why_waiting(holdup: Holdup, match: Match) -> Text:
    """It promises nothing that depends on somebody else."""
    reason, seats = holdup
    if reason == "thinking":
        return Text("Waiting for {seat}…", seat=seats)
    if reason == "cut off":
        return Text("No link to any player. The match may be over, or the network down.")
    if reason == "rumour":
        return Text("Another player's computer says that {seat} gave this match up.", seat=seats)
    if match.referee.current is None:
        if reason == "gave up":
            return Text("{seat} gave this match up, so their seal will not come.", seat=seats)
        return Text("No link to {seat}. Their seal is collected when you next meet.", seat=seats)
    if reason == "gave up":
        return Text("{seat} gave this match up, so it can't be finished.", seat=seats)
    if reason == "left":
        return Text("{seat} left the table. The match goes on only if they resume it.", seat=seats)
    return Text("No link to {seat}. The match goes on only if they come back.", seat=seats)


def namesake_warning(name: str) -> Text:
    return Text(
        "You know a {name} under another key. This is a new computer, or somebody else: ask, and "
        "compare match codes.",
        name=name,
    )
