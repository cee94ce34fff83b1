"""This module merges two peers' results over a link: see "Results" in ``protocol/table.md``."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Charter, decode_charter
from p2pcards.match.messages import Junk, Signed
from p2pcards.net.errors import Violation
from p2pcards.store.transcript import Transcript
from p2pcards.table.frames import Held, Holds, ResultPart, Want
from p2pcards.table.lobby.handover import Handover
from p2pcards.table.lobby.results import LARGEST_BYTES, MOST_RESULTS, Results, may_read
from p2pcards.table.outputs import LinkEnd, Load, Outputs, SavedMatch
from p2pcards.table.play.outbox import in_batches
from p2pcards.table.saved import SavedResult

_HELD_IN_A_FRAME = 24
"""A spectator's or a rival's link takes only frames as small as a request."""
_SIGNATURE_BYTES = 64
"""No message counts as less, so that empty ones can't pile up."""
_MOST_ANSWERS = 16
"""One link gets at most so many answers about one match, whose outcome seldom changes."""


class Exchange:
    """The exchange tells the other end what we hold, and fetches what we lack, one at a time."""

    def __init__(
        self,
        link: LinkEnd,
        results: Results,
        only_gives: bool,
        out: Outputs,
        only_their_own: bool = False,
    ) -> None:
        """With `only_their_own`, as at a club, the other end hears only of its own matches."""
        self.handover: Handover | None = None
        """Between a host and a guest, this says which matches of earlier keys go either way."""
        self._link, self._results, self._only_gives, self._out = link, results, only_gives, out
        self._only_their_own = only_their_own
        self._theirs: dict[bytes, Held] = {}
        self._told: dict[bytes, Held] = {}
        self._asked: set[tuple[Held, bool]] = set()
        self._awaited: tuple[Held, bool] | None = None
        self._declined: dict[Held, int] = {}
        """We declined these results, as no known key signed them. Each has how many we knew."""
        self._answers = Counter[bytes]()
        self._arriving: list[bytes] = []
        self._arriving_bytes = 0
        self._seen: object = None

    def frame_came(self, frame: Holds | Want | ResultPart, is_our_host: bool) -> None:
        self._seen = None
        if isinstance(frame, Want):
            self._answer(frame)
        elif isinstance(frame, Holds):
            self._theirs.update((held.match, held) for held in frame.results)
            if len(self._theirs) > 4 * MOST_RESULTS:
                raise Violation("too many results")
        elif not self._only_gives:
            self._take(frame, is_our_host)

    def advance(self, running: Collection[bytes]) -> None:
        """Announce new results, and ask for one that we lack.

        The mesh brings the transcripts of the matches that we are `running`.
        """
        seen = self._results.edition, running, self._only_their_own and self._results.members
        if self._seen != seen:
            self._seen = seen
            self._announce()
            if self._awaited is None and not self._only_gives:
                self._ask(next((w for w in self._wishes(running) if w not in self._asked), None))
        if handover := self.handover:
            handover.advance()
        if handover and self._awaited is None and (match := handover.next_wanted(running)):
            self._ask((Held(match, bytes(32), True), True))

    def send_the_rest(self) -> None:
        """Send all that the other end lacks, since we hang up before it has time to ask."""
        for match, ours in self._results.held.items():
            theirs, saved = self._theirs.get(match), self._result_for_them(match)
            if saved and (theirs is None or theirs.digest != ours.digest):
                for part in parts_of_result(saved):
                    self._out.send(self._link, part)

    def _announce(self) -> None:
        changed = (
            held for match, held in self._results.held.items() if self._told.get(match) != held
        )
        news = [held for held in changed if self._result_for_them(held.match)]
        self._told.update((held.match, held) for held in news)
        for start in range(0, len(news), _HELD_IN_A_FRAME):
            self._out.send(self._link, Holds(tuple(news[start : start + _HELD_IN_A_FRAME])))

    def _result_for_them(self, match: bytes) -> SavedResult | None:
        saved = self._results.get(match)
        if saved and self._only_their_own:
            theirs = self._results.members.keys_of(self._link.key)
            return None if theirs.isdisjoint(saved.played.keys) else saved
        return saved

    def _ask(self, wish: tuple[Held, bool] | None) -> None:
        self._awaited = wish
        if wish:
            self._asked.add(wish)
            self._out.send(self._link, Want(wish[0].match, wish[1]))

    def _wishes(self, running: Collection[bytes]) -> Iterator[tuple[Held, bool]]:
        results = self._results
        for held, known in list(self._declined.items()):
            if len(results.known) > known:
                del self._declined[held]
                self._asked.discard((held, False))
        for match, theirs in self._theirs.items():
            ours = results.held.get(match)
            if ours is None or ours.digest != theirs.digest:
                yield theirs, False
            elif theirs.is_whole and match not in running and results.lacks_transcript(match):
                yield theirs, True

    def _answer(self, want: Want) -> None:
        saved = self._result_for_them(want.match)
        is_held = saved or (self.handover and self.handover.has_offered(want.match))
        self._answers[want.match if is_held else b""] += 1
        if not is_held or self._answers[want.match] > _MOST_ANSWERS:
            self._send([])
        elif want.is_whole:
            self._out.add(Load(want.match, self._send_whole, in_order_to_run=False))
        else:
            self._send(parts_of_result(saved) if saved else [])

    def _may_have(self, charter: Charter) -> bool:
        """A match of another table goes only to a later key of its own players."""
        if self._results.get(charter.id) and may_read(charter, self._link.key):
            return True
        return self.handover is not None and self.handover.releases(charter)

    def _send_whole(self, saved: SavedMatch | None) -> None:
        if saved and self._may_have(saved.setup.charter):
            self._send(_parts_of(Transcript.of(saved.setup.charter, saved.messages), True))
        else:
            self._send([])

    def _send(self, parts: list[ResultPart]) -> None:
        for part in parts or [ResultPart(b"", (), False, True)]:
            self._out.send(self._link, part)

    def _take(self, part: ResultPart, is_our_host: bool) -> None:
        self._arriving_bytes += sum(max(len(each), _SIGNATURE_BYTES) for each in part.messages)
        is_too_large = self._arriving_bytes > LARGEST_BYTES
        self._arriving += () if is_too_large else part.messages
        if not part.is_last:
            return
        messages, awaited = self._arriving, self._awaited
        self._arriving, self._arriving_bytes, self._awaited = [], 0, None
        if is_too_large or not messages:
            return
        try:
            signed = (wire.decode(message, Signed) for message in messages)
            theirs = Transcript.of(decode_charter(part.encoded_charter), signed)
            if part.is_whole and self._results.lacks_transcript(theirs.charter.id):
                self._results.add_transcript(theirs)
            elif part.is_whole and self.handover and self.handover.was_offered(theirs.charter.id):
                self.handover.take(theirs)
            elif not self._results.add_theirs(theirs, is_our_host) and awaited:
                self._declined[awaited[0]] = len(self._results.known)
        except (wire.Malformed, Junk) as junk:
            raise Violation(str(junk)) from None


def parts_of_result(saved: SavedResult) -> list[ResultPart]:
    """Return the frames that carry a result. There are none if the disk has spoilt it."""
    with suppress(P2PCardsError):
        return _parts_of(Transcript.decode(saved.proof), is_whole=False)
    return []


def _parts_of(transcript: Transcript, is_whole: bool) -> list[ResultPart]:
    charter = wire.encode(transcript.charter)
    batches = list(in_batches([wire.encode(message) for message in transcript.messages]))
    return [ResultPart(charter, batch, is_whole, batch is batches[-1]) for batch in batches]
