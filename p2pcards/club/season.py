"""This module reads a season from a club's files or a home: its matches, members and nights."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from p2pcards.audit.batch import files_in
from p2pcards.audit.score import Played
from p2pcards.club import record
from p2pcards.club.league import League
from p2pcards.club.ledger import Complain, Ledger
from p2pcards.club.night import Night
from p2pcards.club.ranking import Ranking, rank
from p2pcards.club.stored import nights_in
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.members.codes import key_starting
from p2pcards.members.people import MOST_LINKS, KeyLinks, Members
from p2pcards.members.trust import Honoured, honoured_among
from p2pcards.store import link_files, transcript
from p2pcards.store.database import FILE_NAME, StoreError
from p2pcards.store.home import Home
from p2pcards.text import Text
from p2pcards.text.causes import cause_of

SUFFIXES = transcript.SUFFIX, link_files.SUFFIX, record.SUFFIX

Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]
"""A `Progress` is given a number of steps, and yields what to call after each."""


def unshown(steps: int) -> AbstractContextManager[Callable[[], object]]:
    return nullcontext(lambda: None)


class Scope(NamedTuple):
    """A `Scope` says which matches were asked for, and which keys the user joins."""

    game: str | None = None
    since: float | None = None
    pairs: Sequence[tuple[str, str]] = ()
    """Each is an old key and a new one, by how their fingerprints start."""

    def takes(self, game: str, started: float) -> bool:
        return self.game in (None, game) and (self.since is None or started >= self.since)


class Listener(NamedTuple):
    """A `Listener` hears how the reading goes. By default nobody does."""

    damaged: Complain = lambda what, findings: None
    ignored: Callable[[Path, Text], None] = lambda path, why: None
    """This is given a link's or a night's file that can't be used."""
    progress: Progress = unshown


_EVERYTHING, _NOBODY = Scope(), Listener()


class RankedNight(NamedTuple):
    """A `RankedNight` is one night's signed record, and what its matches come to."""

    night: Night
    ranking: Ranking


@dataclass
class Season:
    """A `Season` is all that a heap of files comes to. It lasts while its ledger is open."""

    ledger: Ledger
    home: Home | None
    scope: Scope
    links: KeyLinks
    honoured: Honoured
    league: League
    nights: list[RankedNight]
    """The earliest comes first."""
    pairs: list[tuple[bytes, bytes]]

    @property
    def members(self) -> Members:
        return self.honoured.members

    def matches(self) -> Iterator[tuple[float, Played]]:
        """Yield the matches that were asked for, in order of time, with or without a result."""
        return _in_scope(self.ledger, self.scope)

    def joined_on_our_word(self) -> list[tuple[bytes, bytes]]:
        """Return the pairs of keys that another reader of these files would not join."""
        theirs = honoured_among(
            (played.seating for _, played in self.matches()), self.links
        ).members
        links = self.members.links_of(row.tally.key for row in self.league.rows)
        pairs = dict.fromkeys([*(link.keys for link in reversed(links)), *self.pairs])
        return [(old, new) for old, new in pairs if new not in theirs.keys_of(old)]


@contextmanager
def read_season(
    paths: Sequence[Path],
    home: Home | None,
    cache: Path | None,
    scope: Scope = _EVERYTHING,
    listener: Listener = _NOBODY,
) -> Iterator[Season]:
    """Audit the files at `paths` or, with none, what the home holds. Its links count either way."""
    files: dict[str, list[Path]] = defaultdict(list)
    for file in (file for path in paths for file in files_in(path, SUFFIXES)):
        is_no_transcript = file.suffix.lower() in SUFFIXES[1:] and not os.path.isdir(file)
        files[file.suffix.lower() if is_no_transcript else transcript.SUFFIX].append(file)
    links = _links_in(files[link_files.SUFFIX], home, listener)
    with closing(Ledger(cache, listener.damaged)) as ledger:
        if home and not paths:
            ledger.add_home(home)
        with listener.progress(len(files[transcript.SUFFIX])) as advance:
            for file in files[transcript.SUFFIX]:
                ledger.add_file(file)
                advance()
        with listener.progress(ledger.matches) as advance:
            ledger.audit(advance)

        pairs = _keys_meant(scope.pairs, ledger, links)
        seatings = (played.seating for _, played in _in_scope(ledger, scope))
        honoured = honoured_among(seatings, links, home.identity.key if home else None, pairs)
        of_the_game = (each for each in ledger.in_order() if scope.game in (None, each[1].game))
        league = League(of_the_game, scope.since, honoured.members)
        records = _nights_in(files[record.SUFFIX], listener)
        if home and not paths:
            records = [(Path(night.file_name), night) for night in nights_in(home)]
        nights = _ranked(records, ledger, scope, listener)
        league.count_nights_won(row.key for each in nights for row in each.ranking.champions)
        yield Season(ledger, home, scope, links, honoured, league, nights, pairs)


def read_night(path: Path) -> Night:
    if not os.path.isfile(path):
        raise P2PCardsError("There is no such file. Check the path.")
    try:
        with path.open("rb") as file:
            return Night.decode(file.read(min(path.stat().st_size, record.MOST_BYTES + 1)))
    except OSError as error:
        raise P2PCardsError("The file can't be read: {cause}.", cause=cause_of(error)) from None


def is_filed_beside_transcripts(path: Path) -> bool:
    """Say whether a file is a sound link or record of a night, which an audit passes over."""
    readers = {link_files.SUFFIX: link_files.read_link, record.SUFFIX: read_night}
    with suppress(KeyError, P2PCardsError):
        return bool(readers[path.suffix.lower()](path))
    return False


def _in_scope(ledger: Ledger, scope: Scope) -> Iterator[tuple[float, Played]]:
    return ((when, played) for when, played in ledger.in_order() if scope.takes(played.game, when))


def _links_in(files: Sequence[Path], home: Home | None, listener: Listener) -> KeyLinks:
    if len(files) > MOST_LINKS:
        raise BadInput(
            "There are {n} files of links here, and {most} is the most. Move away those of "
            "strangers.",
            n=len(files),
            most=MOST_LINKS,
        )
    try:
        links = home.known_keys.lasting_links() if home else KeyLinks()
    except StoreError as error:  # The standings of files must not depend on the state of a home.
        listener.ignored(Path(FILE_NAME), error.text)
        links = KeyLinks()
    for file in files:
        try:
            links.add(link_files.read_link(file))
        except P2PCardsError as error:
            listener.ignored(file, error.text)
    return links


def _keys_meant(
    pairs: Sequence[tuple[str, str]], ledger: Ledger, links: KeyLinks
) -> list[tuple[bytes, bytes]]:
    if not pairs:
        return []
    keys = {key for _, played in ledger.in_order() for key in played.keys}
    keys.update(key for link in links for key in link.keys)
    meant = [(key_starting(old, keys), key_starting(new, keys)) for old, new in pairs]
    if any(old == new for old, new in meant):
        raise BadInput("That is one key twice, and a link takes two.")
    return meant


def _nights_in(files: Iterable[Path], listener: Listener) -> list[tuple[Path, Night]]:
    """Keep the fullest copy of each night. If a club signed two histories, neither counts."""
    copies: dict[tuple[bytes, bytes], list[tuple[Path, Night]]] = defaultdict(list)
    for file in files:
        try:
            night = read_night(file)
            copies[night.opened.club, night.opened.table].append((file, night))
        except P2PCardsError as error:
            listener.ignored(file, error.text)
    nights = []
    for alike in copies.values():
        path, fullest = max(alike, key=lambda copy: len(copy[1].entries))
        if all(fullest.extends(night) for _, night in alike):
            nights.append((path, fullest))
            continue
        for file, _ in alike:
            why = Text(
                "The club has signed two different records of that night, so neither counts."
            )
            listener.ignored(file, why)
    return nights


def _ranked(
    nights: Sequence[tuple[Path, Night]], ledger: Ledger, scope: Scope, listener: Listener
) -> list[RankedNight]:
    """Rank each night by the matches that its signer hosted, since anybody can sign a record."""
    asked_for = [
        each for each in nights if scope.takes(each[1].opened.game, each[1].opened.started)
    ]
    matches: dict[tuple[bytes, bytes], list[Played]] = {
        (night.opened.club, night.opened.table): [] for _, night in asked_for
    }
    for _, played in _in_scope(ledger, scope) if matches else ():
        matches.get((played.host, played.table), []).append(played)
    ranked = []
    for path, night in asked_for:
        if theirs := matches[night.opened.club, night.opened.table]:
            ranked.append(RankedNight(night, rank(night, theirs)))
        elif night.deals:
            listener.ignored(path, Text("No match of that night is here, so it was left out."))
    return sorted(ranked, key=lambda each: (each.night.opened.started, each.night.entries[0]))
