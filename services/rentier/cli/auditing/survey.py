"""Runs one function over many games, in several processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from google.protobuf.message import DecodeError

from rentier.errors import NotFoundError
from rentier.platform.process_pool import ProcessPool
from rentier.records.chain import naming_damage
from rentier.text.words import fold
from rentier.v1.chain_pb2 import Link

_Answer = TypeVar("_Answer")


def survey(ask: Callable[[Sequence[bytes]], _Answer], games: Iterable[list[bytes]], jobs: int) -> Iterator[_Answer]:
    return ProcessPool(partial(_answer, ask), jobs).map(games)


def _answer(ask: Callable[[Sequence[bytes]], _Answer], entries: list[bytes]) -> _Answer:
    """Damage is worded here, since a `Fault` cannot pass between processes."""
    with naming_damage(_title(entries)):
        return ask(entries)


def _title(entries: list[bytes]) -> str:
    """The damage may be in an id itself, so it takes the one that most of the first entries give."""
    ids = []
    for entry in entries[:3]:
        try:
            ids.append(Link.FromString(entry).stream)
        except DecodeError:
            continue
    game = max(filter(None, ids), key=ids.count, default="")
    return f"Game {game}" if game else "A game with no readable id"


def spellings(player: str, names: Iterable[str]) -> set[str]:
    """Those of the names that mean this player. Raises `NotFoundError` if none does."""
    if found := {name for name in names if fold(name) == fold(player)}:
        return found
    raise NotFoundError(f"Nobody called {player!r} played in these games.")
