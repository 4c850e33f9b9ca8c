"""An outside player, who keeps all that they have sent and been told."""

import asyncio
from collections import defaultdict, deque
from itertools import count
from typing import NamedTuple

from rentier.errors import UnavailableError
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, DECISION_KIND_BUY, DECISION_KIND_CLAIM, StandingOrders
from rentier.v1.play_pb2 import Action, ActResponse, Outcome, PlayRequest
from tests.simulator.client import Client
from tests.simulator.faults import Fault
from tests.simulator.world import settle

_ORDERS = [
    {"decision": "DECISION_KIND_ROLL", "unless": ["bail", "use_card"]},
    {"decision": "DECISION_KIND_END", "unless": ["build"]},
    *({"decision": f"DECISION_KIND_{kind}"} for kind in ("AUCTION", "OFFER", "DEBT", "CLAIM")),
]
_LATER_COMMANDS = [Command(end={}), Command(buy={}), Command(roll={})]


class Answer(NamedTuple):
    """To one sending of an action."""

    seat: int
    outcome: Outcome
    receipt: bytes
    sent_s: float
    answered_s: float


class Player(Client):
    """Some use the stream Play, and some Follow with Act. Some take a prompt's command id; some make one.

    Some leave standing orders, and change them now and then. Some add further commands to an action, on the off chance.
    """

    def __init__(self, cluster, name, decision_ms):
        super().__init__(cluster, name)
        self.decision_ms, self.times_left_ms = decision_ms, []
        self.sent = defaultdict(list)  # the commands or the orders of each action, by game, seat and command id
        self.answers, self.entries_seen = [], []
        self.cursors, self.games_over, self.has_left = {}, set(), False
        self._is_two_way, self._makes_ids, self._wants_records = (self.random.random() < 0.5 for _ in range(3))
        self._gives_orders, self._adds_commands = (self.random.random() < 0.4 for _ in range(2))
        self._numbers, self._prompts, self._movers = count(), {}, {}
        self._stream, self._awaited = None, defaultdict(deque)

    async def play(self, event_id, may_leave):
        """Until the event is over, or they have left for good. One who may leave may also let a deadline pass."""
        self._may_leave = may_leave
        while await self.with_retries("a stream", lambda: self._sit(event_id)):
            while self._movers:
                self._movers.popitem()[1].cancel()
            self.has_left = may_leave and self.random.random() < 0.4
            if self.has_left:
                return
            await asyncio.sleep(self.random.uniform(0.1, 3))
        await asyncio.shield(asyncio.gather(*self._movers.values()))  # a break in the event may cancel this

    async def _sit(self, event_id):
        """Says whether they have vanished."""
        wishes = {"event_id": event_id, "records": self._wants_records, "cursors": self.cursors}
        stream = self.open("play", follow=wishes) if self._is_two_way else self.open("follow", **wishes)
        self._stream = stream if self._is_two_way else None
        try:
            while (frame := await stream.receive()) is not None:
                self._take(frame)
                if frame.prompts and self.world.strikes(Fault.CLIENT_VANISHED):
                    return True
            return False
        finally:
            stream.close(noticed_s=self.random.choice((0, 0, 4)))
            self._stream = None
            for waiting in self._awaited.values():
                while waiting:
                    settle(waiting.popleft(), UnavailableError("The stream has ended."))

    def _take(self, frame):
        for outcome, receipt in zip(frame.outcomes, frame.receipts, strict=True):
            settle(self._awaited[outcome.game_id].popleft(), ActResponse(outcome=outcome, receipt=receipt))
        for update in frame.updates:
            first = update.next_seq - len(update.entries)
            if update.entries and first != self.cursors.get(update.game_id, 0):
                self.world.find(
                    "news", f"{self.name} is sent {update.game_id} from {first}, which is not their cursor."
                )
            self.entries_seen += [(update.game_id, seq, entry) for seq, entry in enumerate(update.entries, first)]
            self.cursors[update.game_id] = update.next_seq
            if update.over:
                self.games_over.add(update.game_id)
        for prompt in frame.prompts:
            if prompt.kind != DECISION_KIND_CLAIM:
                self.times_left_ms.append(prompt.time_left_ms)
            self._prompts[prompt.game_id] = prompt
            if prompt.game_id not in self._movers:
                self._movers[prompt.game_id] = self.spawn(self._move(prompt.game_id))

    async def _move(self, game_id):
        while game_id in self._prompts:
            await asyncio.sleep(0.3 * self.random.random() ** 3)
            prompt = self._prompts.pop(game_id)
            if self._may_leave and self.world.strikes(Fault.CLIENT_SILENT, game_id):
                continue
            if self._gives_orders and self.random.random() < (0.3 if prompt.has_orders else 0.6):
                await self._give_orders(prompt)  # they may answer the prompt, and then the command below is stale
            command_id = f"own {next(self._numbers)}" if self._makes_ids else prompt.command_id
            action = Action(game_id=game_id, prompt_id=prompt.id, command_id=command_id, command=self._choose(prompt))
            if self._adds_commands and prompt.kind != DECISION_KIND_AUCTION:
                action.then.extend(self.random.choices(_LATER_COMMANDS, k=self.random.randrange(3)))
            await self._send(prompt.seat, action, [action.command, *action.then])
        del self._movers[game_id]

    async def _give_orders(self, prompt):
        withdraws = prompt.has_orders and self.random.random() < 0.6
        orders = StandingOrders(orders=[] if withdraws else [x for x in _ORDERS if self.random.random() < 0.7])
        action = Action(game_id=prompt.game_id, command_id=f"orders {next(self._numbers)}", orders=orders)
        await self._send(prompt.seat, action, [orders])

    async def _send(self, seat, action, content):
        self.sent[action.game_id, seat, action.command_id].append(content)
        first = await self._give(seat, action)
        if not first.refusal_code and self.world.strikes(Fault.CLIENT_REPEATED, action.command_id):
            again = await self._give(seat, action)
            if (again.seq, again.then_played) != (first.seq, first.then_played):
                self.world.find("repeats", f"{self.name} repeats {action.command_id!r}, and gets another outcome.")

    def _choose(self, prompt):
        random, legal = self.random, prompt.legal
        if prompt.kind == DECISION_KIND_AUCTION and legal.most_bid >= legal.least_bid > 0 and random.random() < 0.6:
            return Command(
                bid={"amount": min(legal.most_bid, legal.least_bid + random.randrange(0, 200, legal.bid_step or 1))}
            )
        if legal.commands and (prompt.kind in (DECISION_KIND_BUY, DECISION_KIND_CLAIM) or random.random() < 0.35):
            return random.choice(legal.commands)
        return prompt.default_command

    async def _give(self, seat, action):
        """Returns its outcome."""

        async def attempt():
            sent_s = self.world.loop.time()
            verbs = [each.WhichOneof("kind") or "orders" for each in (action.command, *action.then)]
            self.world.say(f"sends {action.game_id} {action.command_id!r}: {', '.join(verbs)}")
            if self._stream:
                self._awaited[action.game_id].append(answer := self.world.loop.create_future())
                self._stream.send(PlayRequest(actions=[action]))
                response = await answer
            else:
                response = await self.call_once("act", action=action)
            self.answers.append(Answer(seat, response.outcome, response.receipt, sent_s, self.world.loop.time()))
            self.world.say(f"is told of {action.command_id!r}: {response.outcome.refusal_code or response.outcome.seq}")
            if response.outcome.refusal_code == "rate_limit":
                self.world.find("rate", f"{self.name} is refused an action: {response.outcome.refusal}")
            return response.outcome

        return await self.with_retries("an action", attempt)
