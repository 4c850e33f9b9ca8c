"""What a process answers to the HTTP health checks."""

from dataclasses import dataclass
from http import HTTPStatus

ALIVE, READY = PATHS = "/livez", "/readyz"


@dataclass
class Health:
    is_ready: bool = False

    def answer(self, path: str) -> tuple[HTTPStatus, str]:
        """Anybody may ask, so only the log says why a process is not ready."""
        if path == ALIVE or self.is_ready:
            return HTTPStatus.OK, "ok\n"
        return HTTPStatus.SERVICE_UNAVAILABLE, "not ready\n"
