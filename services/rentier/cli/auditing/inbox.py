"""`rentier inbox`: lists a player's notices."""

from datetime import datetime

from rentier.platform.console import say_json, say_table
from rentier.platform.paging import every_page
from rentier.server.location import Location
from rentier.server.service_registry import ServiceSet
from rentier.v1.notification_service_pb2 import GetInboxRequest, Notice


def run(player: str, where: Location, as_json: bool) -> None:
    async def ask(services: ServiceSet) -> list[Notice]:
        pages = every_page(services.notification.get_inbox, GetInboxRequest(player=player))
        return [notice async for page in pages for notice in page.notices]

    notices = where.backend().ask(ask)
    if as_json:
        say_json({"player": player, "notices": [_as_json(notice) for notice in notices]})
        return
    rows = [[_local_time(notice.time_ms), notice.game_id or notice.tournament_id, notice.text] for notice in notices]
    say_table(["When", "About", "Message"], rows)


def _local_time(time_ms: int) -> str:
    return f"{datetime.fromtimestamp(time_ms / 1000):%Y-%m-%d %H:%M}"


def _as_json(notice: Notice) -> dict[str, object]:
    about = {"tournament": notice.tournament_id, "game": notice.game_id or None}
    return {"kind": notice.kind, **about, "time_ms": notice.time_ms, "text": notice.text}
