"""A game's log, from an exported file or from where it is stored."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rentier.audit.replay import read_records
from rentier.audit.verdict import collect
from rentier.cli.directing.access import Access
from rentier.errors import InputError
from rentier.records.chain import naming_damage
from rentier.records.logfile import unpack
from rentier.v1.game_pb2 import GameRecord

# The services are imported only for a stored game: reading a file needs none of them, and starts sooner.
if TYPE_CHECKING:
    from rentier.cli.inquiry.shelf import Shelf

_T = TypeVar("_T")


def is_file(target: str, access: Access) -> bool:
    """False if it can only be an id. Raises `InputError` if it is neither."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{target} is a folder; name an exported game, or a game's id.")
    if path.exists():
        return True
    if not target.replace("-", "").isalnum():
        raise InputError(f"There is no file {target}.")
    if not access.bearer and (backend := access.where.backend()).is_empty:
        raise InputError(f"There is no file {target}. Nothing has been hosted in {backend} either.")
    return False


def ask(access: Access, question: Callable[["Shelf"], Awaitable[_T]]) -> _T:
    from rentier.cli.directing.routes import read
    from rentier.cli.inquiry.shelf import Shelf

    return read(access, lambda desk: question(Shelf(desk.ask)), as_json=False)


def load_entries(target: str, access: Access) -> list[bytes]:
    """Raises a `Fault` for a file that is not a log."""
    if not is_file(target, access):
        return ask(access, lambda shelf: shelf.game(target))
    with Path(target).open("rb") as file:
        return collect(unpack(file), [])


@contextmanager
def reading(target: str, access: Access) -> Iterator[list[GameRecord]]:
    """Yields the game's records, and names the game in any fault that is found in them."""
    with naming_damage(target):
        yield read_records(load_entries(target, access))[0]


def record_at(at: int | None, records: Sequence[GameRecord], target: str) -> int:
    """The last if none is named. The seal's number also means the last."""
    last = len(records) - 1
    if at is not None and at > last + records[-1].HasField("closing"):
        raise InputError(f"{target} has the records 0 to {last}, so there is no record {at}.")
    return last if at is None else min(at, last)
