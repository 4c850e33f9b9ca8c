"""Adds security headers to every response, refuses requests from other sites, and gives errors their HTTP status."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rentier import errors

# With trusted types required and none allowed, the browser itself refuses to take any text for markup.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
_STATUSES: dict[type[errors.RentierError], int] = {
    errors.NotFoundError: 404,
    errors.UnauthenticatedError: 401,
    errors.ForbiddenError: 403,
    errors.ConflictError: 409,
    errors.LimitError: 429,
    errors.InputError: 400,
    errors.StorageError: 503,
    errors.RentierError: 500,
}


def error_json(error: errors.RentierError) -> dict[str, str | int]:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return {"error": str(error), "reason": error.reason, "status": status}


def refusal(error: errors.RentierError) -> Response:
    return JSONResponse(answer := error_json(error), int(answer["status"]))


class SecurityMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-store" if scope["path"].startswith("/api/") else "no-cache"
            await send(message)

        if scope.get("method") in ("GET", "HEAD") or _is_from_here(Headers(scope=scope)):
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            error = errors.ForbiddenError("Only this server's own pages may ask for that.", "OTHER_SITE")
            await refusal(error)(scope, receive, send_guarded)


def _is_from_here(headers: Headers) -> bool:
    """A browser always says where such a request comes from. One that says nothing is not a browser's."""
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    if (origin := headers.get("origin")) is None:
        return True
    try:
        return urlsplit(origin).netloc in {headers.get("host"), headers.get("x-forwarded-host")} - {""}
    except ValueError:
        return False
