"""Splits a long listing into result pages, and reads all the result pages of one."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select, tuple_

from rentier.errors import InputError

# A page of the longest lines stays well inside a gRPC message.
MOST_LINES = 2000

Ask = Callable[[Any], Awaitable[Any]]
"""Makes the call that takes this type of request."""


class PagedRequest(Protocol):
    page_size: int
    page_token: str


class PagedResponse(Protocol):
    next_page_token: str


_T = TypeVar("_T")
_Request = TypeVar("_Request", bound=PagedRequest)
_Response = TypeVar("_Response", bound=PagedResponse)


def page_of_rows(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    order: Sequence[ColumnElement[Any]],
    request: PagedRequest,
    backwards: bool = False,
) -> tuple[Sequence[Row[*tuple[Any, ...]]], str]:
    """`order` is selected columns that tell rows apart. A token names a row, so later rows shift no page."""
    if request.page_token:
        last = tuple_(*_read(request, [column.type.python_type for column in order]))
        query = query.where(tuple_(*order) < last if backwards else tuple_(*order) > last)
    size = _size(request)
    rows = connection.execute(
        query.order_by(*(each.desc() if backwards else each for each in order)).limit(size + 1)
    ).all()
    return rows[:size], json.dumps([rows[size - 1]._mapping[column] for column in order]) if rows[size:] else ""


def page_of_list(lines: Sequence[_T], request: PagedRequest, most: int = MOST_LINES) -> tuple[Sequence[_T], str]:
    """A token is a place in the list, so only a list that grows at its end is sure to be given whole."""
    [start] = _read(request, [int]) if request.page_token else [0]
    if start > len(lines):
        raise InputError("The page token is past the end of this listing.", "BAD_PAGE_TOKEN")
    stop = start + min(_size(request), most)
    return lines[start:stop], json.dumps([stop]) if stop < len(lines) else ""


async def every_page(ask: Callable[[_Request], Awaitable[_Response]], request: _Request) -> AsyncIterator[_Response]:
    while True:
        response = await ask(request)
        yield response
        if not response.next_page_token:
            return
        request.page_token = response.next_page_token


def _size(request: PagedRequest) -> int:
    return min(request.page_size or MOST_LINES, MOST_LINES)


def _read(request: PagedRequest, kinds: list[type]) -> list[Any]:
    try:
        values = json.loads(request.page_token)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, list) or [type(value) for value in values] != kinds or not all(map(_fits, values)):
        raise InputError("The page token is not one that this call gave.", "BAD_PAGE_TOKEN")
    return values


def _fits(value: object) -> bool:
    """Whether a database can take it."""
    if isinstance(value, str):
        return value == value.encode(errors="ignore").decode()
    return not isinstance(value, int) or 0 <= value < 2**63
