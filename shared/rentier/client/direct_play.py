"""`Seat`, for a program that asks for each decision itself, and is not a `Bot`."""

from queue import SimpleQueue
from random import Random
from typing import Self

from rentier.bots import View
from rentier.client.connection import Connection
from rentier.client.orders import Order, checked_orders, orders_message
from rentier.client.play_stream import Ended, PlayStream
from rentier.client.results import Played, Result
from rentier.client.seat import PlayerSeat, Question
from rentier.errors import ConflictError, InputError, NotFoundError, RentierError
from rentier.rules import Command
from rentier.rules.commands import VERBS
from rentier.rules.engine import check
from rentier.v1.play_pb2 import Outcome, PlayResponse


class Seat:
    """Your seat in one game, for one thread. Entering it with `with` connects, and waits for the game to begin."""

    def __init__(self, connection: Connection, game_id: str) -> None:
        self.game_id = game_id
        self._inbox: SimpleQueue[PlayResponse | Ended] = SimpleQueue()
        self._stream = PlayStream(connection, game_id, {game_id: 0}, self._inbox.put)
        self._player_seat: PlayerSeat | None = None
        self._shown: Question | None = None  # an answer goes to what the caller has seen, and never to a later prompt
        self._outcome = Outcome()
        self.result: Result | None = None  # on the board, once the game is over
        self._random = Random()

    def __enter__(self) -> Self:
        self._stream.__enter__()
        try:
            while self._player_seat is None:
                self._read()
        except BaseException:
            self._stream.__exit__()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        self._stream.__exit__()
        self._player_seat = None

    def wait(self) -> View | None:
        """Returns the position when you have a decision to make or a new rent to claim, and None at the game's end."""
        seat = self._seat
        while not seat.over:
            if seat.may_be_away:
                seat.come_back()
            seat.renew_orders()
            if self._inbox.empty() and seat.is_settled and (seat.take_new_claim() or seat.question):
                self._shown = seat.question
                return View(seat.state(), seat.number, lambda: self._random)
            self._read()
        return None

    def act(self, command: Command, *then: Command) -> Played:
        """Plays the commands in order, in one round trip, until one is refused. If the first is, it raises."""
        seat = self._settled_seat()
        if strays := [each for each in (command, *then) if type(each) not in VERBS]:
            raise InputError(f"act takes commands from rentier.rules, such as End(), not {strays[0]!r}.")
        if refusal := check(seat.state(), seat.number, command):
            raise ConflictError(refusal.sentence, refusal.code.upper())
        seat.act(command, self._shown, then=then)
        outcome = self._accepted()
        self._shown = None
        return Played(count=1 + outcome.then_played, refusal_code=outcome.then_refusal_code)

    def set_orders(self, *orders: Order) -> None:
        """Replaces your standing orders in this game. With none, it withdraws them all."""
        seat = self._settled_seat()
        before = seat.orders
        seat.give_orders(orders_message(checked_orders(orders)))
        try:
            self._accepted()
        except ConflictError:
            seat.orders = before
            raise

    @property
    def _seat(self) -> PlayerSeat:
        if self._player_seat is None:
            raise RentierError("A seat can be used only inside its `with` block.", "CLOSED")
        return self._player_seat

    def _settled_seat(self) -> PlayerSeat:
        while not (self._seat.is_settled or self._seat.over):
            self._read()
        if self._seat.over:
            raise ConflictError("The game is over.", "GAME_OVER")
        return self._seat

    def _accepted(self) -> Outcome:
        """Waits for the outcome of the action that is on its way."""
        self._outcome = Outcome()
        while not self._outcome.command_id:
            self._read()
        if self._outcome.refusal_code:
            self._seat.ask_again()
            if self._outcome.refusal_code == "prompt_needed":
                raise ConflictError("Call wait() before each act(), to see what the game asks now.", "PROMPT_NEEDED")
            raise ConflictError(self._outcome.refusal, self._outcome.refusal_code.upper())
        return self._outcome

    def _read(self) -> None:
        frame = self._inbox.get()
        if isinstance(frame, Ended):
            self._inbox.put(frame)  # for any later call
            if self._player_seat is None:
                raise frame.error or NotFoundError(f"You have no seat in the game {self.game_id}.")
            raise frame.error or ConflictError("The game is over.", "GAME_OVER")
        for outcome in frame.outcomes:
            self._seat.take_outcome(outcome)
            self._outcome = outcome
        for update in frame.updates:
            if update.game_id == self.game_id and (self._player_seat or update.entries):
                self._player_seat = self._player_seat or PlayerSeat(update, self._stream.send)
                self._player_seat.take_update(update)
                self.result = self._player_seat.result() if update.over else self.result
        for prompt in frame.prompts:
            if self._player_seat and prompt.game_id == self.game_id:
                self._player_seat.take_prompt(prompt)
