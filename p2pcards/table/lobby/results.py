"""This module keeps a table's results: a growing set from which each peer works out the score.

Each result proves itself, so it doesn't matter who passes it on. But keys are free, and a stranger
could sign any number of matches against itself. So a result must also hang together with what we
know: our host vouches for it, or somebody signed it who has played here.
"""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.audit.result import ProvenResult, digest_of, result_in, result_of
from p2pcards.audit.score import Score
from p2pcards.audit.verdict import authenticated, examine
from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.match.charter import Charter, TableCharter
from p2pcards.match.messages import Junk, Message
from p2pcards.match.standing import Standing
from p2pcards.members.people import Members
from p2pcards.store.transcript import Transcript
from p2pcards.table.frames import Closed, Held
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Fetched, LoadResults, Outputs
from p2pcards.table.saved import SavedEvening, SavedResult, score_of
from p2pcards.table.writes import AddTranscript, KeepEvening, KeepResult

MOST_RESULTS = 1000
MOST_BYTES = 32 * 2**20
"""We take twice as much from our host, so that no guest can crowd its results out."""
LARGEST_BYTES = 4 * 2**20


class Results:
    """`Results` holds one table's signed results, and the record of its closing."""

    def __init__(
        self, table: bytes, secret: bytes, me: LocalPeer, is_persistent: bool, out: Outputs
    ) -> None:
        """`is_persistent` is false for a spectator, who stores no results."""
        self.table = table
        self.is_loaded = not is_persistent
        self.founder: bytes | None = None
        self.players: dict[bytes, int] = {}
        """These keys have played here, as far as we know, each from this match's number on."""
        self.held: dict[bytes, Held] = {}
        self.edition = 0
        """The edition rises at each change."""
        self.evening: SavedEvening | None = None
        self.vouchers = frozenset[bytes]()
        """These hosts' word that two keys are one person's counts at this table."""
        self._secret, self._own_key, self._out = secret, me.identity.key, out
        self._links = me.known_keys.links
        self._is_persistent = is_persistent
        self._saved: dict[bytes, SavedResult] = {}
        self._unread: set[bytes] = set()
        """These have come from others, and our own referee of that match has not seen them."""
        self._score: Score | None = None
        if is_persistent:
            out.add(LoadResults(table, self._loaded))

    # What screens read.

    @property
    def score(self) -> Score:
        if self._score is None or self._score.members is not self.members:
            self._score = score_of(self._saved.values(), self.members)
        return self._score

    @property
    def members(self) -> Members:
        return self._links.members(self.vouchers)

    @property
    def closed(self) -> Closed | None:
        return self.evening.closed if self.evening else None

    @property
    def known(self) -> set[bytes]:
        """These keys have a part in the table, as far as we can tell."""
        return {self._own_key, self.founder or self._own_key, *self.players}

    def get(self, match: bytes) -> SavedResult | None:
        return self._saved.get(match)

    # Adding to it.

    def add_players(self, keys: Iterable[bytes], number: int) -> None:
        if earlier := {key: number for key in keys if self.players.get(key, math.inf) > number}:
            self.players |= earlier
            self.edition += 1

    def add_own(
        self, charter: Charter, record: Sequence[Message], standing: Standing, is_stored: bool
    ) -> None:
        """Add a match that we have run. Its referee has seen all that we held of it."""
        if result := result_of(charter, record, standing):
            self._keep(result, is_whole=is_stored)

    def add_theirs(self, theirs: Transcript, is_from_our_host: bool) -> bool:
        """Merge another peer's result. False means: ask again when we know more keys.

        It raises `Junk` for what no honest peer would send.
        """
        charter, earlier = theirs.charter, self._saved.get(theirs.charter.id)
        messages = authenticated(theirs)
        if not (isinstance(charter, TableCharter) and charter.table == self.table):
            raise Junk("a result is of another table")
        signers = {charter.keys[content.seat] for content, _ in messages}
        if not (earlier or is_from_our_host or signers & self.known):
            return False
        if earlier:
            messages = [*dict.fromkeys([*self._messages_of(earlier), *messages])]
        elif not self._has_room(2 if is_from_our_host else 1):
            return True
        try:
            result = result_in(charter, messages)
        except BadInput:  # Its game isn't installed here.
            return True
        if result and (not earlier or digest_of(result.played) != digest_of(earlier.played)):
            self._keep(result, is_whole=False)
            self._unread.add(charter.id)
        return True

    def add_transcript(self, transcript: Transcript) -> None:
        """Store a transcript that we lack, if it has the result that we hold."""
        charter = transcript.charter
        found, _ = examine(charter, messages := authenticated(transcript))
        standing = Standing(
            found.verdict if found.verdict != "damaged" else "unfinished",
            *(found.losers, found.evidence, found.conceded, found.forfeit, found.void),
        )
        result, saved = result_of(charter, messages, standing), self._saved[charter.id]
        has_its_log = found.losers == saved.played.losers
        if not (result and has_its_log and digest_of(result.played) == digest_of(saved.played)):
            return
        contacts = ((),) * (len(charter.keys) + len(charter.relay_keys))
        setup = MatchSetup(charter, self.table, self._secret, (), contacts, is_relay=True)
        self._out.write(AddTranscript(setup, transcript.messages, standing))
        self._out.add(Fetched(transcript, standing))
        self._store(replace(saved, is_whole=True))

    def lacks_transcript(self, match: bytes) -> bool:
        """Say whether we had a seat or were a relay there, and have only its result."""
        saved = self._saved.get(match)
        if saved is None or saved.is_whole or not self._is_persistent:
            return False
        return may_read(Transcript.decode(saved.proof).charter, self._own_key, as_spectator=False)

    def news_for(self, match: bytes) -> list[Message]:
        """Return, once, the messages that others' results have of a match that we run."""
        if match not in self._unread:
            return []
        self._unread.remove(match)
        messages = self._messages_of(self._saved[match])
        return sorted(messages, key=lambda message: getattr(message.content, "step", 0))

    # An evening's record.

    def note_evening(self, game: str) -> None:
        evening = self.evening or SavedEvening(game, secret=self._secret)
        self._keep_evening(replace(evening, game=game, vouchers=tuple(sorted(self.vouchers))))

    def trust(self, voucher: bytes) -> None:
        """Take a host's word on keys, at this table. An evening's record keeps it from then on."""
        if len(self.vouchers) < wire.MAX_ITEMS:
            self.vouchers |= {voucher}

    def close_table(self, identity: Identity) -> None:
        self.add_closing(Closed(identity.key, identity.sign(self._closing_words)))

    def add_closing(self, closed: Closed) -> None:
        """Keep a host's record of closing the table, or raise `Junk` if its signature is wrong."""
        if not is_signed(closed.key, self._closing_words, closed.signature):
            raise Junk("a signature is wrong")
        if self.evening and not self.evening.closed:
            self._keep_evening(replace(self.evening, closed=closed))

    # Internals.

    @property
    def _closing_words(self) -> bytes:
        return wire.encode(("p2pcards/closed", self.table))

    def _loaded(self, results: Sequence[SavedResult], evening: SavedEvening | None) -> None:
        self.is_loaded, self.evening = True, evening
        self.vouchers |= {*evening.vouchers} if evening else set()
        for saved in results:
            self._note(saved)

    def _has_room(self, times: int) -> bool:
        size = sum(len(saved.proof) for saved in self._saved.values())
        return len(self._saved) < times * MOST_RESULTS and size < times * MOST_BYTES

    def _messages_of(self, saved: SavedResult) -> list[Message]:
        try:
            return authenticated(Transcript.decode(saved.proof))
        except (P2PCardsError, Junk):  # The disk has spoilt it, and the others' copy will do.
            return []

    def _keep(self, result: ProvenResult, is_whole: bool) -> None:
        charter = result.proof.charter
        number = charter.number if isinstance(charter, TableCharter) else 0
        self._store(SavedResult(charter.id, number, result.played, is_whole, result.proof.encode()))

    def _store(self, saved: SavedResult) -> None:
        self._note(saved)
        if self._is_persistent and saved.number:  # An earlier version's match belongs to no table.
            self._out.write(KeepResult(self.table, saved))

    def _note(self, saved: SavedResult) -> None:
        self._saved[saved.match], self._score = saved, None
        self.held[saved.match] = Held(saved.match, digest_of(saved.played), saved.is_whole)
        self.add_players(saved.played.keys, saved.number)
        self.edition += 1

    def _keep_evening(self, evening: SavedEvening) -> None:
        if evening != self.evening:
            self.evening = evening
            self.edition += 1
            if self._is_persistent:
                self._out.write(KeepEvening(self.table, evening))


def may_read(charter: Charter, key: bytes, as_spectator: bool = True) -> bool:
    """Say whether a peer may be sent a match's whole transcript."""
    is_public = as_spectator and charter.options.get("spectators") == "yes"
    return is_public or key in (*charter.keys, *charter.relay_keys)
