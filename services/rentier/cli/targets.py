"""A game's log, from an exported file or from the data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rentier.audit.verdict import collect
from rentier.cli.backend import Where
from rentier.errors import DamagedLogError, InputError
from rentier.records.chain import Fault
from rentier.records.logfile import unpack

# The services are imported only for a stored game: checking a file needs none of them, and starts sooner.


def is_file(target: str, where: Where) -> bool:
    """False if it can only be a game's id. Raises `InputError` if it is neither."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{target} is a folder; name an exported game, or a game's id.")
    if path.exists():
        return True
    if not target.replace("-", "").isalnum():
        raise InputError(f"There is no file {target}.")

    if (backend := where.backend()).is_empty:
        raise InputError(f"There is no file {target}, and nothing has been hosted in {backend}.")
    return False


def stored_entries(game_id: str, where: Where) -> list[bytes]:
    from rentier.cli.wiring import Services
    from rentier.runtime.game_source import entries_of

    async def read(services: Services) -> list[bytes]:
        return [entry async for entry in entries_of(services.archive, game_id)]

    return where.backend().ask(read)


def load_entries(target: str, where: Where) -> list[bytes]:
    """Raises a `Fault` for a file that is not a log."""
    if not is_file(target, where):
        return stored_entries(target, where)
    with Path(target).open("rb") as file:
        return collect(unpack(file), [])


@contextmanager
def naming_damage(target: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise DamagedLogError(f"{target} is damaged at {str(fault).removesuffix('.')}.") from None
