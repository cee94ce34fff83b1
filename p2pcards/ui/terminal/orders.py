"""Carries out what a player types."""

import sys

from p2pcards.bots import load
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.extras import extras_of
from p2pcards.games.moves import Move
from p2pcards.names import visible
from p2pcards.peer import TableDriver, check_bot
from p2pcards.table import Match
from p2pcards.text import Text
from p2pcards.ui.terminal.keyboard import typed_lines
from p2pcards.ui.terminal.narrator import Narrator
from p2pcards.ui.terminal.rulebook import tell_moves, tell_rules
from p2pcards.ui.terminal.screen import Screen
from p2pcards.ui.terminal.typed import interpret

_MOST_CHOICES = 12

_COMMANDS = {
    "table": Text("Show the table again."),
    "rules": Text("The rules in brief."),
    "hint": Text("Ask a strong bot, if you play only bots."),
    "say": Text("Chat: say good luck"),
    "numbers": Text("In {game}, show J, Q, K as 8, 9, 10, or back."),
    "resign": Text("Give up the match."),
    "quit": Text("Leave for now, like Ctrl-C. Come back with: {p2pcards} resume"),
}
_ALIASES = {"?": "help", "h": "help", "hand": "table", "exit": "quit", "moves": "table"}


class Orders:
    def __init__(self, driver: TableDriver, screen: Screen, narrator: Narrator) -> None:
        self._driver, self._screen, self._narrator = driver, screen, narrator
        self._offered: list[Move] = []
        self._asked_to_resign: Match | None = None

    async def run(self) -> None:
        """Returns when the player leaves."""
        lines = typed_lines()
        scripted = not (sys.stdin and sys.stdin.isatty())
        if scripted:
            self._screen.say("Reading your moves from the input. To play unattended, add --bot.")
        while True:
            if scripted:  # Piped lines come all at once, and each is meant for a turn of ours.
                await self._driver.changed.until(self._expects_a_line)
                self._narrator.catch_up()
            line = await anext(lines, None)
            self._screen.line_was_entered()
            if line is None or self._command(line)[0] == "quit":
                return
            try:
                self._obey(line)
            except P2PCardsError as refusal:
                self._screen.say(refusal.text, style="yellow")
            self._narrator.catch_up()

    def _expects_a_line(self) -> bool:
        room, match = self._driver.table.room, self._driver.table.match
        if match:
            return match.my_turn and not match.resigning
        return bool(room and not room.terms.start_when_full and not room.setup)

    def _command(self, line: str) -> tuple[str, str]:
        word, _, rest = line.removeprefix("/").partition(" ")
        known = [*_COMMANDS, "help", "start", "bot", "kick", "trust", "yes"]
        translated = {self._screen.tr.word(each).lower(): each for each in known}
        return (_ALIASES | translated).get(word.lower(), word.lower()), rest.strip()

    def _obey(self, line: str) -> None:
        match = self._driver.table.match
        command, rest = self._command(line)
        offered, self._offered = self._offered, []
        confirming, self._asked_to_resign = self._asked_to_resign, None
        if command == "trust":
            self._trust(rest)
        elif match is None:
            self._in_room(command, rest)
        elif confirming and command in ("y", "yes"):
            confirming.resign()
            if confirming.resigning:
                self._screen.say("You will resign when your turn comes.")
        elif confirming and command in ("", "n", "no", "нет"):
            pass
        elif line in map(str, range(1, len(offered) + 1)):
            match.play(offered[int(line) - 1])
        elif not self._in_match(match, command, rest):
            self._move(match, line)

    def _trust(self, name: str) -> None:
        table = self._driver.table
        meant = [
            each
            for each in table.namesakes
            if name.casefold() in ("", visible(each.name).casefold())
        ]
        if not meant:
            raise BadInput("No name at this table is in doubt.")
        if len(meant) > 1:
            raise BadInput("That could mean several players. Add a name, or have one change it.")
        table.accept_namesake(meant[0])
        self._screen.say("You now know this {name} too.", name=meant[0].name)

    def _in_room(self, command: str, rest: str) -> None:
        room = self._driver.table.room
        if room is None:
            raise BadInput("The match has not started yet. Type quit to leave.")
        if command == "say":
            raise BadInput("Chat opens when the match starts.")
        if command == "start":
            room.start()
        elif command == "bot":
            check_bot(rest or "greedy")
            room.add_bot(rest or "greedy")
        elif command == "kick" and rest in map(str, range(10)):
            room.turn_away(int(rest))
        else:
            raise BadInput("Type start to begin, bot to seat a bot, or kick N.")

    def _in_match(self, match: Match, command: str, rest: str) -> bool:
        screen, game = self._screen, type(match.referee.game)
        match command:
            case "" | "table":
                self._narrator.show_table(match)
            case "help":
                tell_moves(game, screen)
                screen.say("Type cards as 7s, 10h, th or 7♠. Cards alone do, if the move is plain.")
                for name, what in _COMMANDS.items():
                    if name != "numbers" or extras_of(game).numbered_courts:
                        about = screen.tr(what.template, game=Text(game.title))
                        screen.write(f"  {screen.tr.word(name):<10} {about}")
            case "rules":
                tell_rules(game, screen, match.charter.options)
            case "hint":
                screen.say("Hint: {move}", move=load("search").choose(match.view_for_hint()))
            case "say":
                match.say(rest)
            case "numbers" if extras_of(game).numbered_courts:
                screen.restyle(numbered_courts=not screen.tr.numbered_courts)
                self._narrator.show_table(match)
            case "resign":
                match.check_may_resign()
                self._asked_to_resign = match
                screen.say("Resigning loses the match. Type yes to confirm.", style="yellow")
            case _:
                return False
        return True

    def _move(self, match: Match, line: str) -> None:
        if not match.my_turn:
            raise IllegalMove("It is not your turn.")
        moves = interpret(line, match.view)
        if len(moves) == 1:
            match.play(moves[0])
        elif len(moves) > _MOST_CHOICES:
            raise IllegalMove("That could mean many moves. Name the cards, or type help.")
        else:
            self._offered = moves
            self._screen.say("Which do you mean? Type its number.", style="cyan")
            for number, move in enumerate(moves, start=1):
                self._screen.write(f"  {number}. {self._screen.tr.move(move)}")
