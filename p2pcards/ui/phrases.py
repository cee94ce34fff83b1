"""Sentences about a table that the terminal and the page both say."""

from collections.abc import Sequence

from p2pcards.errors import BadInput
from p2pcards.games.extras import extras_of
from p2pcards.games.registry import find_game
from p2pcards.table import Holdup, Match, TableInfo
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.ui import rule_words
from p2pcards.ui.bot_names import shown_names


def game_title(info: TableInfo, tr: Translator) -> str:
    try:
        return tr.for_game(info.game).word(find_game(info.game, info.rules).title)
    except BadInput:
        return tr("{game} (not installed)", game=info.game)


def house_rules(info: TableInfo, tr: Translator) -> list[str]:
    names = shown_names([player.name for player in info.players], tr)
    return rule_words.house_rules(info.game, info.options, names, tr)


def table_title(info: TableInfo, tr: Translator) -> str:
    return rule_words.with_house_rules(game_title(info, tr), house_rules(info, tr))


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
