"""This module tells of bots' levels, places, reactions and awards, and takes their commands."""

from collections.abc import Sequence

from p2pcards.bots.ladder import LADDER, level_called
from p2pcards.cli.terminal.news import News
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.games.places import places_so_far
from p2pcards.table import Match, ReactionKind, SeatInfo, Table, left_behind
from p2pcards.wording import party_words
from p2pcards.wording.seat_names import shown_names

_ANIMALS = {
    "chick": "(o>",
    "mouse": "<:3)~",
    "rabbit": r"(\_/)",
    "frog": "@..@",
    "cat": "=^.^=",
    "pig": "(^oo^)",
    "raccoon": "^[o.o]^",
    "fox": r"^\../^",
    "wolf": "/\\oo/\\",
    "bear": "o(._.)o",
    "tiger": "=|o.o|=",
    "owl": "{O,O}",
}
_SMILEYS: dict[ReactionKind, str] = {"nice": r"\o/", "laugh": ":-D", "wow": ":-O", "oops": "^_^;"}


class PartyTeller:
    """A `PartyTeller` tells what happens round a table's matches, each thing once."""

    def __init__(self, table: Table, screen: Screen) -> None:
        self._table, self._screen = table, screen
        self._reactions = 0
        self._news = News()
        self._introduced: set[tuple[bytes, str | None]] = set()
        self._placed: set[tuple[bytes, int]] = set()

    def tell_levels(self, players: Sequence[SeatInfo]) -> None:
        """Introduce each new bot in a line of its own, which no player's name can imitate."""
        names = shown_names([player.name for player in players], self._screen.tr)
        for player, name in zip(players, names, strict=True):
            level = level_called(player.level)
            if level and (player.key, player.level) not in self._introduced:
                self._screen.say(
                    "{face} {player} is the {animal}, a bot of level {n} out of {most}.",
                    face=_ANIMALS[level.animal],
                    player=name,
                    animal=level.title,
                    n=level.number,
                    most=len(LADDER),
                )
        self._introduced = {(player.key, player.level) for player in players}

    def tell_places(self, match: Match) -> None:
        """Give each seat its place as it goes out. Those at the end come with the result."""
        if not match.game.out or match.game.losers is not None:
            return
        for seat, number in enumerate(places_so_far(match.game)):
            if number and (match.id, seat) not in self._placed:
                self._placed.add((match.id, seat))
                place = party_words.place(number)
                self._screen.say("{seat} finishes {place}.", "green", seat=seat, place=place)

    def tell_ending(self, match: Match) -> None:
        screen, tr = self._screen, self._screen.tr
        self._placed.clear()
        if words := party_words.consolation(match, tr):
            screen.write(words, "dim")
        places = places_so_far(match.game, match.standing.losers)
        if len(match.view.teams or places) > 2:
            in_order = sorted((number, seat) for seat, number in enumerate(places) if number)
            listed = (f"{tr(party_words.place(n))}: {tr.names[seat]}" for n, seat in in_order)
            screen.write(", ".join(listed))

    def tell_suggestion(self) -> None:
        level, match = self._table.suggested_level, self._table.match
        if level and match and self._news.is_new("suggestion", match.id):
            self._screen.say(
                "To play the {animal}, level {n}, type: level {word}",
                "cyan",
                animal=level.title,
                n=level.number,
                word=level.animal,
            )

    def tell_reactions(self) -> None:
        tr, match = self._screen.tr, self._table.match
        keys = match.charter.keys if match else []
        for number, _, said, _ in self._table.reactions_since(self._reactions):
            self._reactions = number + 1
            is_seated = said.key in keys
            name = tr.names[keys.index(said.key)] if is_seated else shown_names([said.name], tr)[0]
            words = tr(party_words.REACTIONS[said.kind])
            self._screen.write(f"{_SMILEYS[said.kind]} {name}: {words}", "magenta")

    def tell_awards(self) -> None:
        """Hand out the awards, unless the user is leaving in the middle of a match."""
        screen, score, match = self._screen, self._table.results.score, self._table.match
        awards = party_words.worded_awards(score, screen.tr)
        if not awards or (match and left_behind(match) == "a hand"):
            return
        screen.write()
        screen.say(party_words.awards_heading(score), style="bold")
        for _, title, names, why in awards:
            screen.write(f"  {title}: {', '.join(names)}. {why}.")


def react(typed: str, table: Table, screen: Screen) -> None:
    kinds = {screen.tr.word(kind): kind for kind in party_words.REACTIONS}
    for word, kind in kinds.items():
        if typed.lower() in (word, kind):
            return table.react(kind)
    raise BadInput("Add one of these: {words}", words=", ".join(kinds))


def play_level(typed: str, table: Table, screen: Screen) -> None:
    """Play again at the level that is given by a name or by its number."""
    for level in LADDER:
        words = str(level.number), screen.tr(level.title).lower()
        if level == level_called(typed) or typed.lower() in words:
            return table.play_level(level.name)
    raise BadInput("Add one of these: {words}", words=", ".join(each.animal for each in LADDER))
