"""Who may see which event."""

from typing import Protocol

from rentier.errors import ForbiddenError, NotFoundError
from rentier.gateway.roles import STAFF
from rentier.records.ids import event_of
from rentier.tokens import Identity
from rentier.v1 import tournament_service_pb2 as api

_MOST_REMEMBERED = 100_000


class Entries(Protocol):
    async def get_tournament(self, request: api.GetTournamentRequest) -> api.GetTournamentResponse: ...

    async def get_entrant(self, request: api.GetEntrantRequest) -> api.GetEntrantResponse: ...


class Events:
    """Each method takes the id of an event, or of a game in it, and returns the event's."""

    def __init__(self, tournaments: Entries) -> None:
        self._tournaments = tournaments
        self._private: dict[str, bool] = {}  # it never changes

    @staticmethod
    def require_covered(who: Identity, id_: str) -> str:
        if not who.covers(event_id := event_of(id_)):
            raise ForbiddenError(f"This token is only for the event {who.event_id}.", "WRONG_EVENT")
        return event_id

    async def require_visible(self, who: Identity, id_: str) -> str:
        """To a stranger, a private event looks just like one that does not exist."""
        event_id = self.require_covered(who, id_)
        try:
            if not await self._is_private(event_id) or who.event_id or who.role in STAFF:
                return event_id
            entry = api.GetEntrantRequest(tournament_id=event_id, player_id=who.player_id)
            if who.player_id and (await self._tournaments.get_entrant(entry)).HasField("entrant"):
                return event_id
        except NotFoundError:
            pass
        raise NotFoundError(f"There is no game or tournament {id_[:80]!r} that this token can see.")

    async def _is_private(self, event_id: str) -> bool:
        if (private := self._private.get(event_id)) is None:
            event = await self._tournaments.get_tournament(api.GetTournamentRequest(tournament_id=event_id))
            if len(self._private) >= _MOST_REMEMBERED:
                self._private.clear()
            private = self._private[event_id] = event.private
        return private
