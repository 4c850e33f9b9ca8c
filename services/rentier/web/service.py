"""Every route of the web app. The addresses of web pages are public; those under /api and /live are private."""

import mimetypes
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rentier.errors import RentierError
from rentier.platform.clock import Clock
from rentier.platform.tokens.guests import Guests
from rentier.records.ids import is_a_ladder
from rentier.web.assets import STATIC, asset, modules_of
from rentier.web.authentication import Authenticator
from rentier.web.calls import Calls
from rentier.web.directing import Directing
from rentier.web.downloads import Downloads
from rentier.web.editions import Editions
from rentier.web.ladders import Ladders
from rentier.web.live import Live
from rentier.web.proposal import proposal
from rentier.web.security import SecurityMiddleware, refusal
from rentier.web.visitor import GatewayCaller
from rentier.web.work_queue import WorkQueue

_PAGES = {
    "/": "front",
    "/join": "join",
    "/games/{id}": "game",
    "/play/{id}": "play",
    "/events/{id}": "event",
    "/events/{id}/projector": "projector",
    "/direct": "new-event",
    "/direct/{id}": "direct",
    "/ladders": "new-ladder",
    "/ladders/{id}": "ladder",
}


def web_service(gateway: GatewayCaller, guests: Guests, clock: Clock) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # some systems say text/plain, and a browser then refuses a module
    authenticator = Authenticator(gateway, guests)
    calls, downloads, editions = Calls(authenticator), Downloads(authenticator), Editions(authenticator)
    directing, live = Directing(authenticator, clock), Live(authenticator, clock)
    ladders = Ladders(authenticator)
    routes = [
        *(Route(path, _page(name)) for path, name in _PAGES.items()),
        Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
        Route("/api/about", calls.about),
        Route("/api/call/{name}", calls.call, methods=["POST"]),
        Route("/api/editions", editions.packaged),
        Route("/api/edition", editions.own, methods=["POST"]),
        Route("/api/guest-game", calls.guest_game, methods=["POST"]),
        Route("/api/games/{id}/log", downloads.game_log),
        Route("/api/games/{id}/replay", downloads.replay),
        Route("/api/games/{id}/books", downloads.books),
        Route("/api/games/{id}/proposal", partial(proposal, authenticator, WorkQueue())),
        Route("/api/events/{id}/log", downloads.event_log),
        Route("/api/events/{id}/results.{ending}", downloads.results),
        Route("/api/events/{id}/links.{ending}", downloads.links, methods=["POST"]),
        Route("/api/events/{id}/lapses", calls.lapses),
        Route("/api/events/{id}/pace", directing.pace),
        Route("/api/events/{id}/fair-play", directing.fair_play),
        Route("/api/sheet", directing.sheet, methods=["POST"]),
        Route("/api/roster", directing.roster, methods=["POST"]),
        Route("/api/ladder-defaults", ladders.defaults),
        Route("/api/ladders/{id}/submissions", ladders.submit, methods=["POST"]),
        Route("/api/ladders/{id}/versions/{version}/code", ladders.code),
        Route("/api/ladders/{id}/results.{ending}", ladders.results),
        Route("/api/ladders/{id}/links.{ending}", ladders.links, methods=["POST"]),
        Route("/api/ladders/{id}/link", ladders.new_link, methods=["POST"]),
        WebSocketRoute("/live/games/{id}", live.game),
        WebSocketRoute("/live/seats/{id}", live.seat),
    ]
    handlers: dict[Any, Any] = {
        RentierError: _refuse,
        ClientDisconnect: _page("missing", 400),
        404: _page("missing", 404),
    }
    return Starlette(routes=routes, middleware=[Middleware(SecurityMiddleware)], exception_handlers=handlers)


def _page(name: str, status: int = 200) -> Any:
    """Pages hold no user's text: a script fetches all of that, and sets it as text."""
    preloads = "\n".join(f'<link rel="modulepreload" href="/static/{each}">' for each in modules_of(f"{name}-page.js"))
    shell = asset("shell.html").format(page=name, preloads=preloads)

    async def page(request: Request, *failure: object) -> Response:
        if name != "ladder" and status == 200 and is_a_ladder(id_ := request.path_params.get("id", "")):
            return RedirectResponse(f"/ladders/{id_}")
        return HTMLResponse(shell, status)

    return page


async def _refuse(request: object, error: RentierError) -> Response:
    return refusal(error)
