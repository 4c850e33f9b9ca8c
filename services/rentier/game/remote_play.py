"""Serves gateways for one partition: takes their players' actions, enforces deadlines, and sends updates."""

import asyncio
import heapq
from collections.abc import Callable, Mapping

from rentier.domain.time_controls import shift_deadlines
from rentier.game.action_batch import ActionBatch
from rentier.game.connections import Connections
from rentier.game.coordinator import Coordinator
from rentier.game.heartbeat import Heartbeat
from rentier.game.held_games import HeldGames
from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.seatings import SeatingReports
from rentier.game.subscriber import Subscriber
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import Clock, StepDetector, steady_clock
from rentier.platform.members import SHORT_POLL_MS, SILENCE_MS
from rentier.platform.peers import Auctions, Games
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.slices import in_slices
from rentier.platform.waits import wait_at_most
from rentier.v1 import game_service_pb2 as api
from rentier.v1.play_pb2 import Outcome
from rentier.v1.watch_pb2 import GetGameResponse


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
        seatings: SeatingReports,
    ) -> None:
        self.heartbeat, self._unloaded = heartbeat, unloaded
        self._lease, self._games, self._auction_client, self._requeue = lease, games, auction_client, requeue
        self._steps = StepDetector(clock)
        self._seatings, self._members = seatings, seatings.members
        self.coordinator = Coordinator(self._members.me.id)  # only that of partition 0 is called
        self.connections = Connections(games, unloaded, seatings, requeue)
        self._held = HeldGames(games, self.heartbeat, seatings.home_of)
        # The calls of Perform whose records are in the next commit, with the games whose news they will carry.
        self._carriers: list[tuple[Subscriber, list[str], api.PerformResponse]] = []
        self._written = 0
        # A heap, by the steady clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._sooner = asyncio.Event()  # an alarm is due before the heartbeats that wait here would be answered

    async def run(self, peers: Games) -> None:
        """Checks in for as long as the lease lasts."""
        self._lease.spawn(self._report_unloaded_games())
        try:
            await self._members.run(peers, self._on_members_changed)
        finally:
            self.connections.close()

    async def _report_unloaded_games(self) -> None:
        async for game_id, player_ids in in_slices(list(self._unloaded.players())):
            if game_id in self._unloaded:
                self._seatings.add(game_id, player_ids, is_new=False)

    def _on_members_changed(self) -> None:
        self._seatings.report_to_new_owners()
        for subscriber in self.connections.subscribers.values():
            if not self._members.has_gateway(subscriber.gateway):
                subscriber.wakeup.set()  # if it is alive, it will call again

    # Called by the game handler.

    def write(self, game_id: str, entry: bytes) -> None:
        self._lease.add(game_id, entry)
        self._written += 1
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
                self._set_alarm(game.id, due_ms)
                if due_ms < steady_clock() + SHORT_POLL_MS:
                    self._sooner.set()

    def _set_alarm(self, game_id: str, due_ms: int) -> None:
        self._set_for[game_id] = due_ms
        heapq.heappush(self._alarms, (due_ms, game_id))

    def is_followed(self, game: LiveGame) -> bool:
        return self.connections.is_followed(game) or game in self._held

    def forget(self, game: LiveGame) -> None:
        self.connections.remove(game)
        self._set_for.pop(game.id, None)

    def publish(self) -> None:
        """Called when the bots have moved, so that a move and the replies to it make one piece of news."""
        self.connections.drop_silent_subscribers()
        subscribers = self.connections.queue_news()
        for subscriber, game_ids, response in self._carriers:
            subscriber.take_news_of(game_ids, response)
        self._carriers.clear()
        for subscriber in subscribers:
            if subscriber.has_news:
                subscriber.wakeup.set()

    # Called by other partitions.

    def take_seatings(self, request: api.ReportSeatingsRequest) -> api.ReportSeatingsResponse:
        self.connections.note_seatings(request)
        return api.ReportSeatingsResponse(owner=self._members.me.id)

    # Called by gateways.

    async def attend(self, request: api.AttendRequest) -> api.AttendResponse:
        if request.first:
            await self._lease.durable()  # its first Listen may count as a heartbeat, so the log must be working
            self.connections.subscribe(request.listener, request.gateway)
        if (subscriber := self.connections.subscribers.get(request.listener)) is None:
            return api.AttendResponse(lost=True)
        self.connections.change(subscriber, request)
        self._lease.wake()
        return api.AttendResponse(owner=self._members.me.id)

    async def listen(self, request: api.ListenRequest) -> api.ListenResponse:
        subscriber = self.connections.subscribers.get(request.listener)
        if subscriber is None or request.call != subscriber.listens + 1:
            return api.ListenResponse(lost=True)
        subscriber.listens += 1
        began_ms, subscriber.heard_ms = steady_clock(), None
        try:
            if not request.wait_ms:
                self._on_heartbeat(began_ms)
            if not subscriber.has_news:
                # It may wait long only for a gateway whose failure the coordinator would report.
                is_listed = self._members.has_gateway(subscriber.gateway)
                subscriber.wakeup.clear()
                await wait_at_most((request.wait_ms if is_listed else SHORT_POLL_MS) / 1000, subscriber.wakeup.wait())
        finally:
            silent_ms = 0 if self._members.has_gateway(subscriber.gateway) else SILENCE_MS
            subscriber.heard_ms = max(began_ms, steady_clock() - silent_ms)
        news = subscriber.take_news()
        await self._lease.durable()
        return news

    async def take_heartbeat(self) -> None:
        """It is answered in time for the next to come as a deadline passes."""
        self._on_heartbeat(now_ms := steady_clock())
        self.connections.drop_silent_subscribers()
        self._sooner.clear()
        wait_ms = min(SHORT_POLL_MS, self._alarms[0][0] - now_ms) if self._alarms else SHORT_POLL_MS
        await wait_at_most(wait_ms / 1000, self._sooner.wait())
        await self._lease.durable()

    def _on_heartbeat(self, now_ms: int) -> None:
        """Only here does time run out: a gateway has shown that a command could have come."""
        self._held.hold(unreachable := self._seatings.unreachable_homes())
        if self._steps.step_ms() > 0 or self.heartbeat.has_stopped(now_ms):
            for game in self._games.values():
                if isinstance(game, TimedGame) and game not in self._held:
                    game.end_outage()
                    self._requeue(game)
            self._unloaded.note_outage()
        self.heartbeat.last_ms = now_ms
        for game in self._held.release(unreachable):
            self._requeue(game)
        while self._alarms and self._alarms[0][0] <= now_ms:
            due_ms, game_id = heapq.heappop(self._alarms)
            if self._set_for.get(game_id) == due_ms and isinstance(timed := self._games[game_id], TimedGame):
                del self._set_for[game_id]
                if timed in self._held:
                    self._set_alarm(game_id, now_ms + SHORT_POLL_MS)
                else:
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

    async def perform(
        self, request: api.PerformRequest, response: api.PerformResponse
    ) -> list[tuple[Outcome | None, bytes]]:
        """Gives each action's outcome and receipt. The outcome is None where the game is not in play.

        If the call can be answered with the next commit, the news of its games is put into `response`.
        """
        given = list(zip(request.player_ids, request.actions, strict=False))
        subscriber, written = self.connections.subscribers.get(request.listener), self._written
        is_repeat = subscriber is not None and not subscriber.note_perform(request.call)
        batch = ActionBatch(
            given, steady_clock(), self._lease, self._games, self._unloaded, self._auction_client, self._requeue
        )
        if batch.play() and subscriber and not is_repeat and self._written > written:
            self._carriers.append((subscriber, [action.game_id for _, action in given], response))
        answers = await batch.finish()
        if subscriber and is_repeat:  # the answer that carried the news may have been lost
            for _, action in given:
                self.connections.send_again(subscriber, action.game_id)
            self._lease.wake()
        return answers
