"""Plays the actions of one call from a gateway."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack

from rentier.game import actions, receipts
from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import steady_clock
from rentier.platform.log import AUCTIONS, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.peers import Auctions
from rentier.platform.runtime.lease import PartitionLease
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.play_pb2 import Action, Outcome

_MOVES = COMMANDS.labels("game")


class ActionBatch:
    """`given` has each action with its player's id. They all count as given at `came_ms`, by the steady clock."""

    def __init__(
        self,
        given: list[tuple[str, Action]],
        came_ms: int,
        lease: PartitionLease,
        games: Mapping[str, LiveGame],
        unloaded: UnloadedGames,
        auction_client: Auctions,
        requeue: Callable[[LiveGame], None],
    ) -> None:
        self._given, self._came_ms, self._lease, self._games, self._unloaded = given, came_ms, lease, games, unloaded
        self._auction_client, self._requeue = auction_client, requeue
        self._outcomes: list[Outcome | None] = [None] * len(given)
        self._seated: dict[int, tuple[TimedGame, int]] = {}
        self._later: list[Awaitable[None]] = []

    def play(self) -> bool:
        """Plays all but the bids and the actions in unloaded games. Says whether every action has its outcome."""
        for index, (_, action) in enumerate(self._given):
            if rest := self._load_and_play(index) if action.game_id in self._unloaded else self._play(index):
                self._later.append(rest)
        return all(self._outcomes)

    async def finish(self) -> list[tuple[Outcome | None, bytes]]:
        """Gives each outcome with its receipt, once they are durable. It is None where the game is not in play."""
        if self._later:
            with ExitStack() as holds:
                for _, action in self._given:
                    holds.enter_context(self._unloaded.hold(action.game_id))
                await asyncio.gather(*self._later)
        signed = receipts.sign(self._seated, self._outcomes)
        all_taken = all(outcome and not outcome.refusal_code for outcome in self._outcomes)
        await (self._lease.durable() if all_taken else self._lease.confirm_ownership())
        return list(zip(self._outcomes, signed, strict=True))

    def _play(self, index: int) -> Awaitable[None] | None:
        """For a bid, it returns what has still to be done."""
        player_id, action = self._given[index]
        if (game := self._games.get(action.game_id)) is None:
            return None
        if not isinstance(game, TimedGame) or (seat := game.seat_of.get(player_id)) is None:
            self._outcomes[index] = actions.not_seated(action)
            return None
        self._seated[index], played = (game, seat), game.timing.moves[seat]
        taken = actions.take(game, seat, action, game.clock.from_steady(self._came_ms))
        _MOVES.inc(game.timing.moves[seat] - played)
        self._requeue(game)
        if isinstance(taken, SubmitRequest):
            return self._bid(index, game, seat, taken)
        self._outcomes[index] = taken
        return None

    async def _load_and_play(self, index: int) -> None:
        await self._unloaded.load(self._given[index][1].game_id)
        if rest := self._play(index):
            await rest

    async def _bid(self, index: int, game: TimedGame, seat: int, bid: SubmitRequest) -> None:
        action, came_ms = self._given[index][1], self._came_ms
        in_time = game.outage.chargeable_until(game.clock.from_steady(came_ms)) < game.timing.deadlines().get(seat, 0)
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
        first = actions.first_outcome(game, seat, action)
        why = reply.refusal_code or "game_over", reply.refusal or "The game has been halted."
        self._outcomes[index] = first or actions.refuse(game, seat, action, why, game.clock())
