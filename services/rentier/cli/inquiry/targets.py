"""Logs, from exported files or from where they are stored."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

from rentier.audit.replay import read_records
from rentier.audit.shelf import Shelf
from rentier.audit.verdict import collect
from rentier.cli.directing.access import Access
from rentier.errors import InputError
from rentier.records.chain import naming_damage
from rentier.records.ids import event_of
from rentier.records.logfile import LogFile
from rentier.v1.game_pb2 import GameRecord


def is_file(target: str, access: Access) -> bool:
    """False if it can only be an id. Raises `InputError` if it is neither."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{target} is a folder; name an exported log, or an id.")
    if path.exists():
        return True
    if not target.replace("-", "").isalnum():
        raise InputError(f"There is no file {target}.")
    if not access.bearer and (backend := access.where.backend()).is_empty:
        raise InputError(f"There is no file {target}. Nothing has been hosted in {backend} either.")
    return False


def names_a_tournament(id_: str) -> bool:
    return id_ == event_of(id_)


@contextmanager
def shelf_of(access: Access) -> Iterator[Shelf]:
    # The services are imported only for a stored log: reading a file needs none of them, and starts sooner.
    from rentier.cli.directing.routes import calling

    with calling(access) as call:
        yield Shelf(call)


def load_entries(target: str, access: Access) -> list[bytes]:
    """Of one game. Raises a `Fault` for a file that is not a log."""
    if not is_file(target, access):
        with shelf_of(access) as shelf:
            return list(shelf.game(target))
    with Path(target).open("rb") as file:
        if (log := LogFile(file)).holds_a_tournament:
            raise InputError(f"{target} holds a tournament; take a game out of it with `rentier export --from`.")
        return collect(log.game(), [])


@contextmanager
def reading(target: str, access: Access) -> Iterator[list[GameRecord]]:
    """Yields the game's records, and names the game in any fault that is found in them."""
    with naming_damage(target):
        yield read_records(load_entries(target, access))[0]


def each_game(targets: Sequence[str], everything: bool, access: Access) -> Iterator[list[bytes]]:
    """The entries of one game after another. A target is a file or an id, of a game or of a tournament."""
    if not targets and not everything:
        raise InputError("Name some files, games or tournaments, or give --all.")
    files = {target for target in targets if is_file(target, access)}
    with ExitStack() as stack:
        shelf = stack.enter_context(shelf_of(access)) if everything or set(targets) - files else None
        for target in dict.fromkeys(targets):
            with naming_damage(target):
                games = _stored(target, shelf) if shelf and target not in files else _in_a_file(target)
                yield from filter(None, (collect(game, []) for game in games))
        for game in shelf.listing().games if shelf and everything else ():
            if shelf and not {game.game_id, event_of(game.game_id)} & set(targets):
                yield from filter(None, [list(shelf.game_if_shown(game.game_id))])


def _stored(id_: str, shelf: Shelf) -> Iterable[Iterable[bytes]]:
    return _games_of(shelf.tournament(id_)) if names_a_tournament(id_) else [shelf.game(id_)]


def _in_a_file(path: str) -> Iterator[Iterable[bytes]]:
    with Path(path).open("rb") as file:
        log = LogFile(file)
        yield from _games_of(log.streams()) if log.holds_a_tournament else [log.game()]


def _games_of(streams: Iterator[Iterator[bytes]]) -> Iterator[Iterator[bytes]]:
    for own in islice(streams, 1):
        for _ in own:
            pass
    return streams


def record_at(at: int | None, records: Sequence[GameRecord], target: str) -> int:
    """The last if none is named. The seal's number also means the last."""
    last = len(records) - 1
    if at is not None and at > last + records[-1].HasField("closing"):
        raise InputError(f"{target} has the records 0 to {last}, so there is no record {at}.")
    return last if at is None else min(at, last)
