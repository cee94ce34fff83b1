"""Past matches for the page: the history, transcripts, replays, and audits of dropped files."""

import secrets
from collections.abc import Callable

import trio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response

from p2pcards.audit.history import head_to_head, past_matches
from p2pcards.audit.verdict import Findings
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.names import visible
from p2pcards.store.home import Home
from p2pcards.store.transcript import SUFFIX, Transcript
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator
from p2pcards.ui.report import render_damaged, render_report
from p2pcards.ui.web.laptop import Laptop

MAX_FILE = 32 * 1024 * 1024
_MOST_MATCHES = 200
# A report brings its own policy for its scripts. The sandbox keeps them from our origin.
_REPORT_HEADERS = {"content-security-policy": "sandbox allow-scripts; frame-ancestors 'self'"}


def translator_of(request: Request) -> Translator:
    language = request.query_params.get("language", "")
    return Translator(language if language in LANGUAGES else "en")


class Archive:
    def __init__(self, laptop: Laptop) -> None:
        self._laptop, self._home = laptop, laptop.home
        self._dropped: dict[str, bytes] = {}
        self._one_audit = trio.CapacityLimiter(1)

    async def history(self, request: Request) -> Response:
        matches = past_matches(self._home)
        latest = [match.to_json() for match in matches[:_MOST_MATCHES]]
        scores = [score.to_json() for score in head_to_head(self._home, matches)]
        for match in latest:
            match["seats"] = [visible(name) for name in match["seats"]]
        for score in scores:
            score["name"] = visible(score["name"])
        return JSONResponse({"matches": latest, "scores": scores})

    async def download(self, request: Request) -> Response:
        transcript = self._transcript(request.path_params["match"])
        name = transcript.charter.id.hex()[:8] + SUFFIX
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(transcript.encode(), 200, headers, "application/octet-stream")

    async def replay(self, request: Request) -> Response:
        transcript = self._transcript(request.path_params["match"])
        return await self._report(lambda: transcript, request)

    async def receive_file(self, request: Request) -> Response:
        """Keeps the latest file only, and answers with the address of its report."""
        data = bytearray()
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > MAX_FILE:
                    raise BadInput("That file is too large for the page. Use: p2pcards audit FILE")
        except ClientDisconnect:
            raise BadInput("The file did not arrive whole. Drop it again.") from None
        name = secrets.token_hex(8)
        self._dropped = {name: bytes(data)}
        return PlainTextResponse(f"dropped/{name}")

    async def audit_file(self, request: Request) -> Response:
        data = self._dropped.get(request.path_params["name"])
        if data is None:
            raise BadInput("The file did not arrive whole. Drop it again.")
        return await self._report(lambda: Transcript.decode(data), request)

    def _transcript(self, match: str) -> Transcript:
        """Only what the seats have published, so it opens no hand of a match still in play."""
        table = self._laptop.table
        if table and table.match and table.match.id.hex() == match:
            return table.match.transcript()  # A spectator's is in no home.
        return self._home.transcript(self._home.find_match(match).charter)

    async def _report(self, read: Callable[[], Transcript], request: Request) -> Response:
        language, folder = translator_of(request).language, self._home.folder

        def render() -> str:
            try:
                transcript = read()
            except P2PCardsError as error:
                return render_damaged(Findings("damaged", error.text), language)
            with Home.peek(folder) as home:  # A database connection is bound to its thread.
                return render_report(transcript, home, language)

        page = await trio.to_thread.run_sync(
            render, abandon_on_cancel=True, limiter=self._one_audit
        )
        return HTMLResponse(page, 200, _REPORT_HEADERS)
