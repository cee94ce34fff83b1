"""This module carries out what an evening's host types between matches."""

from dataclasses import replace

from p2pcards.cli.parameters import game_options
from p2pcards.errors import BadInput
from p2pcards.games.options import CLOCK, TABLE_OPTIONS
from p2pcards.games.registry import find_game, seat_count
from p2pcards.games.versions import has_table_clock
from p2pcards.table import Host, Table, Terms
from p2pcards.text import Text

HOSTS_COMMANDS = ("rule", "game", "seats", "swap", "close")
HOW_TO_HOST = Text(
    "Between matches you can type: start, bot, kick N, allow NAME, swap N M, seats N, "
    "rule KEY=VALUE, game NAME, link OLD NEW, phones, close."
)


def obey_host(command: str, rest: str, table: Table, host: Host) -> None:
    """Carry out one of `HOSTS_COMMANDS`."""
    words, terms, most = rest.split(), host.terms, host.lobby.most_seats
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 3]
    if command == "close":
        table.close_for_everybody()
    elif command == "swap" and len(numbers) == len(words) == 2:
        host.swap(*numbers)
    elif command == "seats" and len(numbers) == len(words) == 1:
        host.change_terms(replace(terms, seats=numbers[0]), numbers[0])
    elif command == "rule" and words:
        options = {**terms.options, **game_options(terms.game, None, words)}
        _change_rules(host, replace(terms, options=options), most)
    elif command == "game" and words:
        options = game_options(words[0], " ".join(words[1:]), None) | _kept_for(words[0], terms)
        _change_rules(host, replace(terms, game=words[0], options=options), most)
    else:
        raise BadInput(HOW_TO_HOST.template)


def _kept_for(game: str, terms: Terms) -> dict[str, object]:
    """The table's own options outlast its game, so that hidden hands stay hidden."""
    has_a_clock = all(has_table_clock(find_game(each)) for each in (game, terms.game))
    kept = {option.name for option in (*TABLE_OPTIONS, *[CLOCK] * has_a_clock)}
    return {name: value for name, value in terms.options.items() if name in kept}


def _change_rules(host: Host, terms: Terms, most_seats: int | None) -> None:
    terms = _with_the_most_seats(replace(terms, seats=most_seats or terms.seats))
    host.change_terms(terms, most_seats and terms.seats)


def _with_the_most_seats(terms: Terms) -> Terms:
    """Fit the number of seats to new rules, which may allow fewer or need more."""
    for seats in reversed(find_game(terms.game).seat_counts):
        try:
            replace(terms, seats=seats).check()
        except BadInput:
            continue
        if seats <= terms.seats:
            return replace(terms, seats=seats)
    return replace(terms, seats=seat_count(terms.game, None, terms.options))
