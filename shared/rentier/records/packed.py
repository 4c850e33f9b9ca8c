"""Keeps a live game's opening as bytes. Parsed, each takes 20 kB, nearly all for the edition; packed, under 1 kB."""

from functools import lru_cache

from rentier.v1.game_pb2 import GameOpening


@lru_cache(maxsize=64)
def shared(data: bytes) -> bytes:
    """The same bytes, which take no memory if they were seen lately."""
    return data


class PackedOpening:
    __slots__ = ("_edition", "_rest")

    def __init__(self, opening: GameOpening) -> None:
        rest = GameOpening.FromString(opening.SerializeToString())
        rest.ClearField("edition")
        self._edition = shared(GameOpening(edition=opening.edition).SerializeToString())
        self._rest = rest.SerializeToString()

    def whole(self) -> GameOpening:
        return GameOpening.FromString(self._rest + self._edition)

    def without_edition(self) -> GameOpening:
        return GameOpening.FromString(self._rest)
