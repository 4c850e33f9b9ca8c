"""The public PlayService."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack, aclosing, closing
from functools import partial

from rentier.errors import ConflictError, InputError, LimitError, StorageError
from rentier.gateway.action_lines import ActionLines
from rentier.gateway.dispatch import Dispatch
from rentier.gateway.errands import Errands
from rentier.gateway.events import Events
from rentier.gateway.hall import Hall
from rentier.gateway.limits import MOST_CURSORS, require_short
from rentier.gateway.roles import PLAYERS, allow
from rentier.gateway.sitting import Sitting
from rentier.records.ids import event_of
from rentier.runtime.retry import pauses
from rentier.tokens import Identity
from rentier.v1.play_pb2 import ActRequest, ActResponse, FollowRequest, PlayRequest, PlayResponse

_FIRST_FRAME_S = 10


class PlayCalls:
    def __init__(self, hall: Hall, dispatch: Dispatch, events: Events) -> None:
        self._hall, self._dispatch, self._events = hall, dispatch, events

    @allow(*PLAYERS, counted=False)
    async def act(self, who: Identity, request: ActRequest) -> ActResponse:
        return await self._dispatch.act(who, request.action)

    @allow(*PLAYERS)
    def follow(self, who: Identity, request: FollowRequest) -> AsyncGenerator[PlayResponse, None]:
        return self._frames(who, PlayRequest(follow=request), None)

    @allow(*PLAYERS)
    async def play(self, who: Identity, requests: AsyncIterator[PlayRequest]) -> AsyncGenerator[PlayResponse, None]:
        try:
            async with asyncio.timeout(_FIRST_FRAME_S):
                first = await anext(requests, PlayRequest())
        except TimeoutError:
            raise InputError("Begin the stream by sending a PlayRequest, even an empty one.", "NO_REQUEST") from None
        async with aclosing(self._frames(who, first, requests)) as frames:
            async for frame in frames:
                yield frame

    async def _frames(
        self, who: Identity, first: PlayRequest, rest: AsyncIterator[PlayRequest] | None
    ) -> AsyncGenerator[PlayResponse, None]:
        wishes = first.follow
        event_id = self._events.require_covered(who, wishes.event_id) if wishes.event_id else who.event_id
        if len(wishes.cursors) > MOST_CURSORS:
            raise LimitError(f"A stream resumes at most {MOST_CURSORS:,} games.", "CURSOR_LIMIT")

        def check(game_id: str, cursor: int) -> None:
            errands.spawn(self._hall.check_cursor(who.player_id, game_id, cursor))

        sitting, event_over = Sitting(self._hall, who, wishes, check), asyncio.Event()
        errands = Errands(sitting.stirred)
        lines = ActionLines(partial(self._dispatch.act, who), sitting, errands.spawn)
        with (
            closing(sitting),
            closing(errands),
            self._hall.player((who.player_id, who.game_id or event_id), sitting.follow),
        ):
            for game_id, cursor in sorted(wishes.cursors.items()):
                require_short("A game's id", game_id)
                if event_id in ("", event_of(game_id)) and who.game_id in ("", game_id):
                    sitting.follow(game_id, cursor)
            if rest:
                errands.spawn(lines.read(first, rest))
            if event_id:
                errands.spawn(self._await_the_end(who, event_id, sitting, event_over))
            while not (event_over.is_set() and sitting.is_idle and lines.is_idle):
                await sitting.stirred.wait()
                sitting.stirred.clear()
                errands.raise_any_failure()
                if frame := sitting.next_frame():
                    yield frame
                    lines.note_sent()

    async def _await_the_end(self, who: Identity, event_id: str, sitting: Sitting, event_over: asyncio.Event) -> None:
        """Says when the event will seat no more games. Play must not depend on the tables that this needs."""
        for pause_s in pauses(0.1, 2):
            try:
                await self._events.require_visible(who, event_id)
                only_game = who.game_id or await self._events.lone_game_of(event_id)
                break
            except StorageError:
                await asyncio.sleep(pause_s)
        stirred = asyncio.Event()
        with self._hall.event(event_id, stirred.set) as event, ExitStack() as following:
            table = following.enter_context(self._hall.table(only_game, stirred.set)) if only_game else None
            while not event.over and not (table and table.length):
                if event.failure:
                    raise event.failure
                await stirred.wait()
                stirred.clear()
            if table and not table.length and not await self._events.was_played(event_id):
                raise ConflictError("The game was called off before it began.", "CALLED_OFF")
            if table:
                table.not_begun, sitting.expected = False, only_game
                sitting.follow(only_game)
        event_over.set()
        sitting.stirred.set()
