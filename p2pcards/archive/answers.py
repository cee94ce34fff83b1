"""This module answers a page's requests for past matches, from HTTP or a phone's messages."""

import json
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

from p2pcards.archive import dropped, reviews, shapes
from p2pcards.archive.dropped import Judged
from p2pcards.archive.history import history
from p2pcards.audit.keys import home_if_readable, signers
from p2pcards.audit.turns import TurnReader
from p2pcards.audit.verdict import EXIT_CODES, Findings, judge
from p2pcards.coach.reviewer import Reviewer
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.page.device import Device
from p2pcards.page.view_models.shapes import json_values
from p2pcards.report import Framing
from p2pcards.store.home import Home
from p2pcards.store.transcript import SUFFIX, Transcript
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator
from p2pcards.wording import audit_words

Query = Mapping[str, str]
Aside = Callable[[Callable[[], Any]], Awaitable[Any]]
"""An `Aside` runs an audit, on another thread if there is one. It runs one job at a time."""

_REVIEWS_KEPT = 4


class Answer(NamedTuple):
    """An `Answer` is the body of a reply, with its media type."""

    media_type: str
    content: bytes
    file_name: str | None = None
    """Only an answer that is to be saved as a file has a name."""


class Archive:
    """An `Archive` serves one home's history, transcripts, reports and reviews, by path."""

    def __init__(self, device: Device, home: Home, aside: Aside) -> None:
        self._device, self._home, self._aside = device, home, aside
        self._judged: dict[str, Judged] = {}
        """These are the files of the latest drop."""
        self._scores: dict[tuple[bytes, int], Sequence[int] | None] = {}
        """Scores are cached by a match's id and its number of messages."""
        self._reviews: dict[str, tuple[TurnReader, Reviewer]] = {}
        """These are the latest reviews by their match's id, the oldest first."""

    def translator(self, query: Query) -> Translator:
        language = query.get("language", "")
        return Translator(language if language in LANGUAGES else "en", screen=self._device.screen)

    async def answer(self, path: str, query: Query, upload: bytes = b"") -> Answer:
        match path.split("/"):
            case ["history"]:
                return _json(json_values(history(self._home, self.translator(query))))
            case ["scores", match]:
                return _json(await self._scores_of(self._transcript(match)))
            case ["review", match]:
                return _json(json_values(await self._review(match, query)))
            case ["transcript", match]:
                transcript = self._transcript(match)
                name = transcript.charter.id.hex()[:8] + SUFFIX
                return Answer("application/octet-stream", transcript.encode(), name)
            case ["dropped"]:
                return _json(json_values(await self._judge_dropped(query, upload)))
            case ["replay" | "dropped" as kind, name]:
                settings = self._device.settings
                framing = Framing(kind == "replay", settings.four_colours, settings.numbered_courts)
                return await self._report(await self._file(kind, name), query, framing)
            case ["saved", language, "replay" | "dropped" as kind, name]:
                file = await self._file(kind, name)
                answer = await self._report(file, {"language": language}, framing=None)
                match = file.transcript.charter.id.hex()[:8] if file.transcript else "damaged"
                return answer._replace(file_name=f"report-{match}.html")
        raise BadInput("The page sent something that makes no sense. Reload it.")

    async def _scores_of(self, transcript: Transcript) -> Sequence[int] | None:
        """Audit a match, since no home stores scores. So the page asks only for rows in sight."""
        key = transcript.charter.id, len(transcript.messages)
        if key not in self._scores:
            self._scores[key] = (await self._aside(lambda: judge(transcript))).scores
        return self._scores[key]

    async def _review(self, match: str, query: Query) -> shapes.Review:
        """Work a little more on a review. The page says how many of its moves are `known`."""
        device, known = self._device, query.get("known", "")
        device.require_coach()
        if match not in self._reviews:
            reader = TurnReader.of_own_seat(self._home, self._transcript(match))
            latest = [*self._reviews.items(), (match, (reader, Reviewer(reader)))]
            self._reviews = dict(latest[-_REVIEWS_KEPT:])
        reader, review = self._reviews[match]
        tr = replace(
            audit_words.translator_for(reader.charter, self.translator(query).language),
            numbered_courts=device.settings.numbered_courts,
            by_suit=device.settings.sort == "suit",
        )
        # A phone has one thread, and its table goes first.
        table_is_due = device.table is not None and device.table.wake_at <= device.now

        def work() -> shapes.Review:
            if not table_is_due:
                reviews.work_a_little(review)
            return reviews.so_far(reader, review, int(known[:9]) if known.isdecimal() else 0, tr)

        try:
            answer: shapes.Review = await self._aside(work)
        except P2PCardsError:
            self._reviews.pop(match, None)  # It may have been unfinished, and may yet end.
            raise
        return answer

    async def _judge_dropped(self, query: Query, upload: bytes) -> list[shapes.Verdict]:
        """Judge the dropped files, and last the `match` on whose replay they were dropped."""
        sizes = query.get("sizes", "").split(",")
        own = [dropped.Dropped(self._transcript(query["match"]))] if "match" in query else []
        judged = await self._aside(
            lambda: dropped.judge_together([*dropped.unpack(sizes, upload), *own])
        )
        self._judged = {secrets.token_hex(8): file for file in judged}
        reports = [
            self._listed(place, name, file.findings, self.translator(query))
            for place, (name, file) in enumerate(self._judged.items())
        ]
        worst_first = list(EXIT_CODES)
        reports.sort(key=lambda each: (worst_first.index(each.verdict), not each.doubted))
        return reports

    def _listed(self, place: int, name: str, findings: Findings, tr: Translator) -> shapes.Verdict:
        return shapes.Verdict(
            place=place,
            address=f"dropped/{name}",
            verdict=findings.verdict,
            label=tr(audit_words.verdict_word(findings)),
            doubted=any(audit_words.warnings(signers(findings, self._home))),
        )

    def _transcript(self, match: str) -> Transcript:
        """Return only what the seats have published, which opens no hand of a match in play."""
        table = self._device.table
        if table and table.match and table.match.id.hex() == match:
            return table.match.transcript()  # A spectator's is in no home.
        return self._home.transcript(self._home.find_match(match).charter)

    async def _file(self, kind: str, name: str) -> Judged:
        if kind == "dropped":
            return self._judged.get(name, Judged(None, Findings("damaged", dropped.NOT_WHOLE)))
        transcript = self._transcript(name)
        return Judged(transcript, await self._aside(lambda: judge(transcript)))

    async def _report(self, file: Judged, query: Query, framing: Framing | None) -> Answer:
        language, folder = self.translator(query).language, self._home.folder

        def render() -> str:
            # A connection is bound to its thread. A phone has neither folders nor threads.
            with (folder and home_if_readable(folder)) or nullcontext() as opened:
                return dropped.report_on(file, opened if folder else self._home, language, framing)

        return Answer("text/html", (await self._aside(render)).encode())


def _json(value: object) -> Answer:
    return Answer("application/json", json.dumps(value).encode())
