"""A player's seat in one game: what they are asked, and the one action that may be on its way."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rentier.client.mirror import Mirror
from rentier.client.results import Result
from rentier.errors import DamagedLogError
from rentier.records.codec import command_message
from rentier.records.mapping import from_message
from rentier.records.orders import OrdersInForce
from rentier.reports.story.lapses import REPORTED_CAUSES
from rentier.rules import Answer, ClaimArose, Command, Event, GameEnded
from rentier.rules.refusals import Code
from rentier.rules.state import State
from rentier.v1.game_pb2 import CAUSE_TIMEOUT, GameRecord, Lapse, StandingOrders
from rentier.v1.play_pb2 import Action, GameUpdate, Outcome, Prompt

Listener = Callable[[GameRecord, Command | None, list[Event]], None]
# After these refusals the very same prompt comes again.
_NOT_YET = ("paused", "claim_pending")


@dataclass(frozen=True)
class Question:
    """A prompt in one position. The same prompt on a new stream is an equal question."""

    prompt_id: int
    command_id: str
    moves: int
    answers: tuple[Answer, ...]  # of an open auction, which are in no record until its close


class PlayerSeat:
    """Made from a game's first update that has entries. `take_update` must then get that update too."""

    def __init__(self, update: GameUpdate, send: Callable[[Action], None]) -> None:
        self.game_id, self.number = update.game_id, update.seat
        first = GameRecord.FromString(update.entries[0])
        self.mirror, self.opening = Mirror(first), first.opening
        self.orders = StandingOrders()  # those that the player wants to stand
        self.timeouts = self.lapses = 0
        self.over = False
        self.may_be_away = False  # their time has run out, and no prompt has come since
        self._send = send
        self._next_seq = self._moves = 0
        self._halt_reason = ""
        self._outcome: GameEnded | None = None
        self._question: Question | None = None
        self._answered: Question | None = None
        self._sent: Action | None = None
        self._spent_id, self._own_seq = "", 0
        self._claim_seen: ClaimArose | None = None
        self._in_force = OrdersInForce()
        self._ordered_at: tuple[int, Question | None] | None = None  # where the game stood when orders were last sent

    @property
    def is_giving_orders(self) -> bool:
        return self._sent is not None and self._sent.HasField("orders")

    @property
    def is_settled(self) -> bool:
        """Whether the mirror shows all that the player has done."""
        return self._sent is None and self._next_seq > self._own_seq

    @property
    def question(self) -> Question | None:
        """What waits for an answer. A prompt that arrives after its own answer was sent does not."""
        question = self._question
        if question is None or question == self._answered or question.command_id == self._spent_id:
            return None
        return question if self.is_settled and not self._is_answered_by_orders(question) else None

    def state(self) -> State:
        """A copy, with the bids of an open auction."""
        state = self.mirror.state.copy()
        if state.auction and self._question:
            for answer in self._question.answers:
                state.auction.take(answer)
        return state

    def take_update(self, update: GameUpdate, listener: Listener | None = None) -> None:
        first_seq = update.next_seq - len(update.entries)
        if first_seq > self._next_seq:
            raise DamagedLogError(f"The server left out record {self._next_seq} of game {self.game_id}.")
        for entry in update.entries[self._next_seq - first_seq :]:
            record = GameRecord.FromString(entry)
            command, events = self.mirror.apply(record)
            self._next_seq += 1
            if command is not None:
                self._moves, self._question = self._moves + 1, None
            else:
                self._in_force.note(record)
            for lapse in record.lapses:
                if lapse.seat == self.number:
                    self._note_lapse(lapse)
            if listener:
                listener(record, command, events)
        if update.over and update.position.outcome.ranking:  # a duplicate game may end with no more than this
            self._outcome = from_message(GameEnded, update.position.outcome)
        self._halt_reason = self._halt_reason or update.position.halt_reason
        self.over = self.over or update.over

    def take_prompt(self, prompt: Prompt) -> None:
        answers = tuple(from_message(Answer, answer) for answer in prompt.position.auction.answers)
        self._question = Question(prompt.id, prompt.command_id, self._moves, answers)
        self.may_be_away = False

    def take_outcome(self, outcome: Outcome) -> None:
        if self.is_giving_orders:
            self._note_orders_outcome(outcome)
        elif not outcome.refusal_code:
            self._spent_id, self._own_seq = outcome.command_id, outcome.seq
        elif outcome.refusal_code in _NOT_YET:
            self._question, self._answered = None if self._question is self._answered else self._question, None
        self._sent = None

    def take_new_claim(self) -> bool:
        """Whether a rent is the player's to claim now. It says so once for each."""
        state, seen = self.mirror.state, self._claim_seen
        if state.is_at_ease:
            self._claim_seen = next((claim for claim in reversed(state.claims) if claim.owner == self.number), seen)
        return self._claim_seen is not seen

    def give_orders(self, orders: StandingOrders) -> None:
        self.orders, self._ordered_at = orders, (self._moves, self._question)
        self._sent = Action(game_id=self.game_id, command_id=_new_id(), orders=orders)
        self._send(self._sent)

    def renew_orders(self) -> bool:
        """Gives the player's orders if the server has others, and says whether it did.

        A server drops them when a stream breaks, and may still have those of an earlier program. They are sent once at
        most in each position, so a server that will not take them holds up no answer.
        """
        wanted = bool(self.orders.orders)
        are_due = (self.number in self._in_force) != wanted or (wanted and self._ordered_at is None)
        if not (are_due and self.is_settled) or self._ordered_at == (self._moves, self._question):
            return False
        self.give_orders(self.orders)
        return True

    def act(
        self, command: Command, question: Question | None, failure: Lapse | None = None, then: Sequence[Command] = ()
    ) -> None:
        """With no question it is a resignation, a claim, or a move in a rival's turn."""
        self._sent = Action(
            game_id=self.game_id, command=command_message(command), then=map(command_message, then), failure=failure
        )
        if question is None:
            self._sent.command_id = _new_id()
        else:
            self._sent.prompt_id, self._sent.command_id = question.prompt_id, question.command_id
            self._answered = question
        self._send(self._sent)

    def ask_again(self) -> None:
        """For a caller who will give another answer in place of one that was refused."""
        self._answered = None

    def report(self, failure: Lapse) -> None:
        """Reports a failure for which no default is played."""
        self._send(Action(game_id=self.game_id, failure=failure))

    def come_back(self) -> None:
        """After a few timeouts a table sends no prompts until it hears from the player."""
        self._send(Action(game_id=self.game_id))
        self.may_be_away = False

    def result(self, failures: Sequence[tuple[str, int]] = ()) -> Result:
        names, outcome = [player.name for player in self.mirror.state.players], self._outcome
        return Result(
            game_id=self.game_id,
            name=names[self.number],
            seat=self.number,
            ranking=tuple(names[seat] for seat in outcome.ranking) if outcome else (),
            worth=outcome.worth if outcome else (),
            defaults=self.lapses + sum(count for _, count in failures),
            failures=tuple(failures),
            halt_reason=self._halt_reason,
        )

    def _is_answered_by_orders(self, question: Question) -> bool:
        """Only one that was open when they were given. Their pass in an auction is in no record until its close."""
        was_open = self._ordered_at is not None and self._ordered_at[1] is question
        return was_open and self._in_force.answer(self.state(), self.number) is not None

    def _note_orders_outcome(self, outcome: Outcome) -> None:
        if not outcome.refusal_code:
            self._own_seq = max(self._own_seq, outcome.seq)
        elif outcome.refusal_code == Code.UNKNOWN_COMMAND:  # this server will never take them
            self.orders = StandingOrders()

    def _note_lapse(self, lapse: Lapse) -> None:
        self.lapses += lapse.cause not in REPORTED_CAUSES  # those are counted where they happen
        if lapse.cause == CAUSE_TIMEOUT:
            self.timeouts += 1
            self.may_be_away = True


def _new_id() -> str:
    return secrets.token_urlsafe(9)
