"""Builds the frames of one player's stream, and tracks what it has been sent of each of their games."""

import asyncio
from collections.abc import Callable

from rentier.errors import InputError
from rentier.gateway.cursors import outside_seat
from rentier.gateway.encoded_fields import bytes_field
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.subscriptions import Subscriptions
from rentier.platform.tokens import Identity
from rentier.records.dice import are_dice_used_again
from rentier.v1.game_pb2 import DECISION_KIND_CLAIM, GameRecord
from rentier.v1.play_pb2 import FollowRequest, GameUpdate, Outcome, PlayResponse
from rentier.v1.position_pb2 import Position

# Well inside the 4 MiB that gRPC clients take by default.
_FRAME_BYTES = 1 << 20
_GAMES_IN_A_FRAME = 100


class _SentSoFar:
    """What one stream has been sent of one game. It is called whenever that game has news."""

    __slots__ = ("_stream", "cursor", "cursor_checked", "game", "prompted", "seat", "withholds_secret")

    game: FollowedGame

    def __init__(self, stream: "PlayerStream", cursor: int) -> None:
        self._stream, self.cursor = stream, cursor
        self.cursor_checked = self.withholds_secret = False
        self.seat: int | None = None  # known from the first update on
        self.prompted = "", ""

    def __call__(self) -> None:
        self._stream.note_change(self)


class PlayerStream:
    """`check` is given each game and cursor that do not fit this gateway's copy of the game, which may be behind."""

    def __init__(
        self, subscriptions: Subscriptions, who: Identity, wanted: FollowRequest, check: Callable[[str, int], None]
    ) -> None:
        self.wakeup = asyncio.Event()
        self.expected = ""  # the one game that the stream is for, if it is for one
        self._subscriptions, self._player_id, self._records = subscriptions, who.player_id, wanted.records
        self._tokens_game, self._check = who.game_id, check
        self._outcomes: list[bytes] = []  # each with its receipt, as fields of a frame
        self._sent: dict[str, _SentSoFar] = {}
        self._changed: dict[str, None] = {}  # in order, so that no game is starved
        self._ended: dict[str, None] = {}

    def follow(self, game_id: str, cursor: int = 0) -> None:
        if game_id not in self._sent and game_id not in self._ended:
            sent = _SentSoFar(self, cursor)
            sent.game = self._subscriptions.follow(game_id, sent, records=self._records)
            self._sent[sent.game.id] = sent
            self.note_change(sent)

    @property
    def is_idle(self) -> bool:
        return not self._sent and not self._outcomes

    @property
    def unsent_outcomes(self) -> int:
        return len(self._outcomes)

    def add_outcome(self, outcome: Outcome, receipt: bytes) -> None:
        self._outcomes.append(
            bytes_field(PlayResponse.OUTCOMES_FIELD_NUMBER, outcome.SerializeToString())
            + bytes_field(PlayResponse.RECEIPTS_FIELD_NUMBER, receipt)
        )
        self.wakeup.set()

    def leave(self, game_id: str) -> None:
        if sent := self._sent.pop(game_id, None):
            self._subscriptions.unfollow(game_id, sent)
            self._ended[game_id] = None  # news that is already on its way must not bring it back
            if len(self._ended) > _GAMES_IN_A_FRAME:
                del self._ended[next(iter(self._ended))]

    def close(self) -> None:
        for game_id in list(self._sent):
            self.leave(game_id)

    def next_frame(self) -> bytes:
        """An encoded PlayResponse, which is empty if there is nothing to send."""
        fields, self._outcomes, size = self._outcomes, [], 0
        for game_id in list(self._changed)[:_GAMES_IN_A_FRAME]:
            del self._changed[game_id]
            if sent := self._sent.get(game_id):
                fields.append(news := self._news_of(sent))
                size += len(news)
            if size > _FRAME_BYTES:
                break
        if self._changed:
            self.wakeup.set()
        return b"".join(fields)

    def note_change(self, sent: _SentSoFar) -> None:
        if self._needs_only_prompts(sent) and self._player_id not in sent.game.asked:
            return  # most news is of a rival's turn
        self._changed[sent.game.id] = None
        self.wakeup.set()

    def _needs_only_prompts(self, sent: _SentSoFar) -> bool:
        """A stream without records has no update between a game's first and its last."""
        return not (self._records or sent.seat is None or sent.game.over or sent.game.failure)

    def _news_of(self, sent: _SentSoFar) -> bytes:
        """The game's update and its prompt, as fields of a frame. Either may be missing."""
        if self._needs_only_prompts(sent):
            return self._prompt_of(sent)
        game = sent.game
        if game.failure and game.id == self.expected:
            raise game.failure
        if game.failure or game.not_begun:
            self._check_cursor(sent)
            self._subscriptions.unfollow(game.id, self._sent.pop(game.id))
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
                return b""
            elif game.over and sent.seat is None and sent.withholds_secret and game.id != self._tokens_game:
                # This may be the program of the next rotation, which must not see the throws either.
                self.leave(game.id)
                last = Position.FromString(game.position)
                result = Position(outcome=last.outcome, halt_reason=last.halt_reason)
                return _as_field(
                    GameUpdate(game_id=game.id, seat=seat, position=result, over=True, secret_withheld=True)
                )
            elif (entries := game.entries_from(sent.cursor) if self._records else ()) is not None:
                sent.cursor = sent.cursor + len(entries) if self._records else game.length
                return self._send(sent, GameUpdate(game_id=game.id, seat=seat, next_seq=sent.cursor, entries=entries))
        return b""

    def _check_cursor(self, sent: _SentSoFar) -> None:
        if sent.cursor and not sent.cursor_checked:
            sent.cursor_checked = True
            self._check(sent.game.id, sent.cursor)

    def _send(self, sent: _SentSoFar, update: GameUpdate) -> bytes:
        game, first = sent.game, sent.seat is None
        sent.seat, caught_up = update.seat, sent.cursor >= game.length
        update.over = over = caught_up and game.over
        if sent.withholds_secret:
            update.secret_withheld = True
            update.entries[-2:] = map(_without_secret, update.entries[-2:])  # only the seal follows the closing
        if first and (opening := game.opening()):
            update.opening.CopyFrom(opening.whole())
        if first or over:
            game.show_position(update.position)
        news = _as_field(update) if first or over or update.entries else b""
        if over:
            self.leave(game.id)
        elif caught_up:
            news += self._prompt_of(sent)
        else:
            self.note_change(sent)
        return news

    def _prompt_of(self, sent: _SentSoFar) -> bytes:
        """As a field of a frame. It is empty if the player is not asked, or has been sent this prompt."""
        game = sent.game
        asked = game.asked.get(self._player_id)
        if asked is None or sent.prompted == (game.epoch, asked.version):
            return b""
        prompt = game.whole_prompt(asked)
        if self._records and prompt.kind == DECISION_KIND_CLAIM:
            return b""  # the records show the rent, and whether to notice it is part of the game (R39)
        sent.prompted = game.epoch, asked.version
        return bytes_field(PlayResponse.PROMPTS_FIELD_NUMBER, prompt.SerializeToString())


def _as_field(update: GameUpdate) -> bytes:
    return bytes_field(PlayResponse.UPDATES_FIELD_NUMBER, update.SerializeToString())


def _without_secret(entry: bytes) -> bytes:
    record = GameRecord.FromString(entry)
    if not record.HasField("closing"):
        return entry
    record.closing.ClearField("dice_secret")
    record.closing.ClearField("renewed_secrets")
    return record.SerializeToString()
