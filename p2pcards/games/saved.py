"""This module keeps a simulated game in a file: its shuffles and its moves, as JSON.

Nothing in it is signed, so it has neither a transcript's form nor its name, and no audit takes it.
"""

import json
import operator
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from p2pcards.cards import Card
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.files import writing
from p2pcards.games.options import Value
from p2pcards.games.requests import NewDeal
from p2pcards.games.simulator import Simulator
from p2pcards.games.versions import as_chartered
from p2pcards.text import Text
from p2pcards.text.causes import cause_of
from p2pcards.text.safety import made_plain

SUFFIX = ".simulated.json"
_MARK = "p2pcards_simulated"
_FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024


@dataclass(frozen=True)
class SavedDeal:
    """A `SavedDeal` is one deal's dealer and card order, in the form that `Simulator` takes."""

    dealer: int
    deck: list[str]
    piles: list[list[str]] = field(default_factory=list)
    restocks: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True)
class SavedGame:
    """A `SavedGame` is all that it takes to play a simulated match again."""

    game: str
    version: int
    """This is the version of the game's rules."""
    options: dict[str, Value]
    bots: list[str]
    """The bots are in seat order."""
    deals: list[SavedDeal]
    moves: list[str]

    def write(self, path: Path) -> None:
        with writing(path):
            path.write_text(json.dumps({_MARK: _FORMAT} | asdict(self)) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, path: Path) -> "SavedGame":
        import msgspec  # Slow to import, and the arena only writes.

        try:
            if path.stat().st_size > MAX_BYTES:
                raise P2PCardsError(
                    "The file is over {most} MB, which no saved game is. Check the path.",
                    most=MAX_BYTES >> 20,
                )
            found = json.loads(path.read_bytes())
            if operator.index(found[_MARK]) > _FORMAT:
                raise P2PCardsError("A later release saved that game. Upgrade p2pcards.")
            return msgspec.convert(found, cls)
        except OSError as error:
            raise BadInput("The file can't be read: {cause}.", cause=cause_of(error)) from None
        except json.JSONDecodeError as error:
            place = Text("line {line}, column {n} is not JSON", line=error.lineno, n=error.colno)
            raise damaged(place) from None
        except UnicodeError:
            raise damaged(Text("it is not UTF-8 text")) from None
        except msgspec.ValidationError as error:
            # It ends with the field's name or place, like `$.deals[0].deck`.
            key = re.findall("`(.*?)`", str(error))[-1].removeprefix("$.")
            raise damaged(Text("{key} is missing or wrong", key=made_plain(key, 40))) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise damaged(Text("{key} is missing or wrong", key=_MARK)) from None


def damaged(cause: Text) -> BadInput:
    return BadInput(
        "That simulated game is damaged ({cause}).",
        in_terminal="Save it again with: {p2pcards} arena --out DIR",
        cause=cause,
    )


def is_saved_game(path: Path) -> bool:
    """Know one by its start, since it may be renamed, or by its name, since it may be cut."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(128).replace(b"\0", b"")  # Windows may save it as UTF-16.
            return _MARK.encode() in start or path.name.lower().endswith(SUFFIX)
    return False


class Recorder(Simulator):
    """A `Recorder` is a simulator that notes each shuffle, so that its match can be saved.

    A seed needn't give the same shuffles under another Python.
    """

    _dealt: tuple[SavedDeal, ...] = ()

    def saved(self, bots: Sequence[str]) -> SavedGame:
        game = self._game
        version, options = as_chartered(type(game), game.options)
        moves = [str(event.move) for event in game.history if event.move]
        return SavedGame(game.name, version, options, list(bots), list(self._with_piles()), moves)

    def _shuffle(self, request: NewDeal) -> int:
        self._dealt = self._with_piles()
        picked = super()._shuffle(request)
        dealer = picked if request.dealer is None else request.dealer
        self._dealt += (SavedDeal(dealer, list(map(str, self._stock))),)
        return picked

    def _restock(self, added: tuple[Card, ...]) -> None:
        super()._restock(added)
        *earlier, deal = self._dealt
        restocks = [*deal.restocks, list(map(str, self._stock))]
        self._dealt = (*earlier, replace(deal, restocks=restocks))

    def _with_piles(self) -> tuple[SavedDeal, ...]:
        """Return the deals so far, the last with the piles that it has by now."""
        piles = [list(map(str, pile)) for pile in self._piles]
        return (*self._dealt[:-1], *(replace(deal, piles=piles) for deal in self._dealt[-1:]))
