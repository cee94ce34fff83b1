"""This module lets a game declare house rules, and settles typed values into valid ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from p2pcards.errors import BadInput
from p2pcards.text import Text

Value = int | str
Options = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Option:
    """An `Option` is a house rule and the values that it takes, the default first."""

    name: str
    values: Sequence[Value]
    about: str
    numbers_are_seats: bool = False
    """If this is set, screens show a player in place of a number."""
    since: Mapping[Value, int] = field(default_factory=dict, hash=False)
    """These values were added later, each with the version of the rules that brought it."""

    @property
    def choices(self) -> Text:
        """Give the values as they are typed, with a long run of numbers as ``1 to 50``."""
        numbers = [value for value in self.values if isinstance(value, int)]
        if len(numbers) > 4 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            words = "".join(f"{value}, " for value in self.values if isinstance(value, str))
            run = Text("{a} to {b}", a=numbers[0], b=numbers[-1])
            return Text("{words}{run}", words=words, run=run)
        return Text("{words}", words=", ".join(map(str, self.values)))

    def read(self, given: object) -> Value:
        for value in self.values:
            if str(value).lower() == str(given).strip().lower():
                return value
        raise BadInput(
            "Option {name} can't be {given}. Choose from: {choices}.",
            name=self.name,
            given=repr(str(given)[:40]),
            choices=self.choices,
        )


TABLE_OPTIONS = (
    Option("reveal", ("after", "never"), "Whether hands may be opened once the match is sealed."),
    Option("spectators", ("no", "yes"), "Whether others may watch. They see no hand in play."),
)
"""These are options of the table itself, which every game has."""

CLOCK = Option("clock", ("off", *range(1, 601)), "Seconds for a move. Then one is made for you.")
"""The clock is a table option too.

A charter names it only when it is on, since the charters of release 1.0 have none.
"""


def with_table_options(house_rules: Sequence[Option]) -> list[Option]:
    """An older plug-in may have a clock of its own, and then keeps the name."""
    has_its_own = any(option.name == CLOCK.name for option in house_rules)
    return [*house_rules, *TABLE_OPTIONS, *([] if has_its_own else [CLOCK])]


def settle(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Return a value for every declared option: the given one, or else the default."""
    by_name = {option.name: option for option in declared}
    settled = {option.name: option.values[0] for option in declared}
    for name, value in given.items():
        option = by_name.get(str(name).strip().lower())
        if option is None:
            raise BadInput(
                "There is no option {name}. Choose from: {choices}.",
                name=repr(str(name)[:40]),
                choices=", ".join(by_name),
            )
        settled[option.name] = option.read(value)
    return settled
