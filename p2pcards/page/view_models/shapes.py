"""This module defines the shape of each view model.

`npm run types` writes these classes, with their docstrings, into ``frontend/types.d.ts``.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from p2pcards.cards import Card
from p2pcards.games.options import Options, Value
from p2pcards.page.joining import Joining
from p2pcards.page.own_club import OwnClub
from p2pcards.page.settings import Settings
from p2pcards.page.view_models import party_shapes as party
from p2pcards.page.view_models import practice_shapes as learning
from p2pcards.page.view_models.club_shapes import ClubMember
from p2pcards.page.view_models.members_shapes import EarlierPlayers, Members
from p2pcards.table import LeftBehind, PersonStatus, Presence, Reason


def json_values(model: Struct | Sequence[Struct]) -> Any:
    """Turn a view model into the dicts and lists that a page is sent."""
    return msgspec.to_builtins(model, enc_hook=_plain)


def _plain(value: object) -> str | int | float:
    """msgspec refuses subclasses of these types, such as `Card` or one in a game's own table."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"A page can't be sent a {type(value).__name__}.")


# The installed games.


class Preset(Struct):
    """A `Preset` is a named set of a game's options."""

    name: str
    title: str
    options: Options
    seats: int
    """This is the fewest seats that the preset allows."""
    about: str
    rules: list[str]
    pictures: list[learning.Picture]
    verbs: list[str]


class GameOption(Struct):
    """A `GameOption` is one choice in the form for a new table, with a label for each value."""

    name: str
    title: str
    about: str
    values: list[Value]
    labels: list[str]


class Shortcut(Struct):
    """A `Shortcut` is the key that makes a move."""

    verb: str
    word: str
    key: str


class MoveForm(Struct):
    """A `MoveForm` is one kind of move, as the rules list it."""

    verb: str
    word: str
    about: str


class Game(Struct):
    """A `Game` describes one installed game."""

    name: str
    title: str
    blurb: str
    emblem: list[Card]
    seats: list[int]
    moves: list[MoveForm]
    presets: list[Preset]
    """The first has the defaults."""
    options: list[GameOption]
    primary: list[str]
    keys: list[Shortcut]
    numbered_courts: bool
    has_board: bool
    has_styles: bool
    lessons: list[learning.LessonListing]
    has_puzzles: bool


class PresetChanges(Struct):
    """`PresetChanges` are the seats and options that must change if a preset is chosen."""

    seats: int | None
    options: Options


class Draft(Struct):
    """A `Draft` says what the rules would refuse, at a table that is being set up."""

    game: str
    rules: list[str]
    barred_seats: list[int]
    why_barred: str | None
    presets: dict[str, PresetChanges]
    barred_values: dict[str, list[Value]]


# Before a match.


class SeatedPlayer(Struct):
    """A `SeatedPlayer` is one of those whom a table lists."""

    name: str
    bot: bool
    key: str
    held_by: str | None
    """This names the host, for a lent seat."""
    level: party.BotLevel | None = None


class Terms(Struct):
    """`Terms` say what is played at a table, and by whom."""

    id: str
    host: str
    host_name: str
    host_seat: int | None
    """An evening's host may have none."""
    evening: bool
    game: str
    title: str
    rules: list[str]
    seats: int
    players: list[SeatedPlayer]
    open: bool
    started: bool
    watchable: bool
    number: int = 0
    """A node numbers its tables from 1."""
    club: bool = False


class NearbyTable(Terms, kw_only=True):
    """A `NearbyTable` is one that the first screen lists."""

    resume: str | None
    """This is the id of the player's own unfinished match or saved seat there."""
    turned_away: bool


class Offer(Terms, kw_only=True):
    """An `Offer` is a table in the preview, which a phone shows before its engine has loaded."""

    offer: str
    """The page hands this to the engine, to sit down."""


class Interrupted(Struct):
    """An `Interrupted` is a match or a saved seat that the player can resume."""

    id: str
    title: str
    names: Sequence[str]
    at: float
    started: bool


class Lobby(Struct):
    """A `Lobby` is the first screen, for a player who is at no table."""

    tables: list[NearbyTable]
    interrupted: list[Interrupted]
    rooms_left: list[str]
    """These are the tables in whose waiting rooms the player sat."""
    key: str
    """This is the player's fingerprint."""
    offline: bool
    unreachable: int
    outdated: str | None
    """This says that peers in sight run another release."""
    may_host: bool
    seeking: bool
    trouble: str | None


class Rules(Struct):
    """`Rules` are a table's rules in words."""

    terms: Terms
    paragraphs: list[str]
    pictures: list[learning.Picture]
    verbs: list[str]
    """These are the game's moves that this table has."""


class SeatingPlan(Struct):
    """A `SeatingPlan` says who will sit where, and in which team."""

    teams: list[list[int]]
    players: list[int | None]
    """Each seat has a place in the table's `players`, or null if it is free."""
    lots: int


class TurnedAway(Struct):
    """A `TurnedAway` is somebody whom the host has kept from the table."""

    name: str
    key: str


class Hosting(Struct):
    """`Hosting` is the part of a waiting room that only its host sees."""

    private: bool
    invite: str | None
    address: str | None
    may_start: bool
    may_add_bot: bool
    turned_away: list[TurnedAway]


class Room(Struct):
    """A `Room` is a table's waiting room."""

    table: Terms
    plan: SeatingPlan | None
    """Only a table with teams has a plan."""
    watching: bool
    lost: bool
    """The host doesn't answer."""
    seat: int | None
    hosting: Hosting | None


class PhoneAddress(Struct):
    """A `PhoneAddress` is how a phone reaches the host on one of its networks."""

    link: str
    address: str
    adapter: str
    code: Sequence[str]
    """This is the QR code of `link`, a row in each string."""


class Phones(Struct):
    """`Phones` is the invitation to phones, with warnings and advice for the host."""

    ways: list[PhoneAddress]
    warnings: list[str]
    has_moved: bool
    what_to_try: list[str]


# An evening.


class ScoreRow(Struct):
    """A `ScoreRow` is one player's line of a score."""

    name: str
    key: str
    counts: list[int]
    """The counts are of matches, losses, forfeits and any claims."""


class ScoreTable(Struct):
    """A `ScoreTable` is the table of an evening's results."""

    headings: list[str]
    rows: list[ScoreRow]
    note: str | None


class Person(Struct):
    """A `Person` is somebody at an evening's table, with a seat or waiting for one."""

    name: str
    key: str
    bot: bool
    status: PersonStatus
    waits: bool
    you: bool
    held_by: str | None
    """This names the host, for a lent seat."""
    level: party.BotLevel | None = None


class NextMatch(Struct):
    """A `NextMatch` is the game, seats and options that the host has set."""

    game: str
    seats: int | None
    options: Options


class Evening(Struct):
    """An `Evening` is a table that stays open from match to match."""

    deals: int
    terms: str
    """This is the hash of the rules, to which being ready agrees."""
    in_play: bool
    ready: bool
    closed: bool
    status: str
    """This says what the next match is waiting for."""
    hurry: str | None
    """This says who is waiting for us to ask for the next match."""
    last_outcome: str | None
    changed: str | None
    """This says how the rules differ from those that the player last agreed to."""
    seatless: str | None
    """This says that the host has no seat."""
    successor: str | None
    """This names who would host the table next."""
    people: list[Person]
    score: ScoreTable
    offer: NextMatch
    """These are the present terms, from which a change starts."""


class ChatLine(Struct):
    """A `ChatLine` is one thing that was said at the table."""

    number: int
    seat: int | None
    """Somebody who waits for the next match has no seat."""
    name: str
    line: str


# A match.


class Seat(Struct):
    """A `Seat` is what the player knows of one seat in a match."""

    name: str
    known: list[Card]
    hidden: int
    score: int | None
    presence: Presence
    losses: int
    wants_rematch: bool


class Pile(Struct):
    """A `Pile` is the cards that one move set aside face down."""

    number: int
    owner: int
    size: int
    state: Literal["down", "up", "given"]
    receiver: int | None
    cards: Sequence[Card] | None
    """The cards are null unless the player has seen them."""


class OwnPile(Struct):
    """An `OwnPile` is cards that the player has put face down, given or got."""

    label: str
    cards: Sequence[Card]


class Move(Struct):
    """A `Move` is one that the player may make or has chosen, taken apart."""

    notation: str
    words: str
    verb: str
    cards: Sequence[Card]
    link: str
    """The link is a fixed word like `with`, or the player's choice."""
    suit: str | None
    """This is the letter of the suit that `link` names."""
    others: Sequence[Card]
    amount: int | None
    label: str | UnsetType | None = UNSET
    """Only an answer to a card that is still to come has one."""


class StepNote(Struct):
    """A `StepNote` tells the player of something that happened at one step."""

    step: int
    text: str


class Choices(Struct):
    """`Choices` is what the player may choose ahead, and has chosen: see table/play/choices.py."""

    ahead: list[Move]
    waiting: list[Move]
    room: int
    """This many cards may be chosen together, even if they take several moves."""
    round: int
    """The round began at this step."""
    question: int
    """The question last changed at this step."""
    kept: StepNote | None
    """This says that waiting cards have lapsed."""


class WaitReason(Struct):
    """A `WaitReason` says why other peers keep this one waiting."""

    reason: Reason
    text: str


class LoggedMove(Struct):
    """A `LoggedMove` is a move that a seat has made."""

    seat: int | None
    verb: str
    cards: Sequence[Card]


class LogLine(Struct):
    """A `LogLine` is one event of the game, in words."""

    text: str
    move: LoggedMove | None


class GoingOn(Struct):
    """`GoingOn` is the offer to go on without some seats."""

    absent: list[int]
    label: str
    agreed: bool
    call_off: Literal["void", "give up", False]
    """This is what else the player may do, if somebody won't agree or nobody answers."""
    so_far: str | None


class Ending(Struct):
    """An `Ending` says how a match ended, and what can follow it."""

    headline: str
    accusation: str | None
    resigned: int | None
    """This is the seat whose resignation ended the match."""
    resignation: str | None
    """This says so in words."""
    has_result: bool
    claim: str | None
    """This tells who says that somebody dropped out."""
    may_dispute: bool
    hidden_hands: str | None
    """This says that the player's hands stay hidden, while they may choose to show them."""
    shown_hands: str | None
    """This says whose hands the replay has, where that is each person's choice."""
    losers: Sequence[int]
    number: int
    rematch: bool
    absent: Sequence[str]
    """There can be no rematch without these."""
    consolation: str | None = None


class Match(Struct):
    """A `Match` is all that the player sees of a match. A game's board draws from it."""

    id: str
    head: str
    step: int
    stage: str | None
    terms: Terms
    options: Options
    seat: int | None
    seats: list[Seat]
    teams: list[list[int]]
    """These are each team's seats. The list is empty where each seat plays for itself."""
    awaited: list[int]
    table: Annotated[Mapping[str, Any], Meta(extra={"parameter": "Table"})]
    """This is the game's own `table`."""
    tricks: dict[str, list[tuple[int, Card]]]
    """These are the values of `table` that are tricks, with the seat that played each card."""
    piles: list[Pile]
    """These are all the piles that were set aside in this deal."""
    own_piles: list[OwnPile]
    sets_aside: bool
    """Every legal move puts cards face down."""
    hand: list[Card]
    worth: dict[Card, int]
    ranks: dict[str, str]
    legal: list[Move]
    """This is empty unless the table is waiting for the player to choose."""
    refusals: dict[Card, str | None]
    choices: Choices
    hints: bool
    may_resign: bool
    partners_lose: str | None
    """This warns that resigning would lose the match for the player's partners too."""
    counts: bool
    """A match doesn't count until a card is dealt, however it ends."""
    wait_reason: WaitReason | None
    left_behind: LeftBehind
    log: list[LogLine]
    going_on: GoingOn | None
    details: Annotated[Any, Meta(extra={"parameter": "Details", "or_null": True})]
    """These come from the game's own `details` function."""
    code: str | None
    checked: dict[str, int]
    """This counts the proofs of each kind. A kind is missing until one has been checked."""
    verdict: Literal["unfinished", "fair", "cheated"]
    ending: Ending | None
    chat: list[ChatLine]
    places: list[party.Place | None] = []
    """These are by seat. A seat has one once it has finished."""
    open_hands: bool = False
    """Every hand is shown, as in a puzzle."""
    catching_up: bool = False
    """The moves that come now were made while the player was away."""


# The whole page.


class Namesake(Struct):
    """A `Namesake` has a name that the player knows under another key."""

    name: str
    key: str
    warning: str


class Notice(Struct):
    """A `Notice` stays above the match until it stops applying, or the player has read it."""

    key: str
    text: str
    is_about_lending: bool = False


class Clock(Struct):
    """A `Clock` is in seconds, for the seat that is due."""

    left: int
    of: int


class Hint(Struct):
    """A `Hint` is the coach's move, which holds while the log has this head."""

    head: str
    move: str
    reason: str = ""
    """Where the game gives no reason, this has the chance of not losing."""


class ViewModel(Struct):
    """A `ViewModel` is all that the page shows. A page is sent the fields that have changed."""

    language: str
    catalogue: dict[str, str]
    command: str
    """This is the command that started this run."""
    arguments: str
    name: str | None
    settings: Settings
    games: list[Game]
    warnings: list[str]
    namesakes: list[Namesake] = []
    notices: list[Notice] = []
    lobby: Lobby | None = None
    rules: Rules | None = None
    """These are the rules at the player's table: between an evening's matches, for the next."""
    room: Room | None = None
    """At a table for the evening there is one during a match too."""
    match: Match | None = None
    practice: learning.Practice | None = None
    """With this, `match` is only practice."""
    preparing: learning.Preparing | None = None
    new_to: list[str] = []
    """The player should be offered the first lesson of these games."""
    evening: Evening | None = None
    club: ClubMember | None = None
    own_club: OwnClub | None = None
    """Only a laptop can run a club night."""
    chat: list[ChatLine] = []
    reaction_choices: list[party.ReactionChoice] = []
    reactions: list[party.Reaction] = []
    ladder: list[party.BotLevel] = []
    suggested_level: party.BotLevel | None = None
    awards: party.Awards | None = None
    waited: int = 0
    """This many seconds have passed since the match last went forward."""
    clock: Clock | None = None
    phones: Phones | None = None
    """This is null until the host has invited phones."""
    members: Members | None = None
    earlier_players: EarlierPlayers | UnsetType = UNSET
    """This comes only as the reply to a command."""
    joining: Joining | None = None
    app_players: list[str] = []
    """The people at the table who have these keys say that they play in the app."""
    scan_taken: bool | UnsetType = UNSET
    """This comes only as the reply to a command."""
    move_answer: str | UnsetType = UNSET
    """This comes only as the reply to a command."""
    draft: Draft | UnsetType = UNSET
    """This comes only as the reply to a command."""
    hint: Hint | UnsetType = UNSET
    """This comes only as the reply to a command."""
