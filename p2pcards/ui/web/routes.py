"""The addresses behind the guard."""

import mimetypes
import secrets
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.page_files import MEDIA_TYPES, page_files
from p2pcards.games.registry import find_game
from p2pcards.ui.web.archive import Archive, translator_of
from p2pcards.ui.web.laptop import Laptop
from p2pcards.ui.web.tab import Tab


def site(laptop: Laptop) -> Starlette:
    async def open_tab(socket: WebSocket) -> None:
        await Tab(laptop, socket).run()

    # Windows' registry may give a file any type, and a browser drops what comes under a wrong one.
    for suffix, media_type in {**MEDIA_TYPES, ".html": "text/html"}.items():
        mimetypes.add_type(media_type, suffix)
    archive = Archive(laptop)
    routes = [
        WebSocketRoute("/socket", open_tab),
        WebSocketRoute("/{anything:path}", WebSocket.close),
        # By this a tab that has lost its socket tells us from whoever has our port after us.
        Route("/run", PlainTextResponse(secrets.token_hex(16)), methods=["GET"]),
        Route("/history", archive.history),
        Route("/scores/{match}", archive.scores),
        Route("/transcript/{match}", archive.download),
        Route("/replay/{match}", archive.replay),
        Route("/dropped", archive.judge_dropped, methods=["POST"]),
        Route("/dropped/{name}", archive.report_on_dropped),
        Route("/games/{game}/{name:path}", _game_file),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=routes, exception_handlers={P2PCardsError: _explain})


def _game_file(request: Request) -> Response:
    try:
        game = find_game(request.path_params["game"])
        path = page_files(game)[request.path_params["name"]]
        return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])
    except (BadInput, KeyError, OSError):
        raise HTTPException(404) from None


async def _explain(request: Request, error: Exception) -> Response:
    assert isinstance(error, P2PCardsError)
    return PlainTextResponse(translator_of(request)(error.text), 400)
