"""This module holds a device's one practice, the work of setting one up, and what was learnt."""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

import msgspec
from msgspec.structs import replace

from p2pcards.coach import puzzles
from p2pcards.coach.lessons import GuidedPractice, LessonSetup
from p2pcards.coach.practice import Entry, FreePractice, GameSetup, PastMatch, trying_again
from p2pcards.coach.puzzles import Puzzle, PuzzleSetup
from p2pcards.errors import P2PCardsError
from p2pcards.games.contract import Game
from p2pcards.games.lessons import lessons_of
from p2pcards.page.settings import Progress, Settings

AnyPractice = FreePractice | GuidedPractice | Puzzle

_LATEST_LOSSES = 50
_LOSSES_FOR_A_PUZZLE = 4
"""Reading a match takes a phone seconds, so the others wait for the next puzzle."""
_PUZZLES_A_LEVEL = 2
_ID_DIGITS = 12


class PracticeStore(Protocol):
    """A `PracticeStore` is what practice needs of the player's home."""

    def load(self) -> str | None:
        """Return what was saved, unless that was long ago."""

    def save(self, saved: str) -> None: ...

    def games_played(self) -> set[str]: ...

    def lost_matches(self, game: str) -> list[str]:
        """List their ids, newest first."""

    def past_match(self, match: str) -> PastMatch: ...


class _HasSettings(Protocol):
    settings: Settings

    def configure(self, changes: Mapping[str, object]) -> None: ...


class _Saved(msgspec.Struct):
    setup: GameSetup | LessonSetup | PuzzleSetup
    trail: list[Entry]
    is_counted: bool
    was_helped: bool


@dataclass
class Preparation:
    """A `Preparation` sets a practice up in short steps, between which a table can go on."""

    kind: Literal["puzzle", "game"]
    steps: Iterator[AnyPractice | None]
    """This yields None after each piece of work, and last the practice."""
    when_done: Callable[[], None] = lambda: None
    rounds: int = 0
    """The page has asked for more work so many times."""
    is_running: bool = False


class Learner:
    """A `Learner` is the player's side of the coach, which every tab of a device shows."""

    def __init__(self, device: _HasSettings, store: PracticeStore) -> None:
        self.practice: AnyPractice | None = None
        self.preparation: Preparation | None = None
        self.rng = random.Random()
        self._device, self._store = device, store
        self._is_counted = False
        if saved := store.load():
            # It may be damaged, or of a game or a lesson that has changed since.
            with suppress(Exception):
                self._restore(msgspec.json.decode(saved, type=_Saved))

    def progress(self, game: str) -> Progress:
        return self._device.settings.progress.get(game, Progress())

    def is_new_to(self, game: type[Game]) -> bool:
        """Say whether the player should be offered this game's first lesson."""
        is_untaught = bool(lessons_of(game)) and not self.progress(game.name).was_offered
        return is_untaught and game.name not in self.games_played

    @cached_property
    def games_played(self) -> set[str]:
        """The home is read once. Whoever shows a later match adds its game."""
        return self._store.games_played()

    def note_offer(self, game: str) -> None:
        self._note(game, was_offered=True)

    def start(self, practice: AnyPractice) -> None:
        self._take_up(practice, is_counted=False)
        if isinstance(practice, GuidedPractice):
            self.note_offer(practice.setup.game)
        self._keep()

    def stop(self) -> None:
        if self.practice:
            self._store.save("")
        self.practice = self.preparation = None

    def try_again(self, match: str, moves: int) -> None:
        past, level = self._store.past_match(match), self._device.settings.level
        self.preparation = Preparation("game", trying_again(past, moves, level))

    def find_puzzle(self, game: type[Game]) -> None:
        progress = self.progress(game.name)
        lost = [each[:_ID_DIGITS] for each in self._store.lost_matches(game.name)[:_LATEST_LOSSES]]
        searched = [match for match in lost if match in progress.searched]
        unsearched = [match for match in lost if match not in searched][:_LOSSES_FOR_A_PUZZLE]
        readable = {}
        for match in unsearched:  # The steps may run on a thread, where the home can't be read.
            with suppress(P2PCardsError):
                readable[match] = self._store.past_match(match)

        def steps() -> Iterator[Puzzle | None]:
            for match in unsearched:
                searched.append(match)
                if match in readable:
                    yield from puzzles.from_lost_match(readable[match])
            yield from puzzles.generated(game, progress.level, self.rng)
            raise P2PCardsError("No puzzle was found this time. Try again.")

        self.preparation = Preparation(
            "puzzle", steps(), lambda: self._note(game.name, searched=searched)
        )

    def _restore(self, saved: _Saved) -> None:
        practice: AnyPractice
        match saved.setup:
            case GameSetup():
                practice = FreePractice(saved.setup)
            case LessonSetup():
                practice = GuidedPractice(saved.setup)
            case PuzzleSetup():
                practice = Puzzle(saved.setup)
                practice.was_helped = saved.was_helped
        practice.replay(saved.trail)
        self._take_up(practice, saved.is_counted)

    def _take_up(self, practice: AnyPractice, is_counted: bool) -> None:
        practice.on_change = self._keep
        practice.passes_by_itself = lambda: self._device.settings.pass_by_itself
        self.practice, self.preparation, self._is_counted = practice, None, is_counted

    def _keep(self) -> None:
        practice = self.practice
        if practice is None:
            return
        was_helped = isinstance(practice, Puzzle) and practice.was_helped
        if not self._is_counted and (practice.is_over or was_helped):
            self._is_counted = True
            self._count(practice)
        saved = _Saved(practice.setup, practice.trail, self._is_counted, was_helped)
        self._store.save(msgspec.json.encode(saved).decode())

    def _count(self, practice: AnyPractice) -> None:
        """Note a lesson's end, or a puzzle's: help ends a streak at once."""
        game = practice.view.game
        old = self.progress(game)
        if isinstance(practice, GuidedPractice):
            self._note(game, lessons=sorted({*old.lessons, practice.setup.title}))
        elif isinstance(practice, Puzzle) and practice.is_solved and not practice.was_helped:
            solved, streak = old.solved + 1, old.streak + 1
            level = min(puzzles.TOP_LEVEL, 1 + solved // _PUZZLES_A_LEVEL)
            self._note(game, solved=solved, level=level, streak=streak, best=max(old.best, streak))
        elif isinstance(practice, Puzzle):
            self._note(game, streak=0)

    def _note(self, game: str, **changes: object) -> None:
        progress = {**self._device.settings.progress, game: replace(self.progress(game), **changes)}
        self._device.configure({"progress": progress})
