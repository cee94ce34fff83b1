"""This module has the routes behind the guard: the page's files, its socket, and the archive."""

import mimetypes
import secrets
from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from p2pcards.archive import dropped
from p2pcards.archive.answers import Archive
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.page_files import page_files
from p2pcards.games.registry import find_game
from p2pcards.page.viewer import Viewer
from p2pcards.server import policies
from p2pcards.server.assets import FRONTEND, MEDIA_TYPES
from p2pcards.server.laptop import Laptop
from p2pcards.server.tab import attend_tab


def site(laptop: Laptop) -> Starlette:
    async def open_tab(socket: WebSocket) -> None:
        viewer = Viewer(laptop, socket.query_params.get("languages", ""))
        await attend_tab(viewer, laptop.changed, socket)

    async def from_archive(request: Request) -> Response:
        path = request.scope["path"].removeprefix(request.scope["root_path"]).lstrip("/")
        try:
            upload = await _upload(request) if request.method == "POST" else b""
            answer = await archive.answer(path, request.query_params, upload)
        except P2PCardsError as error:
            return PlainTextResponse(archive.translator(request.query_params)(error.text), 400)
        headers = {}
        if answer.media_type == "text/html":
            headers["content-security-policy"] = policies.FOR_A_REPORT
        if answer.file_name:
            headers["content-disposition"] = f'attachment; filename="{answer.file_name}"'
        return Response(answer.content, 200, headers, answer.media_type)

    archive = Archive(laptop, laptop.home, laptop.audit_aside)
    routes = [
        Route("/history", from_archive),
        Route("/scores/{match}", from_archive),
        Route("/review/{match}", from_archive),
        Route("/transcript/{match}", from_archive),
        Route("/replay/{match}", from_archive),
        Route("/saved/{language}/{kind}/{name}", from_archive),
        Route("/dropped", from_archive, methods=["POST"]),
        Route("/dropped/{name}", from_archive),
    ]
    return Starlette(routes=page_routes(open_tab, routes))


def page_routes(
    open_tab: Callable[[WebSocket], Awaitable[None]], own_routes: list[Route]
) -> list[BaseRoute]:
    """Add what every page on this machine needs to its own routes."""
    # Windows' registry may give a file any type, and a browser drops what comes under a wrong one.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return [
        WebSocketRoute("/socket", open_tab),
        WebSocketRoute("/{anything:path}", WebSocket.close),
        # By this a tab that has lost its socket tells us from whoever has our port after us.
        Route("/run", PlainTextResponse(secrets.token_hex(16)), methods=["GET"]),
        *own_routes,
        Route("/games/{game}/{name:path}", _game_file),
        Mount("/", StaticFiles(directory=FRONTEND, html=True)),
    ]


def _game_file(request: Request) -> Response:
    try:
        game = find_game(request.path_params["game"])
        path = page_files(game)[request.path_params["name"]]
        return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])
    except (BadInput, KeyError, OSError):
        raise HTTPException(404) from None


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
