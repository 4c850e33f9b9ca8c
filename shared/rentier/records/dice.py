"""Derives throws and card draws from a committed secret. docs/log-format.md specifies it."""

import hmac
import struct
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Final

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC

from rentier.v1.game_pb2 import GameOpening, Seat

SECRET_BYTES = 32
_WORD_VALUES: Final = 1 << 16
_MOST_BLOCKS_AT_ONCE = 8


def commitment_to(secret: bytes) -> bytes:
    return sha256(secret).digest()


def derive(secret: bytes, label: str) -> bytes:
    return hmac.digest(secret, label.encode(), "sha256")


def keyed_by(secret: bytes) -> HMAC:
    """A copy of it gives a block sooner than a new HMAC would."""
    return HMAC(secret, SHA256())


def are_dice_used_again(opening: GameOpening) -> bool:
    """Whether a later rotation of a duplicate table has the same dice secret."""
    return 0 < opening.table.rotation < len(opening.seats)


def _mix(seats: Iterable[Seat]) -> bytes:
    nonces = sorted((seat.player_id.encode(), seat.nonce) for seat in seats)
    return sha256(b"".join(struct.pack(">I", len(nonce)) + nonce for _, nonce in nonces)).digest()


class Stream:
    """Uniform values, cut from HMAC blocks."""

    __slots__ = ("_blocks", "_bytes", "_keyed", "_prefix", "_used")

    def __init__(self, keyed: HMAC, prefix: bytes) -> None:
        self._keyed, self._prefix = keyed, prefix
        self._bytes, self._used, self._blocks = b"", 0, 0

    def below(self, bound: int) -> int:
        # Words at or above the last whole multiple of the bound would favour low values.
        fair = _WORD_VALUES - _WORD_VALUES % bound
        while True:
            if self._used == len(self._bytes):
                self._refill()
            word = self._bytes[self._used] * 256 + self._bytes[self._used + 1]
            self._used += 2
            if word < fair:
                return word % bound

    def _refill(self) -> None:
        """Several blocks in a row take much less time each, since the code stays in the processor's cache."""
        first, blocks = self._blocks, []
        self._blocks += min(first + 2, _MOST_BLOCKS_AT_ONCE)
        for number in range(first, self._blocks):
            block = self._keyed.copy()
            block.update(self._prefix + number.to_bytes(8, "big"))
            blocks.append(block.finalize())
        self._bytes, self._used = b"".join(blocks), 0


class VerifiableChance:
    """Each seat and each deck has a stream of its own, so that no player's choices shift another's throws."""

    def __init__(self, secret: bytes, seats: Sequence[Seat]) -> None:
        self._mix, self._seat_count = _mix(seats), len(seats)
        self.renew(secret)

    def renew(self, secret: bytes) -> None:
        """Starts every stream again from this secret."""
        self._keyed = keyed_by(secret)
        self._seats = [self._stream(f"seat/{seat}") for seat in range(self._seat_count)]
        self._decks: dict[str, Stream] = {}

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        stream = self._seats[seat]
        if len(dice) == 2:
            return stream.below(dice[0]) + 1, stream.below(dice[1]) + 1
        return tuple([stream.below(faces) + 1 for faces in dice])

    def draw(self, deck: str, cards: Sequence[str]) -> str:
        if deck not in self._decks:
            self._decks[deck] = self._stream(f"deck/{deck}")
        return cards[self._decks[deck].below(len(cards))]

    def _stream(self, name: str) -> Stream:
        return Stream(self._keyed, self._mix + name.encode())
