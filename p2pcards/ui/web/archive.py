"""Past matches for the page: the history, transcripts, replays, and audits of dropped files."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import trio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from p2pcards.audit.keys import signers
from p2pcards.audit.verdict import EXIT_CODES, Findings, judge
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.store.home import Home
from p2pcards.store.transcript import SUFFIX, Transcript
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator
from p2pcards.ui.report import Framing, render_damaged, render_report, words
from p2pcards.ui.web import dropped
from p2pcards.ui.web.dropped import Judged
from p2pcards.ui.web.history import history
from p2pcards.ui.web.laptop import Laptop

T = TypeVar("T")

# A report brings its own policy for its scripts. The sandbox keeps them from our origin.
_REPORT_HEADERS = {"content-security-policy": "sandbox allow-scripts; frame-ancestors 'self'"}


def translator_of(request: Request) -> Translator:
    language = request.query_params.get("language", "")
    return Translator(language if language in LANGUAGES else "en", screen="page")


class Archive:
    def __init__(self, laptop: Laptop) -> None:
        self._laptop, self._home = laptop, laptop.home
        self._judged: dict[str, Judged] = {}
        """The files of the latest drop."""
        self._scores: dict[tuple[bytes, int], Sequence[int] | None] = {}
        """By a match's id and its number of messages."""
        self._one_audit = trio.CapacityLimiter(1)

    async def history(self, request: Request) -> Response:
        return JSONResponse(history(self._home, translator_of(request)))

    async def scores(self, request: Request) -> Response:
        """A home keeps none, and each takes an audit. So the page asks only for rows in sight."""
        transcript = self._transcript(request.path_params["match"])
        key = transcript.charter.id, len(transcript.messages)
        if key not in self._scores:
            self._scores[key] = (await self._aside(lambda: judge(transcript))).scores
        return JSONResponse(self._scores[key])

    async def download(self, request: Request) -> Response:
        transcript = self._transcript(request.path_params["match"])
        name = transcript.charter.id.hex()[:8] + SUFFIX
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(transcript.encode(), 200, headers, "application/octet-stream")

    async def replay(self, request: Request) -> Response:
        transcript = self._transcript(request.path_params["match"])
        findings = await self._aside(lambda: judge(transcript))
        return await self._report(Judged(transcript, findings), request, replay_first=True)

    async def judge_dropped(self, request: Request) -> Response:
        """With them goes the `match` whose replay they were dropped on, as the last file."""
        upload = await _upload(request)
        sizes = request.query_params.get("sizes", "").split(",")
        own = [self._transcript(match) for match in request.query_params.getlist("match")[:1]]
        judged = await self._aside(
            lambda: dropped.judge_together([*dropped.unpack(sizes, upload), *own])
        )
        self._judged = {secrets.token_hex(8): file for file in judged}
        reports = [
            self._listed(place, name, file.findings)
            for place, (name, file) in enumerate(self._judged.items())
        ]
        worst_first = list(EXIT_CODES)
        reports.sort(key=lambda each: (worst_first.index(each["verdict"]), not each["doubted"]))
        return JSONResponse(reports)

    async def report_on_dropped(self, request: Request) -> Response:
        forgotten = Judged(None, Findings("damaged", dropped.NOT_WHOLE))
        file = self._judged.get(request.path_params["name"], forgotten)
        return await self._report(file, request, replay_first=False)

    def _listed(self, place: int, name: str, findings: Findings) -> dict[str, Any]:
        return {
            "place": place,
            "address": f"dropped/{name}",
            "verdict": findings.verdict,
            "doubted": any(words.warnings(signers(findings, self._home))),
        }

    def _transcript(self, match: str) -> Transcript:
        """Only what the seats have published, so it opens no hand of a match still in play."""
        table = self._laptop.table
        if table and table.match and table.match.id.hex() == match:
            return table.match.transcript()  # A spectator's is in no home.
        return self._home.transcript(self._home.find_match(match).charter)

    async def _report(self, file: Judged, request: Request, replay_first: bool) -> Response:
        language, folder = translator_of(request).language, self._home.folder
        settings = self._laptop.settings
        framing = Framing(replay_first, settings.four_colours, settings.numbered_courts)

        def render() -> str:
            if file.transcript is None:
                return render_damaged(file.findings, language, framing)
            try:
                with Home.peek(folder) as home:  # A database connection is bound to its thread.
                    return render_report(file.transcript, home, language, file.findings, framing)
            except P2PCardsError as error:
                return render_damaged(Findings("damaged", error.text), language, framing)

        return HTMLResponse(await self._aside(render), 200, _REPORT_HEADERS)

    async def _aside(self, job: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True, limiter=self._one_audit)


async def _upload(request: Request) -> bytes:
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > dropped.MAX_UPLOAD:
                raise BadInput(dropped.TOO_LARGE)
    except ClientDisconnect:
        raise BadInput(dropped.NOT_WHOLE) from None
    return bytes(data)
