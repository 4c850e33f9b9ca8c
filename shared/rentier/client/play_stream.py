"""A Play stream that reconnects: each new call resumes the games, and repeats the actions with no outcome yet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, repeat
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from typing import Any, Self

from rentier.client.connection import Connection
from rentier.client.receipts import ReceiptStore
from rentier.errors import RentierError
from rentier.v1.play_pb2 import Action, FollowRequest, PlayRequest, PlayResponse

_ACTIONS_PER_FRAME = 50
_RATE_LIMIT_PAUSE_S = 0.2


@dataclass(frozen=True)
class Ended:
    """The last thing that a stream delivers. Without an error, the event is over."""

    error: Exception | None = None


class PlayStream:
    """While it is entered, a thread of its own passes each frame to `deliver`."""

    def __init__(
        self,
        connection: Connection,
        event: str,
        cursors: Mapping[str, int],
        deliver: Callable[[PlayResponse | Ended], None],
    ) -> None:
        self._connection, self._event, self._cursors, self._deliver = connection, event, dict(cursors), deliver
        self._receipts = ReceiptStore(connection.receipts) if connection.receipts else None
        self._lock = Lock()
        self._unanswered: dict[tuple[str, str], Action] = {}
        self._outbox: SimpleQueue[Action | None] = SimpleQueue()
        self._call: Any = None
        self._stopped = False
        self._reader = Thread(target=self._read, name="rentier-play", daemon=True)

    def __enter__(self) -> Self:
        self._reader.start()
        return self

    def __exit__(self, *failure: object) -> None:
        with self._lock:
            self._stopped = True
            if self._call is not None:
                self._call.cancel()

    def send(self, action: Action) -> None:
        with self._lock:
            if action.command_id:
                self._unanswered[action.game_id, action.command_id] = action
            self._outbox.put(action)

    def _read(self) -> None:
        try:
            for frame in self._connection.stream(PlayRequest, self._requests, self._note_call):
                self._deliver(self._take(frame))
            self._deliver(Ended())
        except Exception as error:
            self._deliver(Ended(error))
        finally:
            self._outbox.put(None)

    def _note_call(self, call: Any) -> None:
        with self._lock:
            self._call = call
            if self._stopped:
                call.cancel()

    def _requests(self) -> Iterator[PlayRequest]:
        with self._lock:
            if self._stopped:
                raise RentierError("The stream has been closed.", "CLOSED")
            self._outbox.put(None)  # frees the thread that fed the call before
            self._outbox = SimpleQueue()
            for action in self._unanswered.values():
                self._outbox.put(action)
            return _frames(FollowRequest(event_id=self._event, records=True, cursors=self._cursors), self._outbox)

    def _take(self, frame: PlayResponse) -> PlayResponse:
        outcomes, accepted = [], []
        with self._lock:
            for outcome, receipt in zip(frame.outcomes, chain(frame.receipts, repeat(b"")), strict=False):
                key = outcome.game_id, outcome.command_id
                if outcome.refusal_code == "rate_limit":
                    if action := self._unanswered.get(key):
                        _later(self._outbox, action)
                elif action := self._unanswered.pop(key, None):
                    outcomes.append(outcome)
                    del action.then[outcome.then_played :]  # the receipt is for what was played
                    accepted += [] if outcome.refusal_code else [(action, receipt)]
        if self._receipts:
            self._receipts.take(accepted, frame.updates)
        for update in frame.updates:
            self._cursors[update.game_id] = update.next_seq
            if update.over:
                del self._cursors[update.game_id]
        if len(outcomes) == len(frame.outcomes):
            return frame
        return PlayResponse(outcomes=outcomes, updates=frame.updates, prompts=frame.prompts)


def _later(outbox: SimpleQueue[Action | None], action: Action) -> None:
    """If the call breaks meanwhile, nobody reads this outbox, and the next call repeats the action anyway."""
    timer = Timer(_RATE_LIMIT_PAUSE_S, outbox.put, [action])
    timer.daemon = True
    timer.start()


def _frames(follow: FollowRequest, outbox: SimpleQueue[Action | None]) -> Iterator[PlayRequest]:
    yield PlayRequest(follow=follow)
    actions: list[Action] = []
    while (action := outbox.get()) is not None:
        actions.append(action)
        if outbox.empty() or len(actions) == _ACTIONS_PER_FRAME:
            yield PlayRequest(actions=actions)
            actions = []
