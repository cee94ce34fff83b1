"""This module carries out what a player types at a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import trio

from p2pcards.cli.terminal import club, evening, host_commands, members, party, seating
from p2pcards.cli.terminal.keyboard import is_interactive, typed_lines
from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.rulebook import tell_moves, tell_rules
from p2pcards.cli.terminal.screen import Screen
from p2pcards.cli.terminal.typed import interpret
from p2pcards.coach.allowed import require_no_people
from p2pcards.coach.hints import hint
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.names import visible
from p2pcards.peer import TableDriver, check_bot, list_unfinished
from p2pcards.table import Host, Match
from p2pcards.text import Text
from p2pcards.wording import phrases

_MOST_CHOICES = 12
_NO = ("n", "no", "нет")

_COMMANDS = {
    "table": Text("Show the table again."),
    "rules": Text("The rules in brief."),
    "hint": Text("Ask for the best move and why, if you play only your own bots."),
    "say": Text("Chat: say good luck"),
    "react": Text("Show how you feel: react nice, laugh, wow or oops"),
    "undo": Text("Take back what you chose ahead of your turn."),
    "autopass": Text("Stop passing automatically when you have no other move, or start again."),
    "sort": Text("Sort your hand by suit, or by rank again."),
    "numbers": Text("In {game}, show J, Q, K as 8, 9, 10, or back."),
    "score": Text("The score at this table."),
    "without": Text("Agree to go on without a player who has dropped out."),
    "void": Text("Call the match off, if somebody won't agree to that."),
    "resign": Text("Give up the match."),
    "quit": Text("Leave: resign, or come back later with: {p2pcards} resume"),
}
_BETWEEN_MATCHES = "rules", "say", "react", "score"
_ALIASES = {"?": "help", "h": "help", "hand": "table", "exit": "quit", "moves": "table"}
_ALIASES |= {"счет": "score", "пересадить": "swap"}  # In the catalogue, swap is a move of Durak.


class Interpreter:
    """An `Interpreter` reads each typed line as a command or a move, and carries it out."""

    def __init__(
        self,
        driver: TableDriver,
        screen: Screen,
        narrator: Narrator,
        invite_phones: Callable[[], None] | None = None,
    ) -> None:
        self._invite_phones = invite_phones
        self._driver, self._screen, self._narrator = driver, screen, narrator
        self._offered: list[Move] = []
        self._asked_to_resign: Match | None = None
        self._asked_how_to_leave = False
        self._wants_a_hint: Match | None = None

    async def run(self) -> None:
        """Obey lines until the input ends."""
        lines = typed_lines()
        scripted = not is_interactive()
        if scripted:
            self._screen.say("Reading your moves from the input. To play unattended, add --bot.")
        while True:
            if scripted:  # Piped lines come all at once, and each is meant for a turn of ours.
                await self._driver.changed.until(self._expects_a_line)
                self._narrator.catch_up()
            line = await anext(lines, None)
            self._screen.line_was_entered()
            if line is None:
                return
            try:
                if self._is_about_leaving(self._command(line)[0]):
                    continue
                self._obey(line)
                await self._give_any_hint()
            except P2PCardsError as refusal:
                self._screen.say(refusal.text, style="yellow")
            self._narrator.catch_up()

    def _is_about_leaving(self, command: str) -> bool:
        """Handle a command if it is about leaving. Leaving ends the table's driver, and us too."""
        table, match = self._driver.table, self._driver.table.match
        was_asked, self._asked_how_to_leave = self._asked_how_to_leave, False
        holds_a_hand = bool(match and match.holds_a_hand)
        if was_asked and command == "resign":
            table.go_home()
        elif was_asked and command in ("later", "quit"):
            table.leave()
        elif command == "quit" and match and holds_a_hand and match.remote and is_interactive():
            self._asked_how_to_leave = True
            self._warn_of_partners(match)
            self._screen.say("Type resign to resign and leave, or later to come back.", "yellow")
        elif command == "quit" and (holds_a_hand or not table.is_evening):
            table.leave()
        elif command == "quit" or (command in _NO and self._is_asking):
            table.go_home()
        else:
            return False
        return True

    def _warn_of_partners(self, match: Match) -> None:
        if warning := phrases.partners_lose_too(match):
            self._screen.say(warning, style="yellow")

    @property
    def _is_asking(self) -> bool:
        return self._narrator.is_asking_again or self._narrator.is_asking_to_show

    @property
    def _is_in_a_match(self) -> bool:
        return not (self._narrator.is_between_matches or self._is_asking)

    def _expects_a_line(self) -> bool:
        room, match = self._driver.table.hosted, self._driver.table.match
        if match:
            return match.my_turn
        if room is None or room.terms.start_when_full:
            return False
        return not (room.info.started or room.is_told_to_start)

    def _command(self, line: str) -> tuple[str, str]:
        word, _, rest = line.removeprefix("/").partition(" ")
        known = [*_COMMANDS, "help", "start", "bot", "kick", "trust", "yes", *seating.COMMANDS]
        known += ["no", "later", "dispute", "phones", "rule", "game", "seats", "close"]
        known += members.COMMANDS
        known += ["allow", "level", "show"]
        translated = {self._screen.tr.word(each).lower(): each for each in known}
        return (_ALIASES | translated).get(word.lower(), word.lower()), rest.strip()

    def _obey(self, line: str) -> None:
        match = self._driver.table.match
        command, rest = self._command(line)
        offered, self._offered = self._offered, []
        confirming, self._asked_to_resign = self._asked_to_resign, None
        table = self._driver.table
        if command == "trust":
            self._trust(rest)
        elif command in members.COMMANDS:
            members.obey(command, rest, table, self._screen)
        elif command == "say":
            table.say(rest)
        elif command == "react":
            party.react(rest, table, self._screen)
        elif command == "level" and not self._is_in_a_match:
            party.play_level(rest, table, self._screen)
        elif command == "score":
            self._tell_score()
        elif command == "phones" and self._invite_phones:
            self._invite_phones()
        elif command == "dispute" and match and match.may_dispute:
            match.dispute()
            self._screen.say("Your seal now says that you dispute it.")
        elif command == "show" and match and match.openings.are_by_choice and match.is_over:
            match.openings.show()
        elif command in ("y", "yes", "again") and self._narrator.is_asking_again:
            table.play_again(self._narrator.evening.terms_told)
            if not table.is_evening and match and match.remote:
                self._screen.say("Waiting for the others…", style="dim")
        elif command == "rules" and table.session and not self._is_in_a_match:
            info = table.session.info
            self._screen.restyle(game=info.game)
            tell_rules(find_game(info.game), self._screen, info.options)
        elif self._narrator.is_asking_to_show:
            raise BadInput("Type show to show the hands, or no to leave.")
        elif self._narrator.is_asking_again and not table.is_evening:
            raise BadInput("Again? Type yes, or no to leave.")
        elif match is None or self._narrator.is_between_matches:
            self._in_room(command, rest)
        elif confirming and command in ("y", "yes"):
            confirming.resign()
        elif confirming and command in ("", *_NO):
            pass
        elif line in map(str, range(1, len(offered) + 1)):
            self._make(match, offered[int(line) - 1])
        elif not self._in_match(match, command, rest):
            self._move(match, line)

    async def _give_any_hint(self) -> None:
        """Give a hint apart from `_obey`, since the bot must not hold up the table as it thinks."""
        match, self._wants_a_hint = self._wants_a_hint, None
        if match is None:
            return
        require_no_people(match, list_unfinished(self._driver.home))
        view, head = match.view_for_hint(), match.head
        found = await trio.to_thread.run_sync(hint, view, abandon_on_cancel=True)
        if match.head == head:  # A clock may have made the move meanwhile.
            self._screen.say("Hint: {move}", move=found.move)
            for line in filter(None, (found.reason, found.figures)):
                self._screen.say(line)

    def _tell_score(self) -> None:
        table, screen = self._driver.table, self._screen
        if table.session and table.session.lobby and table.session.lobby.club:
            club.tell_leaders(table.session.lobby.club, screen)
            return
        if not (table.info and table.results.score.tallies):
            raise BadInput("No match has been counted here yet.")
        evening.tell_score(
            table.results.score.tallies, table.info.game, screen, screen.tr("Tonight")
        )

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
        room = self._driver.table.hosted
        if room and room.info.is_evening and command in host_commands.HOSTS_COMMANDS:
            host_commands.obey_host(command, rest, self._driver.table, room)
            return
        if command in seating.COMMANDS:
            seating.obey(command, rest, self._driver.table, self._screen)
            return
        if command == "help":
            self._tell_commands(_BETWEEN_MATCHES)
        if room is None and self._driver.table.plan:
            raise BadInput(seating.HOW_TO_CHOOSE.template)
        if room is None and self._narrator.is_asking_again:
            raise BadInput("Again? Type yes, or no to leave.")
        if room is None:
            raise BadInput("The match has not started yet. Type quit to leave.")
        if command == "start":
            room.start()
        elif command == "bot":
            check_bot(rest or "greedy")
            room.add_bot(rest or "greedy")
        elif command == "kick" and rest in map(str, range(10)):
            if (gone := room.turn_away(int(rest))).kind != "bot":
                name = visible(gone.name)
                self._screen.say("{name} can't come back until you type: allow {name}", name=name)
        elif command == "allow":
            self._let_back_in(rest, room)
        elif room.info.is_evening:
            raise BadInput(host_commands.HOW_TO_HOST.template)
        else:
            raise BadInput("Type start to begin, bot to seat a bot, or kick N.")

    def _let_back_in(self, name: str, host: Host) -> None:
        unwelcome = host.notes.turned_away
        meant = [
            each for each in unwelcome if name.casefold() in ("", visible(each.name).casefold())
        ]
        if not meant:
            raise BadInput("Nobody of that name has been turned away.")
        for each in meant:
            host.let_back_in(each.key)
            self._screen.say("{name} may sit down again.", name=visible(each.name))

    def _in_match(self, match: Match, command: str, rest: str) -> bool:
        screen, game = self._screen, type(match.game)
        match command:
            case "" | "table":
                self._narrator.show_table(match)
            case "help":
                tell_moves(game, screen, match.charter.options)
                screen.say("Type cards as 7s, 10h, th or 7♠. Cards alone do, if the move is plain.")
                has_numbers = extras_of(game).numbered_courts
                self._tell_commands([n for n in _COMMANDS if n != "numbers" or has_numbers], game)
            case "rules":
                tell_rules(game, screen, match.charter.options)
            case "hint":
                self._wants_a_hint = match
            case "without":
                match.go_on_without(match.absences.offer)
            case "void":
                match.call_off()
            case "undo":
                if not match.choices.waiting:
                    raise IllegalMove("Nothing of yours is waiting.")
                match.take_back()
                screen.say("Taken back.")
            case "autopass":
                self._switch_auto_pass()
            case "sort":
                screen.restyle(by_suit=not screen.tr.by_suit)
                self._narrator.show_table(match)
            case "numbers" if extras_of(game).numbered_courts:
                screen.restyle(numbered_courts=not screen.tr.numbered_courts)
                self._narrator.show_table(match)
            case "resign":
                match.check_may_resign()
                self._asked_to_resign = match
                self._warn_of_partners(match)
                screen.say("Resigning loses the match. Type yes to confirm.", style="yellow")
            case _:
                return False
        return True

    def _tell_commands(self, names: Sequence[str], game: type[Game] | None = None) -> None:
        screen = self._screen
        for name in names:
            about = screen.tr(_COMMANDS[name].template, game=game and Text(game.title))
            screen.write(f"  {screen.tr.word(name):<10} {about}")

    def _switch_auto_pass(self) -> None:
        table = self._driver.table
        table.change_options(replace(table.options, auto_pass=not table.options.auto_pass))
        if table.options.auto_pass:
            self._screen.say("With no other move, you now pass automatically.")
        else:
            self._screen.say("You will now be asked for every pass.")

    def _make(self, match: Match, move: Move) -> None:
        if not is_interactive():
            match.play(move)
            return
        match.choose(move, self._narrator.ahead.step_in_mind(match))
        self._narrator.catch_up()
        self._narrator.ahead.tell_waiting(match)

    def _move(self, match: Match, line: str) -> None:
        choices = match.choices
        if choices.offer is None:
            raise IllegalMove("It is not your turn.")

        def allowed(move: Move) -> Move:
            choices.checked(move)
            return move

        moves = interpret(line, choices.offer, allowed)
        if len(moves) == 1:
            self._make(match, moves[0])
        elif len(moves) > _MOST_CHOICES:
            raise IllegalMove("That could mean many moves. Name the cards, or type help.")
        else:
            self._offered = moves
            self._screen.say("Which do you mean? Type its number.", style="cyan")
            for number, move in enumerate(moves, start=1):
                self._screen.write(f"  {number}. {self._screen.tr.move(move)}")
