"""What one partition does for gateways: it takes their players' actions, keeps the deadlines, and gives news."""

import asyncio
import heapq
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from rentier.domain.deadlines import shift_deadlines
from rentier.game import actions, receipts
from rentier.game.connections import Connections
from rentier.game.heartbeat import Heartbeat
from rentier.game.hosted_auction import Auctioneer
from rentier.game.live_game import LiveGame
from rentier.game.subscriber import Subscriber
from rentier.game.timed_game import TimedGame
from rentier.platform.clock import Clock, StepDetector, steady_clock
from rentier.platform.log import AUCTIONS, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.runtime.lease import PartitionLease
from rentier.v1 import game_service_pb2 as api
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.play_pb2 import Action, Outcome
from rentier.v1.watch_pb2 import GetGameResponse

_LISTEN_MS = 500
_MOVES = COMMANDS.labels("game")


class RemotePlayHandler:
    """`stir` has the desk look at a game again. Each answer waits until what it shows is durable."""

    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        matches: Mapping[str, LiveGame],
        auctioneer: Auctioneer,
        stir: Callable[[LiveGame], None],
    ) -> None:
        self.heartbeat = Heartbeat()
        self._lease, self._matches, self._auctioneer, self._stir = lease, matches, auctioneer, stir
        self._steps = StepDetector(clock)
        self._connections = Connections(matches, stir)
        # A heap, by the steady clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._sooner = False

    # The desk's side.

    def write(self, game_id: str, entry: bytes) -> None:
        self._lease.add(game_id, entry)
        self._connections.note(game_id, entry)

    def expect(self, match: LiveGame) -> None:
        """Before the game's first record."""
        self._connections.find_followers(match)

    def admit(self, match: LiveGame) -> None:
        self._connections.admit(match)

    def note_end(self, game_id: str) -> None:
        """Of a game that was not in play here."""
        for listener in self._connections.listeners.values():
            if game_id in listener.watched:
                listener.note(game_id, None)

    def note_change(self, match: LiveGame) -> None:
        if match.over:
            self._connections.dismiss(match)
            self._set_for.pop(match.id, None)
        elif isinstance(match, TimedGame):
            if (sale := match.watchdog.sale) and not sale.sealed:
                self._connections.note(match.id)  # a bid writes nothing to the game's log
            if (due_ms := match.due_ms()) is None:
                return
            if (due_ms := match.clock.to_steady(due_ms)) < self._set_for.get(match.id, due_ms + 1):
                self._set_for[match.id] = due_ms
                heapq.heappush(self._alarms, (due_ms, match.id))
                self._sooner = self._sooner or due_ms < steady_clock() + _LISTEN_MS

    def publish(self) -> None:
        """Called when the bots have had their go, so that a move and the replies to it make one piece of news."""
        self._connections.drop_the_silent()
        for listener in self._connections.listeners.values():
            if listener.has_news or self._sooner:
                listener.stirred.set()
        self._sooner = False

    # The gateways' side.

    async def attend(self, request: api.AttendRequest) -> api.AttendResponse:
        listeners = self._connections.listeners
        if request.first:
            await self._lease.durable()  # a gateway's calls must not start a pulse while the log takes nothing
            listeners.setdefault(request.listener, Subscriber())
        if (listener := listeners.get(request.listener)) is None:
            return api.AttendResponse(lost=True)
        self._connections.change(listener, request)
        self._lease.wake()
        return api.AttendResponse()

    async def listen(self, request: api.ListenRequest) -> api.ListenResponse:
        listener = self._connections.listeners.get(request.listener)
        if listener is None or request.call != listener.calls + 1:
            return api.ListenResponse(lost=True)
        listener.calls += 1
        listener.heard_ms = now_ms = steady_clock()
        self._beat(now_ms)
        if not listener.has_news:
            listener.stirred.clear()
            wait_ms = min(_LISTEN_MS, self._alarms[0][0] - now_ms) if self._alarms else _LISTEN_MS
            with suppress(TimeoutError):
                async with asyncio.timeout(wait_ms / 1000):
                    await listener.stirred.wait()
        news = listener.take_news()
        await self._lease.durable()
        return news

    def _beat(self, now_ms: int) -> None:
        """Only here does time run out: a gateway has shown that a command could have come."""
        if self._steps.step_ms() > 0 or self.heartbeat.has_stopped(now_ms):
            for match in self._matches.values():
                if isinstance(match, TimedGame):
                    match.end_outage()
                    self._stir(match)
        self.heartbeat.last_ms = now_ms
        while self._alarms and self._alarms[0][0] <= now_ms:
            due_ms, game_id = heapq.heappop(self._alarms)
            if self._set_for.get(game_id) == due_ms and isinstance(timed := self._matches[game_id], TimedGame):
                del self._set_for[game_id]
                timed.expire(timed.clock())
                self._stir(timed)

    async def look_at(self, game_id: str) -> GetGameResponse | None:
        """None for a game that is not in play."""
        match, seen = self._matches.get(game_id), None
        if match:
            seen = GetGameResponse(
                opening=match.packed.whole(), position=match.position(), next_seq=match.length, over=match.over
            )
            shift_deadlines(seen.position, -match.clock.ahead_ms())
        await self._lease.confirm_ownership()
        return seen

    async def perform(self, given: Sequence[tuple[str, Action]]) -> list[tuple[Outcome | None, bytes]]:
        """Gives each action's outcome and receipt. The outcome is None where the game is not in play."""
        came_ms = steady_clock()
        outcomes: list[Outcome | None] = [None] * len(given)
        bids: dict[int, Awaitable[Outcome]] = {}
        seated: dict[int, tuple[TimedGame, int]] = {}
        for index, (player_id, action) in enumerate(given):
            if (match := self._matches.get(action.game_id)) is None:
                continue
            if not isinstance(match, TimedGame) or (seat := match.seat_of.get(player_id)) is None:
                outcomes[index] = actions.not_seated(action)
                continue
            seated[index] = match, seat
            played = match.watchdog.moves[seat]
            taken = actions.take(match, seat, action, match.clock.from_steady(came_ms))
            _MOVES.inc(match.watchdog.moves[seat] - played)
            self._stir(match)
            if isinstance(taken, Outcome):
                outcomes[index] = taken
            else:
                bids[index] = self._bid(match, seat, action, taken, came_ms)
        for index, outcome in zip(bids, await asyncio.gather(*bids.values()), strict=True):
            outcomes[index] = outcome
        signed = receipts.sign(seated, outcomes)
        all_taken = all(outcome and not outcome.refusal_code for outcome in outcomes)
        await (self._lease.durable() if all_taken else self._lease.confirm_ownership())
        return list(zip(outcomes, signed, strict=True))

    async def _bid(self, match: TimedGame, seat: int, action: Action, bid: SubmitRequest, came_ms: int) -> Outcome:
        in_time = match.chargeable_until(match.clock.from_steady(came_ms)) < match.watchdog.deadlines().get(seat, 0)
        match.bids_on_their_way[seat] += in_time
        try:
            await self._lease.durable()
            [reply] = (await self._auctioneer.submit(bid)).replies
            await self._lease.caught_up(Partition(AUCTIONS, self._lease.partition.number))
        except BaseException:
            if in_time and match.awaits_auction(bid.number):
                match.watchdog.clocks.make_up_for(seat, steady_clock() - came_ms)
            raise
        finally:
            match.bids_on_their_way[seat] -= in_time
            self._stir(match)
        # A repeat can be refused just as the auction closes, though the bid was taken the first time.
        if outcome := actions.first_outcome(match, seat, action):
            return outcome
        why = reply.refusal_code or "game_over", reply.refusal or "The game has been halted."
        return actions.refuse(match, seat, action, why, match.clock())
