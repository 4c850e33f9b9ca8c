"""Sends players' actions to the game service. Those that come together, or during the last call, share one call."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from rentier.errors import LimitError, first_cause
from rentier.gateway.limits import MOST_COMMANDS_IN_AN_ACTION, Limits, Rate, require_short
from rentier.gateway.new_streams import NewStreams
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.tokens import Identity
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import PerformRequest, PerformResponse
from rentier.v1.play_pb2 import Action, ActResponse, Outcome

# The game service asks the archive before it gives these, so each is charged as a whole call.
_COSTLY_REFUSALS = ("not_seated", "game_over")

# The longest that a batch waits, for a gap and then for the call before it. Without the wait, a busy process spends
# most of its time on the fixed cost of each call and commit. The player's clock runs meanwhile, so the wait is short.
_GATHER_S = 0.03
# After calls that carried several actions, the next ones wait for a gap, so as to carry more. A game that is alone on
# the gateway has one action at a time, and so does not wait.
_GAP_PER_ACTION_S, _MOST_GAP_S = 0.001, 0.008

Perform = Callable[[PerformRequest], Awaitable[PerformResponse]]
_Key = tuple[int, bool]
"""A partition's number, and whether the actions are bids."""


class Sender(Protocol):
    """Is told what became of each action that it has submitted, by one call of either method."""

    def take_outcome(self, game_id: str, outcome: Outcome, receipt: bytes) -> None: ...

    def take_failure(self, failure: BaseException) -> None: ...


_Submitted = tuple[Sender, Identity, str, bool]
"""With the game's id, and whether the action came with an id of its own."""


class _Batch(NamedTuple):
    request: PerformRequest
    submitted: list[_Submitted]
    send_by_s: float


class ActionBatcher:
    def __init__(self, log: Log, perform: Perform, rate: Rate, limits: Limits, new_id: Callable[[], str]) -> None:
        self._log, self._perform, self._rate, self._new_id = log, perform, rate, new_id
        self._actions_per_call = limits.actions_per_s // limits.calls_per_s
        self.new_streams = NewStreams()
        self._batches: dict[_Key, _Batch] = {}
        self._begun: list[_Key] = []  # the batches whose calls start when the gap is over
        self._due_s = 0.0
        self._calls: set[asyncio.Task[None]] = set()
        self._latest: dict[_Key, asyncio.Task[None]] = {}

    async def act(self, who: Identity, action: Action) -> ActResponse:
        sender = _UnarySender()
        if refusal := self.submit(who, action, sender):
            return ActResponse(outcome=refusal)
        return await sender.response

    def submit(self, who: Identity, action: Action, sender: Sender) -> Outcome | None:
        """Returns the outcome of an action that the gateway itself refuses. Of any other, `sender` is told later."""
        game_id, command_id = action.game_id, action.command_id
        try:
            self._rate.take(who.holder)
            require_short("A command id", command_id)
            require_short("A game's id", game_id)
        except LimitError as limit:
            return _refused(action, limit.reason.lower(), str(limit))
        if not who.covers(event_of(game_id)) or who.game_id not in ("", game_id):
            return _refused(action, "wrong_event", f"This token is only for {who.game_id or who.event_id}.")
        if further := len(action.then):
            # Charged afterwards, so that a long action can be played under a limit that is lower than its length.
            self._rate.charge(who.holder, min(further, MOST_COMMANDS_IN_AN_ACTION - 1))
        # Bids wait for another service, and must not hold up the moves of other games.
        key = partition_of(self._log, GAMES, game_id).number, action.command.WhichOneof("kind") in ("bid", "pass")
        request, submitted, _ = self._batches.get(key) or self._begin_batch(key)
        request.actions.append(action)
        request.player_ids.append(who.player_id)
        if not command_id:  # the call to the game may be repeated
            request.actions[-1].command_id = self._new_id()
        submitted.append((sender, who, game_id, bool(command_id)))
        return None

    def _begin_batch(self, key: _Key) -> _Batch:
        loop = asyncio.get_running_loop()
        if not self._begun:
            loop.call_later(max(0, self._due_s - loop.time()), self._start_calls)
        self._begun.append(key)
        batch = self._batches[key] = _Batch(PerformRequest(partition=key[0]), [], loop.time() + _GATHER_S)
        return batch

    def _start_calls(self) -> None:
        """All in one pass of the event loop, so that the embedded log stores their moves with one sync."""
        count = sum(len(self._batches[key].submitted) for key in self._begun)
        self._due_s = asyncio.get_running_loop().time() + min((count - 1) * _GAP_PER_ACTION_S, _MOST_GAP_S)
        for key in self._begun:
            call = self._latest[key] = asyncio.create_task(self._call(key, self._latest.get(key)))
            self._calls.add(call)
            call.add_done_callback(self._calls.discard)
        self._begun.clear()

    async def _call(self, key: _Key, earlier: asyncio.Task[None] | None) -> None:
        request, submitted, send_by_s = self._batches[key]
        if earlier and not earlier.done():
            await asyncio.wait([earlier], timeout=send_by_s - asyncio.get_running_loop().time())
        await self.new_streams.let_in()
        del self._batches[key]
        try:
            response = await self._perform(request)
            answers = list(zip(submitted, response.outcomes, response.receipts, strict=True))
        except Exception as failure:
            for sender, _, _, _ in submitted:
                sender.take_failure(first_cause(failure))
            return
        for (sender, who, game_id, has_own_id), outcome, receipt in answers:
            if not has_own_id:
                outcome.command_id = ""
            if outcome.refusal_code in _COSTLY_REFUSALS:
                self._rate.charge(who.holder, self._actions_per_call)
            sender.take_outcome(game_id, outcome, receipt)


class _UnarySender:
    """Waits for the outcome of one Act call, which may be cancelled meanwhile."""

    def __init__(self) -> None:
        self.response: asyncio.Future[ActResponse] = asyncio.get_running_loop().create_future()

    def take_outcome(self, game_id: str, outcome: Outcome, receipt: bytes) -> None:
        if not self.response.done():
            self.response.set_result(ActResponse(outcome=outcome, receipt=receipt))

    def take_failure(self, failure: BaseException) -> None:
        if not self.response.done():
            self.response.set_exception(failure)


def _refused(action: Action, code: str, sentence: str) -> Outcome:
    return Outcome(game_id=action.game_id, command_id=action.command_id, refusal_code=code, refusal=sentence)
