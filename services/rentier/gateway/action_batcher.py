"""Sends players' actions to the game service. Those that come together, or during the last call, share one call."""

import asyncio
from collections.abc import Callable

from rentier.errors import LimitError, first_cause
from rentier.gateway.limits import Limits, Rate, require_short
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.peers import Games
from rentier.platform.tokens import Identity
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import PerformRequest
from rentier.v1.play_pb2 import Action, ActResponse, Outcome

# The game service asks the archive before it gives these, so each is charged as a whole call.
_COSTLY_REFUSALS = ("not_seated", "game_over")

# The longest that a batch waits for the one before it. Without the wait, a busy process spends most of its time on the
# fixed cost of each call and commit. The player's clock runs meanwhile, so the wait is short.
_GATHER_S = 0.03

_Batch = list[tuple[str, Action, asyncio.Future[ActResponse]]]


class ActionBatcher:
    def __init__(self, log: Log, games: Games, rate: Rate, limits: Limits, new_id: Callable[[], str]) -> None:
        self._log, self._games, self._rate, self._new_id = log, games, rate, new_id
        self._actions_per_call = limits.actions_per_s // limits.calls_per_s
        self._batches: dict[tuple[int, bool], _Batch] = {}
        self._calls: set[asyncio.Task[None]] = set()
        self._latest: dict[tuple[int, bool], asyncio.Task[None]] = {}

    async def act(self, who: Identity, action: Action) -> ActResponse:
        try:
            self._rate.take(who.holder)
            require_short("A command id", action.command_id)
            require_short("A game's id", action.game_id)
        except LimitError as limit:
            return _refused(action, limit.reason.lower(), str(limit))
        if not who.covers(event_of(action.game_id)) or who.game_id not in ("", action.game_id):
            return _refused(action, "wrong_event", f"This token is only for {who.game_id or who.event_id}.")
        sent = action
        if not action.command_id:  # the call to the game may be repeated
            sent = Action(command_id=self._new_id())
            sent.MergeFrom(action)
        answer = await self._send(who.player_id, sent)
        answer.outcome.command_id = action.command_id
        if answer.outcome.refusal_code in _COSTLY_REFUSALS:
            self._rate.charge(who.holder, self._actions_per_call)
        return answer

    def _send(self, player_id: str, action: Action) -> asyncio.Future[ActResponse]:
        # Bids wait for another service, and must not hold up the moves of other games.
        key = (
            partition_of(self._log, GAMES, action.game_id).number,
            action.command.WhichOneof("kind") in ("bid", "pass"),
        )
        if key not in self._batches:
            self._batches[key] = []
            call = self._latest[key] = asyncio.create_task(self._call(key, self._latest.get(key)))
            self._calls.add(call)
            call.add_done_callback(self._calls.discard)
        answer: asyncio.Future[ActResponse] = asyncio.get_running_loop().create_future()
        self._batches[key].append((player_id, action, answer))
        return answer

    async def _call(self, key: tuple[int, bool], earlier: asyncio.Task[None] | None) -> None:
        if earlier and not earlier.done():
            await asyncio.wait([earlier], timeout=_GATHER_S)
        player_ids, actions, futures = zip(*self._batches.pop(key), strict=True)
        try:
            response = await self._games.perform(
                PerformRequest(partition=key[0], actions=actions, player_ids=player_ids)
            )
        except Exception as failure:
            for future in futures:
                if not future.done():
                    future.set_exception(first_cause(failure))
        else:
            for future, outcome, receipt in zip(futures, response.outcomes, response.receipts, strict=True):
                if not future.done():
                    future.set_result(ActResponse(outcome=outcome, receipt=receipt))


def _refused(action: Action, code: str, sentence: str) -> ActResponse:
    outcome = Outcome(game_id=action.game_id, command_id=action.command_id, refusal_code=code, refusal=sentence)
    return ActResponse(outcome=outcome)
