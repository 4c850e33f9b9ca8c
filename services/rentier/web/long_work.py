"""Computes off the event loop: a large job in a worker process, and a small one on a thread, which starts sooner."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterable, Iterator, Sequence
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from rentier.errors import RentierError
from rentier.platform.worker import in_worker

# A thread shares the interpreter with the games, so it gets no more than about a tenth of a second's work.
MOST_RECORDS_ON_A_THREAD = 1500
_ITEMS_IN_A_PIECE = 1000

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")


async def computed(
    function: Callable[[Iterator[_Piece]], Iterable[_Result]],
    pieces: Iterable[_Piece] | AsyncIterable[_Piece],
    *,
    is_small: bool,
) -> AsyncGenerator[_Result, None]:
    """As `in_worker`, but a `RentierError` of the function is raised here."""
    if is_small:
        given = pieces if isinstance(pieces, Iterable) else [piece async for piece in pieces]
        for result in await asyncio.to_thread(lambda: list(function(iter(given)))):
            yield result
        return
    async with aclosing(in_worker(partial(_or_error, function), pieces)) as outcomes:
        async for outcome in outcomes:
            if isinstance(outcome, RentierError):
                raise outcome
            yield outcome


def _or_error(
    function: Callable[[Iterator[_Piece]], Iterable[_Result]], pieces: Iterator[_Piece]
) -> Iterator[_Result | RentierError]:
    try:
        yield from function(pieces)
    except RentierError as error:
        yield error


def in_pieces(items: Sequence[_Piece]) -> Iterator[Sequence[_Piece]]:
    return (items[start : start + _ITEMS_IN_A_PIECE] for start in range(0, len(items), _ITEMS_IN_A_PIECE))
