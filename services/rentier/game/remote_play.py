"""Serves gateways for one partition: takes their players' actions, enforces deadlines, and sends updates."""

import asyncio
import heapq
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack, suppress

from rentier.domain.time_controls import shift_deadlines
from rentier.game import actions, receipts
from rentier.game.connections import Connections
from rentier.game.heartbeat import Heartbeat
from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.subscriber import Subscriber
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import Clock, StepDetector, steady_clock
from rentier.platform.log import AUCTIONS, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.peers import Auctions
from rentier.platform.runtime.lease import PartitionLease
from rentier.v1 import game_service_pb2 as api
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.play_pb2 import Action, Outcome
from rentier.v1.watch_pb2 import GetGameResponse

_LISTEN_MS = 500
_MOVES = COMMANDS.labels("game")


class RemotePlayHandler:
    """`requeue` has the game handler look at a game again. Each answer waits until what it shows is durable."""

    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        games: Mapping[str, LiveGame],
        auction_client: Auctions,
        requeue: Callable[[LiveGame], None],
        heartbeat: Heartbeat,
        unloaded: UnloadedGames,
    ) -> None:
        self.heartbeat, self._unloaded = heartbeat, unloaded
        self._lease, self._games, self._auction_client, self._requeue = lease, games, auction_client, requeue
        self._steps = StepDetector(clock)
        self.connections = Connections(games, requeue, unloaded)
        # A heap, by the steady clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._sooner = False

    # Called by the game handler.

    def write(self, game_id: str, entry: bytes) -> None:
        self._lease.add(game_id, entry)
        self.connections.note(game_id, entry)

    def note_change(self, game: LiveGame) -> None:
        if game.over:
            self.forget(game)
        elif isinstance(game, TimedGame):
            if (auction := game.timing.auction) and not auction.sealed:
                self.connections.note(game.id)  # a bid writes nothing to the game's log
            if (due_ms := game.due_ms()) is None:
                return
            if (due_ms := game.clock.to_steady(due_ms)) < self._set_for.get(game.id, due_ms + 1):
                self._set_for[game.id] = due_ms
                heapq.heappush(self._alarms, (due_ms, game.id))
                self._sooner = self._sooner or due_ms < steady_clock() + _LISTEN_MS

    def is_followed(self, game: LiveGame) -> bool:
        return any(subscriber.follows(game) for subscriber in self.connections.subscribers.values())

    def forget(self, game: LiveGame) -> None:
        self.connections.remove(game)
        self._set_for.pop(game.id, None)

    def publish(self) -> None:
        """Called when the bots have moved, so that a move and the replies to it make one piece of news."""
        self.connections.drop_silent_subscribers()
        for subscriber in self.connections.subscribers.values():
            if subscriber.has_news or self._sooner:
                subscriber.wakeup.set()
        self._sooner = False

    # Called by gateways.

    async def attend(self, request: api.AttendRequest) -> api.AttendResponse:
        subscribers = self.connections.subscribers
        if request.first:
            await self._lease.durable()  # a gateway's calls must not count as a heartbeat while the log takes nothing
            subscribers.setdefault(request.listener, Subscriber())
        if (subscriber := subscribers.get(request.listener)) is None:
            return api.AttendResponse(lost=True)
        self.connections.change(subscriber, request)
        self._lease.wake()
        return api.AttendResponse()

    async def listen(self, request: api.ListenRequest) -> api.ListenResponse:
        subscriber = self.connections.subscribers.get(request.listener)
        if subscriber is None or request.call != subscriber.calls + 1:
            return api.ListenResponse(lost=True)
        subscriber.calls += 1
        subscriber.heard_ms = now_ms = steady_clock()
        self._on_poll(now_ms)
        if not subscriber.has_news:
            subscriber.wakeup.clear()
            wait_ms = min(_LISTEN_MS, self._alarms[0][0] - now_ms) if self._alarms else _LISTEN_MS
            with suppress(TimeoutError):
                async with asyncio.timeout(wait_ms / 1000):
                    await subscriber.wakeup.wait()
        news = subscriber.take_news()
        await self._lease.durable()
        return news

    def _on_poll(self, now_ms: int) -> None:
        """Only here does time run out: a gateway has shown that a command could have come."""
        if self._steps.step_ms() > 0 or self.heartbeat.has_stopped(now_ms):
            for game in self._games.values():
                if isinstance(game, TimedGame):
                    game.end_outage()
                    self._requeue(game)
            self._unloaded.note_outage()
        self.heartbeat.last_ms = now_ms
        while self._alarms and self._alarms[0][0] <= now_ms:
            due_ms, game_id = heapq.heappop(self._alarms)
            if self._set_for.get(game_id) == due_ms and isinstance(timed := self._games[game_id], TimedGame):
                del self._set_for[game_id]
                timed.expire(timed.clock())
                self._requeue(timed)

    async def look_at(self, game_id: str) -> GetGameResponse | None:
        """None for a game that is not in play."""
        await self._unloaded.load(game_id)
        game, seen = self._games.get(game_id), None
        if game:
            seen = GetGameResponse(
                opening=game.packed.whole(), position=game.position(), next_seq=game.length, over=game.over
            )
            shift_deadlines(seen.position, -game.clock.ahead_ms())
        await self._lease.confirm_ownership()
        return seen

    async def perform(self, given: Sequence[tuple[str, Action]]) -> list[tuple[Outcome | None, bytes]]:
        """Gives each action's outcome and receipt. The outcome is None where the game is not in play."""
        came_ms = steady_clock()
        with ExitStack() as holds:
            for _, action in given:
                holds.enter_context(self._unloaded.hold(action.game_id))
                await self._unloaded.load(action.game_id)
            return await self._perform(given, came_ms)

    async def _perform(self, given: Sequence[tuple[str, Action]], came_ms: int) -> list[tuple[Outcome | None, bytes]]:
        outcomes: list[Outcome | None] = [None] * len(given)
        bids: dict[int, Awaitable[Outcome]] = {}
        seated: dict[int, tuple[TimedGame, int]] = {}
        for index, (player_id, action) in enumerate(given):
            if (game := self._games.get(action.game_id)) is None:
                continue
            if not isinstance(game, TimedGame) or (seat := game.seat_of.get(player_id)) is None:
                outcomes[index] = actions.not_seated(action)
                continue
            seated[index] = game, seat
            played = game.timing.moves[seat]
            taken = actions.take(game, seat, action, game.clock.from_steady(came_ms))
            _MOVES.inc(game.timing.moves[seat] - played)
            self._requeue(game)
            if isinstance(taken, Outcome):
                outcomes[index] = taken
            else:
                bids[index] = self._bid(game, seat, action, taken, came_ms)
        for index, outcome in zip(bids, await asyncio.gather(*bids.values()), strict=True):
            outcomes[index] = outcome
        signed = receipts.sign(seated, outcomes)
        all_taken = all(outcome and not outcome.refusal_code for outcome in outcomes)
        await (self._lease.durable() if all_taken else self._lease.confirm_ownership())
        return list(zip(outcomes, signed, strict=True))

    async def _bid(self, game: TimedGame, seat: int, action: Action, bid: SubmitRequest, came_ms: int) -> Outcome:
        in_time = game.chargeable_until(game.clock.from_steady(came_ms)) < game.timing.deadlines().get(seat, 0)
        game.bids_on_their_way[seat] += in_time
        try:
            await self._lease.durable()
            [reply] = (await self._auction_client.submit(bid)).replies
            await self._lease.caught_up(Partition(AUCTIONS, self._lease.partition.number))
        except BaseException:
            if in_time and game.awaits_auction(bid.number):
                game.timing.clocks.make_up_for(seat, steady_clock() - came_ms)
            raise
        finally:
            game.bids_on_their_way[seat] -= in_time
            self._requeue(game)
        # A repeat can be refused just as the auction closes, though the bid was taken the first time.
        if outcome := actions.first_outcome(game, seat, action):
            return outcome
        why = reply.refusal_code or "game_over", reply.refusal or "The game has been halted."
        return actions.refuse(game, seat, action, why, game.clock())
