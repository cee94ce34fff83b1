"""This module has the commands that start, pace and end a practice.

Its moves and hints come by the same commands as a real match's.
"""

from typing import Annotated

import msgspec

from p2pcards.coach.lessons import GuidedPractice, LessonSetup
from p2pcards.coach.practice import new_deal
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.extras import extras_of
from p2pcards.games.registry import find_game
from p2pcards.games.simulator import Simulator
from p2pcards.page.commands.base import Command
from p2pcards.page.device import Device
from p2pcards.page.learner import AnyPractice, Preparation

_ROUND_SECONDS = 0.1
"""A phone has one thread, so its table waits while a practice is being prepared."""


class Learn(Command):
    """`Learn` starts one of a game's lessons."""

    game: str
    lesson: str

    async def carry_out(self, device: Device) -> None:
        device.require_time_to_practise()
        device.learner.start(GuidedPractice(LessonSetup(self.game, self.lesson)))


class NoteOffer(Command):
    """`NoteOffer` says that the player has been offered a game's first lesson."""

    game: str

    async def carry_out(self, device: Device) -> None:
        device.learner.note_offer(find_game(self.game).name)


class Practise(Command):
    """`Practise` deals a practice match against bots of the player's level."""

    game: str
    seats: int
    options: dict[str, str | int]

    async def carry_out(self, device: Device) -> None:
        device.require_time_to_practise()
        sim = Simulator(self.game, self.seats, self.options)
        device.learner.start(new_deal(sim, device.settings.level))


class TryAgain(Command):
    """`TryAgain` practises from the player's decision after so many moves of a finished match."""

    match: Annotated[str, msgspec.Meta(min_length=1)]
    move: int

    async def carry_out(self, device: Device) -> None:
        device.require_time_to_practise()
        device.learner.try_again(self.match, self.move)


class FindPuzzle(Command):
    """`FindPuzzle` starts the search for the player's next puzzle."""

    game: str

    async def carry_out(self, device: Device) -> None:
        device.require_time_to_practise()
        game = find_game(self.game)
        if not extras_of(game).solver:
            raise BadInput("This game has no puzzles.")
        if device.learner.preparation is None:
            device.learner.find_puzzle(game)


class Prepare(Command):
    """`Prepare` does a little more of the work of setting a practice up."""

    async def carry_out(self, device: Device) -> None:
        device.give_way_to_a_match()
        learner = device.learner
        preparation = learner.preparation
        if preparation is None or preparation.is_running:
            return
        preparation.is_running = True
        try:
            practice = await _one_round(device, preparation)
        except BaseException:  # Even a closed tab may leave a step running on its thread.
            if learner.preparation is preparation:
                learner.preparation = None
            raise
        preparation.is_running, preparation.rounds = False, preparation.rounds + 1
        if practice and learner.preparation is preparation:
            preparation.when_done()
            learner.start(practice)


async def _one_round(device: Device, preparation: Preparation) -> AnyPractice | None:
    deadline, practice = device.now + _ROUND_SECONDS, None
    try:
        while practice is None and device.now < deadline:
            practice = await device.work_out(lambda: next(preparation.steps))
    except P2PCardsError:
        raise
    except Exception as error:  # A fault in a plug-in must not close the page.
        raise P2PCardsError(
            "The practice could not be set up ({cause}).", cause=type(error).__name__
        ) from error
    return practice


class StopPreparing(Command):
    """`StopPreparing` gives up the search for a puzzle, or the reading of a match."""

    async def carry_out(self, device: Device) -> None:
        device.learner.preparation = None


class StopPractising(Command):
    """`StopPractising` puts the practice away."""

    async def carry_out(self, device: Device) -> None:
        device.learner.stop()


class _InPractice(Command):
    """An `_InPractice` command holds only while the practice is as the page showed it."""

    head: str

    def _practice(self, device: Device) -> AnyPractice | None:
        practice = device.practice
        return practice if practice and practice.head.hex() == self.head else None


class Advance(_InPractice):
    """`Advance` makes one automatic move. The page sends it once the last has been seen."""

    async def carry_out(self, device: Device) -> None:
        practice = self._practice(device)
        if practice and practice.is_automatic:
            move = await device.work_out(practice.automatic_move())
            if self._practice(device):
                practice.play_automatically(move)


class ReadOn(_InPractice):
    """`ReadOn` goes past a step of a lesson that was only to be read."""

    async def carry_out(self, device: Device) -> None:
        if isinstance(practice := self._practice(device), GuidedPractice):
            practice.read_on()


class Rewind(_InPractice):
    """`Rewind` takes back the player's last move, or all of them."""

    to_the_start: bool = False

    async def carry_out(self, device: Device) -> None:
        if practice := self._practice(device):
            (practice.restart if self.to_the_start else practice.take_back)()


PracticeCommand = (Learn | NoteOffer | Practise | TryAgain | FindPuzzle | Prepare) | (
    StopPreparing | StopPractising | Advance | ReadOn | Rewind
)
