"""This module leads a player through one of a game's lessons."""

from collections.abc import Callable

from msgspec import Struct

from p2pcards.coach.practice import Entry, Practice
from p2pcards.errors import BadInput, IllegalMove
from p2pcards.games import lessons
from p2pcards.games.extras import report_broken
from p2pcards.games.lessons import LEARNER, Do, Say, Step, lessons_of, with_cards
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.text import Text


class LessonSetup(Struct, frozen=True, tag="lesson"):
    """A `LessonSetup` names a lesson by its English title."""

    game: str
    title: str


class GuidedPractice(Practice):
    """A `GuidedPractice` follows a lesson's steps, each of which is one entry of its trail."""

    def __init__(self, setup: LessonSetup) -> None:
        game = find_game(setup.game)
        lesson = next((each for each in lessons_of(game) if each.title == setup.title), None)
        if lesson is None:
            raise BadInput("There is no such lesson. Reload the page.")
        try:
            lessons.check_lesson(game, lesson)
        except Exception as error:
            report_broken(game, "lessons", error)
            raise BadInput("This lesson has a mistake in it. Tell the game's author.") from error
        self.setup, self.lesson = setup, lesson
        super().__init__(lessons.dealt(game, lesson), LEARNER, "normal")

    @property
    def step(self) -> Step | None:
        """This is None once the steps have run out."""
        steps = self.lesson.steps
        return steps[len(self.trail)] if len(self.trail) < len(steps) else None

    @property
    def wanted(self) -> Move | None:
        return self.view.complete(self.step.move) if isinstance(self.step, Do) else None

    @property
    def is_over(self) -> bool:
        return self.step is None and (super().is_over or not self.lesson.plays_on)

    @property
    def is_asked(self) -> bool:
        if self.step is None:
            return not self.is_over and super().is_asked
        return isinstance(self.step, Do)

    @property
    def is_automatic(self) -> bool:
        return super().is_automatic and not isinstance(self.step, Say)

    @property
    def gives_hints(self) -> bool:
        return self.step is None

    @property
    def says(self) -> Text | None:
        return with_cards(self.step.text) if isinstance(self.step, Say | Do) else None

    def read_on(self) -> None:
        if isinstance(self.step, Say):
            self._add(Entry("", was_chosen=True))

    def automatic_move(self) -> Callable[[], Move | str]:
        step = self.step
        return (lambda: step) if isinstance(step, str) else super().automatic_move()

    def _require_our_turn(self) -> None:
        if isinstance(self.step, Say):
            raise IllegalMove("Press Next first.")
        super()._require_our_turn()

    def _try(self, move: Move) -> None:
        if isinstance(self.step, Do) and move != self.wanted:
            if why := self.step.instead.get(str(move)) or self.step.instead.get(move.verb):
                raise IllegalMove(with_cards(why))
            raise IllegalMove(
                "That is allowed too, but this lesson goes on with another move: {move}.",
                move=self.wanted,
            )
        super()._try(move)
