"""Decides which events and games a token may see."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rentier.errors import ForbiddenError, NotFoundError
from rentier.gateway.limits import require_short
from rentier.gateway.roles import STAFF
from rentier.platform.peers import Events, Tournaments
from rentier.platform.tokens import Identity
from rentier.records.ids import event_of, is_a_ladder, is_a_rotation, ladder_of
from rentier.v1 import tournament_service_pb2 as api

_MOST_REMEMBERED = 100_000


class _Facts(NamedTuple):
    """The facts of an event that never change, and so can be cached."""

    private: bool
    lone_game: str


class EventVisibility:
    """Where a method takes `id_`, it is that of an event or of a game in it, and the event's is returned."""

    def __init__(self, tournaments: Tournaments, ladders: Events) -> None:
        self._tournaments, self._ladders = tournaments, ladders
        self._known: dict[str, _Facts] = {}
        self._asking: dict[str, asyncio.Task[api.GetTournamentResponse]] = {}

    def service_of(self, event_id: str) -> Events:
        return self._ladders if is_a_ladder(event_id) else self._tournaments

    @staticmethod
    def require_covered(who: Identity, id_: str) -> str:
        """A token for a ladder covers its matches too, though it has no seat in them."""
        require_short("An id", id_)
        if not (who.covers(event_id := event_of(id_)) or who.event_id == ladder_of(id_)):
            raise ForbiddenError(f"This token is only for the event {who.event_id}.", "WRONG_EVENT")
        return event_id

    async def require_visible(self, who: Identity, id_: str) -> str:
        """To a token that may not see it, a private event looks just like one that does not exist."""
        event_id = self.require_covered(who, id_)
        with suppress(NotFoundError):
            if not (await self._facts(event_id)).private or who.event_id or who.role in STAFF:
                return event_id
            if await self.is_entrant(ladder_of(event_id) or event_id, who.player_id):
                return event_id
        raise NotFoundError(f"There is no game or tournament {id_!r} that this token can see.")

    async def is_entrant(self, event_id: str, player_id: str) -> bool:
        if not (event_id and player_id):
            return False
        request = api.GetEntrantRequest(tournament_id=event_id, player_id=player_id)
        return (await self.service_of(event_id).get_entrant(request)).HasField("entrant")

    async def require_shown(self, who: Identity, game_id: str) -> str:
        """As `require_visible`, for what would show a game's dice."""
        event_id = await self.require_visible(who, game_id)
        if who.role not in STAFF and await self.is_hidden(game_id):
            raise ForbiddenError("A duplicate table's games are hidden until its last one ends.", "GAME_HIDDEN")
        return event_id

    async def is_hidden(self, game_id: str) -> bool:
        return (
            is_a_rotation(game_id) and (await self._tournaments.get_table(api.GetTableRequest(game_id=game_id))).hidden
        )

    async def narrow(self, who: Identity, id_: str, player_id: str) -> tuple[str, bool]:
        """For a listing: the one event that it is of, if any, and whether private events must be left out."""
        if id_ or who.event_id:
            return await self.require_visible(who, id_ or who.event_id), False
        return "", who.role not in STAFF and not (player_id and player_id == who.player_id)

    async def lone_game_of(self, event_id: str) -> str:
        """Empty for a tournament."""
        return (await self._facts(event_id)).lone_game

    async def was_played(self, event_id: str) -> bool:
        return (await self._tournaments.get_tournament(api.GetTournamentRequest(tournament_id=event_id))).round > 0

    async def _facts(self, event_id: str) -> _Facts:
        if facts := self._known.get(event_id):
            return facts
        if event_id not in self._asking:  # thousands may come for one event at once
            request = api.GetTournamentRequest(tournament_id=event_id)
            self._asking[event_id] = asyncio.create_task(self.service_of(event_id).get_tournament(request))
            self._asking[event_id].add_done_callback(partial(self._note_answered, event_id))
        event = await asyncio.shield(self._asking[event_id])
        if len(self._known) >= _MOST_REMEMBERED:
            self._known.clear()
        return self._known.setdefault(event_id, _Facts(event.private, event.game_id))

    def _note_answered(self, event_id: str, question: asyncio.Task[api.GetTournamentResponse]) -> None:
        del self._asking[event_id]
        if not question.cancelled():
            question.exception()  # all who asked may have gone, and asyncio would log it as unseen
