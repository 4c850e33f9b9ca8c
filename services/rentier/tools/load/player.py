"""One player's stream. Each new call repeats the actions that have no outcome yet, under the same ids."""

import asyncio
import time
from contextlib import suppress
from typing import Any, NamedTuple

from grpc import aio

from rentier.client.failures import error_of, will_pass
from rentier.errors import InputError, RentierError, UnavailableError
from rentier.gateway.limits import MOST_ACTIONS_IN_A_FRAME, MOST_CURSORS
from rentier.platform.retry import Retry
from rentier.rules.refusals import Code
from rentier.tools.load.channel import RetryingChannel
from rentier.tools.load.choice import orders_answer
from rentier.tools.load.move_log import AcknowledgedMove
from rentier.tools.load.run import LoadRun
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, StandingOrders
from rentier.v1.play_pb2 import Action, Outcome, PlayRequest, PlayResponse, Prompt

_RATE_LIMIT_PAUSE_S = 0.2
_HEALTHY_STREAM_S = 15  # longer than a gateway tries before it says that a service is away


class _Sent(NamedTuple):
    action: Action
    prompt: Prompt
    due: float
    answers: bool  # false for orders that leave the prompt open


class LoadPlayer:
    def __init__(self, channel: RetryingChannel, run: LoadRun) -> None:
        self.channel, self._run = channel, run
        self.made: set[str] = set()  # a new stream asks after these games, which may have ended meanwhile
        self.unanswered: dict[str, _Sent] = {}
        self._outbox: list[Action] = []
        self._has_actions = asyncio.Event()
        self._last_frame_at = 0.0

    async def run(self) -> None:
        retry = Retry(0.05, 1, self.channel.patience_s, will_pass)
        while True:
            opened = time.monotonic()
            error = await self._until_broken()
            if self._last_frame_at > opened or time.monotonic() - opened > _HEALTHY_STREAM_S:
                self._run.counts.reconnections += 1
                retry.reset()
            retry.check(error)
            await retry.pause()

    async def _until_broken(self) -> RentierError:
        call = self.channel.play()
        self._outbox = [sent.action for sent in self.unanswered.values()]
        writer = asyncio.create_task(self._write(call))
        try:
            while (frame := await call.read()) is not aio.EOF:
                self._take(frame)
        except aio.AioRpcError as failure:
            return error_of(failure, self.channel.server)
        finally:
            call.cancel()
            writer.cancel()
        return UnavailableError(f"{self.channel.server} has ended a stream.")

    async def _write(self, call: Any) -> None:
        with suppress(aio.AioRpcError, asyncio.InvalidStateError):  # the reader hears of it too
            await call.write(PlayRequest(follow={"cursors": dict.fromkeys(list(self.made)[:MOST_CURSORS], 0)}))
            while True:
                while self._outbox:
                    frame = PlayRequest(actions=self._outbox[:MOST_ACTIONS_IN_A_FRAME])
                    del self._outbox[:MOST_ACTIONS_IN_A_FRAME]
                    await call.write(frame)
                self._has_actions.clear()
                await self._has_actions.wait()

    def _take(self, frame: PlayResponse) -> None:
        self._last_frame_at, games = time.monotonic(), self._run.games
        for outcome in frame.outcomes:
            self._note_outcome(outcome)
        for update in frame.updates:
            if update.over and update.game_id in games:
                games[update.game_id].over.set()
        for prompt in frame.prompts:
            self._note_prompt(prompt)

    def _note_prompt(self, prompt: Prompt) -> None:
        if game := self._run.games.get(prompt.game_id):
            earlier, game.answering[prompt.seat] = game.answering.get(prompt.seat), prompt
            if earlier is None or earlier.command_id != prompt.command_id:
                self._run.pace.offer(self._answer, prompt)

    def _answer(self, prompt: Prompt, due: float) -> None:
        run = self._run
        if prompt.has_orders != (run.orders is not None):
            answers = run.orders is not None and orders_answer(prompt)
            self._send(_Sent(Action(orders=run.orders or StandingOrders()), prompt, due, answers))
            if answers:
                return
        self._send(_Sent(Action(prompt_id=prompt.id, command=run.choose(prompt)), prompt, due, True))

    def _send(self, sent: _Sent) -> None:
        action = sent.action
        action.game_id, action.command_id = sent.prompt.game_id, next(self._run.command_ids)
        self.unanswered[action.command_id] = sent
        self._post(action)

    def _post(self, action: Action) -> None:
        self._outbox.append(action)
        self._has_actions.set()

    def _note_outcome(self, outcome: Outcome) -> None:
        run, refusal = self._run, outcome.refusal_code
        if (sent := self.unanswered.get(outcome.command_id)) is None:
            return
        if refusal:
            run.counts.refusals[refusal] += 1
            if refusal == "rate_limit":
                asyncio.get_running_loop().call_later(_RATE_LIMIT_PAUSE_S, self._post, sent.action)
                return
            if refusal == Code.UNKNOWN_COMMAND and sent.action.HasField("orders"):
                raise InputError(f"{self.channel.server} takes no standing orders, so leave out --orders.")
        else:
            self._note_move(sent, outcome.seq)
        del self.unanswered[outcome.command_id]
        game, seat = run.games.get(outcome.game_id) if sent.answers else None, sent.prompt.seat
        if game and (latest := game.answering.get(seat)) and latest.command_id == sent.prompt.command_id:
            del game.answering[seat]
            if refusal and latest is not sent.prompt:  # it came again meanwhile, and will not come a third time
                self._note_prompt(latest)

    def _note_move(self, sent: _Sent, seq: int) -> None:
        (action, prompt, due, _), run = sent, self._run
        if not (is_orders := action.HasField("orders")):
            run.counts.moves += 1
            run.counts.bids += prompt.kind == DECISION_KIND_AUCTION
        run.counts.note_delay(due, self._last_frame_at)
        if game := run.games.get(action.game_id):
            run.counts.note_pause(game.moved_at, self._last_frame_at)
            game.moved_at = self._last_frame_at
        if run.move_log:
            content = (action.orders if is_orders else action.command).SerializeToString()
            run.move_log.note(action.game_id, AcknowledgedMove(action.command_id, prompt.seat, seq, content, is_orders))
