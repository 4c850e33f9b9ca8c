"""One stream of one player: which of their games it follows, and what it has yet to be sent."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from rentier.errors import InputError
from rentier.gateway.cursors import outside_seat
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.subscriptions import Subscriptions
from rentier.platform.tokens import Identity
from rentier.records.dice import are_dice_used_again
from rentier.v1.game_pb2 import DECISION_KIND_CLAIM, GameRecord
from rentier.v1.play_pb2 import ActResponse, FollowRequest, GameUpdate, PlayResponse
from rentier.v1.position_pb2 import Position

# Well inside the 4 MiB that gRPC clients take by default.
_FRAME_BYTES = 1 << 20
_GAMES_IN_A_FRAME = 100


@dataclass
class _Place:
    table: FollowedGame
    following: ExitStack
    cursor: int
    cursor_checked: bool = False
    withholds_secret: bool = False
    seat: int | None = None  # known from the first update on
    prompted: tuple[str, str] = ("", "")


class PlayerStream:
    """`check` is given each game and cursor that do not fit what this gateway has heard, which may be behind."""

    def __init__(
        self, subscriptions: Subscriptions, who: Identity, wishes: FollowRequest, check: Callable[[str, int], None]
    ) -> None:
        self.stirred = asyncio.Event()
        self.outcomes: list[ActResponse] = []
        self.expected = ""  # the one game that the stream is for, if it is for one
        self._subscriptions, self._player_id, self._records = subscriptions, who.player_id, wishes.records
        self._tokens_game, self._check = who.game_id, check
        self._places: dict[str, _Place] = {}
        self._changed: dict[str, None] = {}  # in order, so that no game is starved
        self._ended: dict[str, None] = {}

    def follow(self, game_id: str, cursor: int = 0) -> None:
        if game_id not in self._places and game_id not in self._ended:
            following = ExitStack()
            table = following.enter_context(self._subscriptions.table(game_id, partial(self._note_change, game_id)))
            self._places[game_id] = _Place(table, following, cursor)
            self._note_change(game_id)

    @property
    def is_idle(self) -> bool:
        return not self._places and not self.outcomes

    def leave(self, game_id: str) -> None:
        if place := self._places.pop(game_id, None):
            place.following.close()
            self._ended[game_id] = None  # news that is already on its way must not bring it back
            if len(self._ended) > _GAMES_IN_A_FRAME:
                del self._ended[next(iter(self._ended))]

    def close(self) -> None:
        for game_id in list(self._places):
            self.leave(game_id)

    def next_frame(self) -> PlayResponse | None:
        frame, size = PlayResponse(), 0
        for each in self.outcomes:
            frame.outcomes.append(each.outcome)
            frame.receipts.append(each.receipt)
        self.outcomes.clear()
        for game_id in list(self._changed)[:_GAMES_IN_A_FRAME]:
            del self._changed[game_id]
            if place := self._places.get(game_id):
                size += self._tell(place, frame)
            if size > _FRAME_BYTES:
                break
        if self._changed:
            self.stirred.set()
        return frame if frame.outcomes or frame.updates or frame.prompts else None

    def _note_change(self, game_id: str) -> None:
        if (place := self._places.get(game_id)) and place.seat is not None and not self._records:
            table = place.table
            if not (self._player_id in table.asked or table.over or table.failure):
                return  # most news is of a rival's turn
        self._changed[game_id] = None
        self.stirred.set()

    def _tell(self, place: _Place, frame: PlayResponse) -> int:
        """Returns about how many bytes it has added."""
        table, size = place.table, 0
        if table.failure and table.id == self.expected:
            raise table.failure
        if table.failure or table.not_begun:
            self._check_cursor(place)
            self._places.pop(table.id).following.close()
        elif (opening := table.opening()) is not None:
            if (seat := place.seat) is None:
                terms = opening.without_edition()
                seat, place.withholds_secret = outside_seat(terms, self._player_id), are_dice_used_again(terms)
            if seat is None or place.cursor > table.length:
                self._check_cursor(place)
            if seat is None:
                if table.id == self.expected:
                    raise InputError(f"Game {table.id} has begun, and you have no seat in it.", "NOT_SEATED")
                self.leave(table.id)  # a cursor can name anybody's game
            elif place.cursor > table.length:
                return 0
            elif table.over and place.seat is None and place.withholds_secret and table.id != self._tokens_game:
                # This may be the program of the next rotation, which must not see the throws either.
                result = Position(outcome=table.position.outcome, halt_reason=table.position.halt_reason)
                frame.updates.add(game_id=table.id, seat=seat, position=result, over=True, secret_withheld=True)
                self.leave(table.id)
            elif (entries := table.entries_from(place.cursor) if self._records else ()) is not None:
                place.cursor = place.cursor + len(entries) if self._records else table.length
                update = GameUpdate(game_id=table.id, seat=seat, next_seq=place.cursor, entries=entries)
                size = self._send(place, update, frame)
        return size

    def _check_cursor(self, place: _Place) -> None:
        if place.cursor and not place.cursor_checked:
            place.cursor_checked = True
            self._check(place.table.id, place.cursor)

    def _send(self, place: _Place, update: GameUpdate, frame: PlayResponse) -> int:
        table, first = place.table, place.seat is None
        place.seat, caught_up = update.seat, place.cursor >= table.length
        update.over = caught_up and table.over
        if place.withholds_secret:
            update.secret_withheld = True
            update.entries[-2:] = map(_without_secret, update.entries[-2:])  # only the seal follows the closing
        if first and (opening := table.opening()):
            update.opening.CopyFrom(opening.whole())
        if first or update.over:
            table.show_position(update.position)
        if first or update.over or update.entries:
            frame.updates.append(update)
        news = table.asked.get(self._player_id)
        if news and self._records and news.prompt.kind == DECISION_KIND_CLAIM:
            news = None  # the records show the rent, and whether to notice it is part of the game (R39)
        if update.over:
            self.leave(table.id)
        elif not caught_up:
            self._note_change(table.id)
        elif news and place.prompted != (table.spell, news.version):
            place.prompted = table.spell, news.version
            table.show_prompt(news, frame.prompts.add())
        return update.ByteSize()


def _without_secret(entry: bytes) -> bytes:
    record = GameRecord.FromString(entry)
    if not record.HasField("closing"):
        return entry
    record.closing.ClearField("dice_secret")
    return record.SerializeToString()
