"""Implements the public PlayService: the streams and calls by which a player gets prompts and acts."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import ExitStack, closing
from functools import partial

from rentier.errors import ConflictError, InputError, LimitError
from rentier.gateway.action_batcher import ActionBatcher
from rentier.gateway.action_queues import ActionQueues
from rentier.gateway.background_tasks import BackgroundTasks
from rentier.gateway.limits import MOST_CURSORS, require_short
from rentier.gateway.player_stream import PlayerStream
from rentier.gateway.roles import PLAYERS, allow
from rentier.gateway.subscriptions import Subscriptions
from rentier.gateway.visibility import EventVisibility
from rentier.platform.retry import Retry
from rentier.platform.tokens import Identity
from rentier.records.ids import event_of
from rentier.v1.play_pb2 import ActRequest, ActResponse, FollowRequest, PlayRequest

_FIRST_FRAME_S = 10


class PlayCalls:
    def __init__(self, subscriptions: Subscriptions, batcher: ActionBatcher, events: EventVisibility) -> None:
        self._subscriptions, self._batcher, self._events = subscriptions, batcher, events

    @allow(*PLAYERS, counted=False)
    async def act(self, who: Identity, request: ActRequest) -> ActResponse:
        return await self._batcher.act(who, request.action)

    @allow(*PLAYERS)
    def follow(self, who: Identity, request: FollowRequest) -> AsyncGenerator[bytes, None]:
        return self._frames(who, request)

    @allow(*PLAYERS)
    def play(self, who: Identity, requests: AsyncIterator[PlayRequest]) -> AsyncGenerator[bytes, None]:
        return self._frames(who, requests)

    async def _frames(
        self, who: Identity, requests: FollowRequest | AsyncIterator[PlayRequest]
    ) -> AsyncGenerator[bytes, None]:
        """Each is an encoded PlayResponse."""
        first = PlayRequest(follow=requests) if isinstance(requests, FollowRequest) else await _first_of(requests)
        wanted = first.follow
        event_id = self._events.require_covered(who, wanted.event_id) if wanted.event_id else who.event_id
        if len(wanted.cursors) > MOST_CURSORS:
            raise LimitError(f"A stream resumes at most {MOST_CURSORS:,} games.", "CURSOR_LIMIT")

        def check(game_id: str, cursor: int) -> None:
            background_tasks.spawn(self._subscriptions.check_cursor(who.player_id, game_id, cursor))

        player_stream, event_over = PlayerStream(self._subscriptions, who, wanted, check), asyncio.Event()
        background_tasks = BackgroundTasks(player_stream.wakeup)
        queues = ActionQueues(self._batcher, who, player_stream, background_tasks.fail)
        with (
            closing(player_stream),
            closing(background_tasks),
            closing(queues),
            self._subscriptions.player((who.player_id, who.game_id or event_id), player_stream.follow),
        ):
            for game_id, cursor in sorted(wanted.cursors.items()):
                require_short("A game's id", game_id)
                if event_id in ("", event_of(game_id)) and who.game_id in ("", game_id):
                    player_stream.follow(game_id, cursor)
            if not isinstance(requests, FollowRequest):
                background_tasks.spawn(queues.read(first, requests))
            if event_id:
                background_tasks.spawn(self._await_the_end(who, event_id, player_stream, event_over))
            while not (event_over.is_set() and player_stream.is_idle and queues.is_idle):
                await player_stream.wakeup.wait()
                player_stream.wakeup.clear()
                background_tasks.raise_any_failure()
                if frame := player_stream.next_frame():
                    yield frame
                    queues.note_sent()

    async def _await_the_end(
        self, who: Identity, event_id: str, player_stream: PlayerStream, event_over: asyncio.Event
    ) -> None:
        """Sets `event_over` once the event will seat no more games. Play goes on while its queries fail."""
        retry = Retry(0.1, 2)
        await retry.call(partial(self._events.require_visible, who, event_id))
        only_game = who.game_id or await retry.call(partial(self._events.lone_game_of, event_id))
        wakeup = asyncio.Event()

        def wake_at_the_end() -> None:
            # Waking at each record would cost a large tournament its players times its results.
            if event.over or event.failure:
                wakeup.set()

        with self._subscriptions.event(event_id, wake_at_the_end) as event, ExitStack() as following:
            game = None
            if only_game:
                game = following.enter_context(self._subscriptions.game(only_game, wakeup.set, records=False))
            while not event.over and not (game and game.length):
                if event.failure:
                    raise event.failure
                await wakeup.wait()
                wakeup.clear()
            if game and not game.length and not await self._events.was_played(event_id):
                raise ConflictError("The game was called off before it began.", "CALLED_OFF")
            if game:
                game.not_begun, player_stream.expected = False, only_game
                player_stream.follow(only_game)
        event_over.set()
        player_stream.wakeup.set()


async def _first_of(requests: AsyncIterator[PlayRequest]) -> PlayRequest:
    try:
        async with asyncio.timeout(_FIRST_FRAME_S):
            return await anext(requests, PlayRequest())
    except TimeoutError:
        raise InputError("Begin the stream by sending a PlayRequest, even an empty one.", "NO_REQUEST") from None
