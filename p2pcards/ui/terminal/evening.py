"""An evening's table in a terminal: what is told between deals, and what may be typed there."""

from collections.abc import Sequence
from dataclasses import replace

from p2pcards.errors import BadInput
from p2pcards.games.registry import find_game, seat_count
from p2pcards.table import Evening, Keeper, Stay, Table, Tally, Terms
from p2pcards.text import Text
from p2pcards.ui import evening_words, phrases
from p2pcards.ui.bot_names import shown_names
from p2pcards.ui.commands.common import game_options
from p2pcards.ui.terminal.findings import aligned
from p2pcards.ui.terminal.news import News
from p2pcards.ui.terminal.screen import Screen

KEEPERS_COMMANDS = ("rule", "game", "seats", "swap", "link", "close")
HOW_TO_KEEP = Text(
    "Between deals you can type: start, bot, kick N, swap N M, seats N, rule KEY=VALUE, "
    "game NAME, link OLD NEW, phones, close."
)


def tell_score(score: Sequence[Tally], game: str, screen: Screen, first: str = "") -> None:
    rows = [[first, *evening_words.score_headings(game, screen.tr)]]
    for name, tally in evening_words.score_rows(score, screen.tr):
        rows.append([name, *map(str, (tally.deals, tally.losses, tally.forfeits))])
    for place, line in enumerate(aligned(rows)):
        screen.write(line, "" if place else "bold")


class EveningTeller:
    def __init__(self, table: Table, screen: Screen, typing: bool) -> None:
        self._table, self._screen, self._typing = table, screen, typing
        self._news = News()

    def catch_up(self, stay: Stay) -> None:
        evening, screen, match = stay.evening, self._screen, self._table.match
        if evening is None:
            return
        self._tell_keeper(stay, evening)
        is_playing = stay.is_dealt_in or (match is not None and not stay.is_through)
        if not is_playing:
            self._tell_between_deals(stay, evening)
        if (not is_playing and evening.deal) or stay.has_lost_the_keeper:
            status = evening_words.what_we_wait_for(stay, self._table.own_key, screen.tr)
            if self._news.is_new("status", status) and not self.is_asking(stay):
                screen.write(status, "dim")
        if self._news.is_new("asking", self.is_asking(stay) and evening.edition + 1):
            if self.is_asking(stay):
                screen.say("Again? Type yes, or no to leave.", style="bold cyan")
            if self.is_asking(stay) and stay.keeper and self._news.is_new("how", True):
                screen.say(HOW_TO_KEEP, style="dim")
        hurry = evening_words.who_waits_for_us(stay, self._table.own_key, screen.tr)
        if hurry and self.is_asking(stay) and self._news.is_new("hurry", (hurry, evening.deal)):
            screen.write(hurry, "yellow")

    def tell_score_if_new(self, stay: Stay) -> None:
        evening, screen = stay.evening, self._screen
        if evening and evening.score and self._news.is_new("score", evening.score):
            screen.write()
            outcome = evening_words.last_outcome(evening, screen.tr)
            if outcome and self._table.match is None:
                screen.write(outcome)
            tell_score(evening.score, evening.info.game, screen, screen.tr("Tonight"))

    def is_asking(self, stay: Stay) -> bool:
        table = self._table
        is_free = (table.match is None and not stay.is_dealt_in) or stay.is_through
        is_by_hand = self._typing and table.options.is_by_hand and stay.evening is not None
        return is_by_hand and is_free and not (stay.is_ready or stay.has_closed)

    def _tell_keeper(self, stay: Stay, evening: Evening) -> None:
        screen, is_first = self._screen, "keeper" not in self._news
        if not self._news.is_new("keeper", evening.info.keeper.key):
            return
        if seatless := evening_words.keeper_without_a_seat(evening, screen.tr):
            screen.write(seatless)
        elif stay.keeper and not is_first:
            screen.say("You keep the table now.", style="bold")
            screen.say("Invite: {invite}", invite=stay.keeper.invite.spelled())
        elif not is_first:
            name = evening_words.keeper_name(evening, screen.tr)
            screen.say("{player} keeps the table now.", style="bold", player=name)

    def _tell_between_deals(self, stay: Stay, evening: Evening) -> None:
        screen, info = self._screen, evening.info
        if self._news.is_new("went on", stay.went_on_without_us) and stay.went_on_without_us:
            screen.say(evening_words.WENT_ON, style="yellow")
        self.tell_score_if_new(stay)
        is_first = "rules" not in self._news
        if self._news.is_new("rules", evening.edition) and not is_first:
            title = phrases.table_title(info, screen.tr)
            screen.say("The rules are now: {title}", style="bold", title=title)
        waiting = [p.name for p in evening.people if p.chair is None and p.status != "away"]
        if self._news.is_new("waiting", waiting) and waiting:
            names = ", ".join(shown_names(waiting, screen.tr))
            screen.say("Waiting for a seat: {names}", names=names)
        for old, new in evening_words.twins(stay) if self._typing else ():
            if self._news.is_new(f"twin {old.key.hex()}", new.key):
                screen.say(
                    "{name} has a new key. To join their two scores, type: link {names}",
                    style="cyan",
                    name=new.name,
                    names=new.name if old.name == new.name else f"{old.name} {new.name}",
                )


def obey_keeper(command: str, rest: str, table: Table, keeper: Keeper) -> None:
    """One of `KEEPERS_COMMANDS`."""
    words, evening = rest.split(), keeper.evening
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 3]
    terms = replace(keeper.terms, seats=evening.most_seats)
    if command == "close":
        table.close_for_everybody()
    elif command == "swap" and len(numbers) == len(words) == 2:
        keeper.swap(*numbers)
    elif command == "seats" and len(numbers) == len(words) == 1:
        keeper.change_terms(replace(terms, seats=numbers[0]))
    elif command == "rule" and words:
        options = {**terms.options, **game_options(terms.game, None, words)}
        keeper.change_terms(_with_the_most_seats(replace(terms, options=options)))
    elif command == "game" and words:
        options = game_options(words[0], " ".join(words[1:]), None)
        keeper.change_terms(_with_the_most_seats(replace(terms, game=words[0], options=options)))
    elif command == "link" and words:
        keeper.join_scores(*_old_and_new(evening, rest))
    else:
        raise BadInput(HOW_TO_KEEP.template)


def _with_the_most_seats(terms: Terms) -> Terms:
    """Other rules may allow fewer, or need more."""
    for seats in reversed(find_game(terms.game).seat_counts):
        try:
            replace(terms, seats=seats).check()
        except BadInput:
            continue
        if seats <= terms.seats:
            return replace(terms, seats=seats)
    return replace(terms, seats=seat_count(terms.game, None, terms.options))


def _old_and_new(evening: Evening, typed: str) -> tuple[bytes, bytes]:
    """One name will do, if it is the same."""
    here = [person for person in evening.people if person.status != "away"]
    for old in evening.score:
        for new in here:
            both = (f"{old.name} {new.name}", new.name if old.name == new.name else "")
            is_away = all(old.key != person.key for person in here)
            if is_away and typed.casefold() in (each.casefold() for each in both):
                return old.key, new.key
    raise BadInput("Only the score of somebody who is away can go to somebody here.")
