"""Builds the frames of one player's stream, and tracks what it has been sent of each of their games."""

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
class _SentSoFar:
    game: FollowedGame
    following: ExitStack
    cursor: int
    cursor_checked: bool = False
    withholds_secret: bool = False
    seat: int | None = None  # known from the first update on
    prompted: tuple[str, str] = ("", "")


class PlayerStream:
    """`check` is given each game and cursor that do not fit this gateway's copy of the game, which may be behind."""

    def __init__(
        self, subscriptions: Subscriptions, who: Identity, wanted: FollowRequest, check: Callable[[str, int], None]
    ) -> None:
        self.wakeup = asyncio.Event()
        self.outcomes: list[ActResponse] = []
        self.expected = ""  # the one game that the stream is for, if it is for one
        self._subscriptions, self._player_id, self._records = subscriptions, who.player_id, wanted.records
        self._tokens_game, self._check = who.game_id, check
        self._sent: dict[str, _SentSoFar] = {}
        self._changed: dict[str, None] = {}  # in order, so that no game is starved
        self._ended: dict[str, None] = {}

    def follow(self, game_id: str, cursor: int = 0) -> None:
        if game_id not in self._sent and game_id not in self._ended:
            following = ExitStack()
            game = following.enter_context(self._subscriptions.game(game_id, partial(self._note_change, game_id)))
            self._sent[game_id] = _SentSoFar(game, following, cursor)
            self._note_change(game_id)

    @property
    def is_idle(self) -> bool:
        return not self._sent and not self.outcomes

    def leave(self, game_id: str) -> None:
        if sent := self._sent.pop(game_id, None):
            sent.following.close()
            self._ended[game_id] = None  # news that is already on its way must not bring it back
            if len(self._ended) > _GAMES_IN_A_FRAME:
                del self._ended[next(iter(self._ended))]

    def close(self) -> None:
        for game_id in list(self._sent):
            self.leave(game_id)

    def next_frame(self) -> PlayResponse | None:
        frame, size = PlayResponse(), 0
        for each in self.outcomes:
            frame.outcomes.append(each.outcome)
            frame.receipts.append(each.receipt)
        self.outcomes.clear()
        for game_id in list(self._changed)[:_GAMES_IN_A_FRAME]:
            del self._changed[game_id]
            if sent := self._sent.get(game_id):
                size += self._add_to_frame(sent, frame)
            if size > _FRAME_BYTES:
                break
        if self._changed:
            self.wakeup.set()
        return frame if frame.outcomes or frame.updates or frame.prompts else None

    def _note_change(self, game_id: str) -> None:
        if (sent := self._sent.get(game_id)) and sent.seat is not None and not self._records:
            game = sent.game
            if not (self._player_id in game.asked or game.over or game.failure):
                return  # most news is of a rival's turn
        self._changed[game_id] = None
        self.wakeup.set()

    def _add_to_frame(self, sent: _SentSoFar, frame: PlayResponse) -> int:
        """Returns about how many bytes it has added."""
        game, size = sent.game, 0
        if game.failure and game.id == self.expected:
            raise game.failure
        if game.failure or game.not_begun:
            self._check_cursor(sent)
            self._sent.pop(game.id).following.close()
        elif (opening := game.opening()) is not None:
            if (seat := sent.seat) is None:
                terms = opening.without_edition()
                seat, sent.withholds_secret = outside_seat(terms, self._player_id), are_dice_used_again(terms)
            if seat is None or sent.cursor > game.length:
                self._check_cursor(sent)
            if seat is None:
                if game.id == self.expected:
                    raise InputError(f"Game {game.id} has begun, and you have no seat in it.", "NOT_SEATED")
                self.leave(game.id)  # a cursor can name anybody's game
            elif sent.cursor > game.length:
                return 0
            elif game.over and sent.seat is None and sent.withholds_secret and game.id != self._tokens_game:
                # This may be the program of the next rotation, which must not see the throws either.
                result = Position(outcome=game.position.outcome, halt_reason=game.position.halt_reason)
                frame.updates.add(game_id=game.id, seat=seat, position=result, over=True, secret_withheld=True)
                self.leave(game.id)
            elif (entries := game.entries_from(sent.cursor) if self._records else ()) is not None:
                sent.cursor = sent.cursor + len(entries) if self._records else game.length
                update = GameUpdate(game_id=game.id, seat=seat, next_seq=sent.cursor, entries=entries)
                size = self._send(sent, update, frame)
        return size

    def _check_cursor(self, sent: _SentSoFar) -> None:
        if sent.cursor and not sent.cursor_checked:
            sent.cursor_checked = True
            self._check(sent.game.id, sent.cursor)

    def _send(self, sent: _SentSoFar, update: GameUpdate, frame: PlayResponse) -> int:
        game, first = sent.game, sent.seat is None
        sent.seat, caught_up = update.seat, sent.cursor >= game.length
        update.over = caught_up and game.over
        if sent.withholds_secret:
            update.secret_withheld = True
            update.entries[-2:] = map(_without_secret, update.entries[-2:])  # only the seal follows the closing
        if first and (opening := game.opening()):
            update.opening.CopyFrom(opening.whole())
        if first or update.over:
            game.show_position(update.position)
        if first or update.over or update.entries:
            frame.updates.append(update)
        news = game.asked.get(self._player_id)
        if news and self._records and news.prompt.kind == DECISION_KIND_CLAIM:
            news = None  # the records show the rent, and whether to notice it is part of the game (R39)
        if update.over:
            self.leave(game.id)
        elif not caught_up:
            self._note_change(game.id)
        elif news and sent.prompted != (game.epoch, news.version):
            sent.prompted = game.epoch, news.version
            game.show_prompt(news, frame.prompts.add())
        return update.ByteSize()


def _without_secret(entry: bytes) -> bytes:
    record = GameRecord.FromString(entry)
    if not record.HasField("closing"):
        return entry
    record.closing.ClearField("dice_secret")
    return record.SerializeToString()
