"""Loads the logs that a command names, from exported files or from where they are stored."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

from rentier.audit.event import own_entries
from rentier.audit.forks import STORED, Forks, comparing
from rentier.audit.game import collect, first_record
from rentier.audit.history import of_a_game
from rentier.audit.ladder import matches_in
from rentier.audit.log_reader import LogReader
from rentier.cli.auditing.coverage import Coverage
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.records.chain import Fault, is_seal, naming_damage
from rentier.records.ids import event_of, is_a_ladder, ladder_of
from rentier.records.logfile import LogFile
from rentier.records.replay import read_records
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord


def is_file(target: str, access: DirectorAccess) -> bool:
    """False if it can only be an id. Raises `InputError` if it is neither."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{target} is a folder; name an exported log, or an id.")
    if path.exists():
        return True
    if not (target.replace("-", "").isalnum() or ladder_of(target)):
        raise InputError(f"There is no file {target}.")
    if not access.bearer and (backend := access.where.backend()).is_empty:
        raise InputError(f"There is no file {target}. Nothing has been hosted in {backend} either.")
    return False


def names_a_tournament(id_: str) -> bool:
    """Or a ladder."""
    return id_ == event_of(id_)


@contextmanager
def log_reader_of(access: DirectorAccess) -> Iterator[LogReader]:
    # The services are imported only for a stored log: reading a file needs none of them, and starts sooner.
    from rentier.cli.directing.routes import calling

    with calling(access) as call:
        yield LogReader(call)


def load_entries(target: str, access: DirectorAccess) -> list[bytes]:
    """Of one game. Raises a `Fault` for a file that is not a log."""
    if not is_file(target, access):
        if is_a_ladder(target):
            raise InputError(f"{target} is a ladder; name a game that `rentier games --tournament {target}` lists.")
        with log_reader_of(access) as log_reader:
            games = [game.game_id for game in log_reader.listing(target).games] if names_a_tournament(target) else []
            if games[1:]:
                raise InputError(f"{target} is a tournament; name one of its games, such as {games[0]}.")
            return list(log_reader.game(games[0] if games else target))
    with Path(target).open("rb") as file:
        if not ((log := LogFile(file)).holds_a_tournament or log.holds_a_ladder):
            return collect(log.game(), [])
        games_of = _games_of_a_ladder if log.holds_a_ladder else _games_of
        first, *others = [*islice(filter(None, games_of(target, log.streams())), 2)] or [[]]
    if others:
        whole = "ladder" if log.holds_a_ladder else "tournament"
        how = f"rentier export {first_record(first).game_id} --from FILE -o game.rlog"
        raise InputError(f"{target} holds a {whole}; take a game out of it, as with `{how}`.")
    return first


@contextmanager
def reading(target: str, access: DirectorAccess) -> Iterator[list[GameRecord]]:
    """Yields the game's records, and names the game in any fault that is found in them."""
    with naming_damage(target):
        yield read_records(load_entries(target, access))[0]


def each_game(
    targets: Sequence[str], everything: bool, access: DirectorAccess, coverage: Coverage | None = None
) -> Iterator[list[bytes]]:
    """The entries of each game, once. A target is a file or an id, of a game, a tournament or a ladder.

    By the end, `coverage` says what a token has left out.
    """
    if not targets and not everything:
        raise InputError("Name some files, games or tournaments, or give --all.")
    files = {target for target in targets if is_file(target, access)}
    with ExitStack() as stack:
        log_reader = stack.enter_context(log_reader_of(access)) if everything or set(targets) - files else None
        if log_reader and everything and coverage:
            coverage.note_listing(log_reader, access)
        sources = [
            (STORED, _stored(each, log_reader)) if log_reader and each not in files else (each, _in_a_file(each))
            for each in targets
        ]
        sources += [(STORED, _every_game(log_reader))] if log_reader and everything else []
        yield from _once_each(sources, stack.enter_context(comparing()) if len(files) + bool(log_reader) > 1 else None)
        if log_reader and coverage:
            coverage.hidden = list(log_reader.hidden)


def _once_each(sources: Iterable[tuple[str, Iterable[list[bytes]]]], forks: Forks | None) -> Iterator[list[bytes]]:
    """Where logs are compared, an unfinished game comes last, since a later source may have more of it."""
    seen: set[tuple[str, bytes]] = set()
    unfinished: dict[tuple[str, bytes], list[bytes]] = {}
    for source, entries in ((source, entries) for source, games in sources for entries in games if entries):
        first = first_record(entries)
        name = first.game_id, first.opening.host_key
        if forks:
            forks.add(source, of_a_game(entries))
        if name in seen:
            continue
        if forks and not is_seal(entries[-1]):
            unfinished[name] = max(unfinished.get(name, []), entries, key=len)
            continue
        seen.add(name)
        unfinished.pop(name, None)
        yield entries
    yield from unfinished.values()
    for (source, game_id), fault in forks.find().items() if forks else ():
        where = f"In {source}, the game" if source else "The stored game"
        raise InputError(f"{where} {game_id} has a rival log ({fault.reason}); name only one of them.")


def _every_game(log_reader: LogReader) -> Iterator[list[bytes]]:
    for game in log_reader.listing().games:
        yield list(log_reader.game_if_shown(game.game_id))


def _stored(id_: str, log_reader: LogReader) -> Iterator[list[bytes]]:
    if is_a_ladder(id_):
        yield from _games_of_a_ladder(id_, log_reader.ladder(id_))
    elif names_a_tournament(id_):
        yield from _games_of(id_, log_reader.tournament(id_))
    else:
        yield list(log_reader.game(id_))


def _in_a_file(path: str) -> Iterator[list[bytes]]:
    with Path(path).open("rb") as file:
        if (log := LogFile(file)).holds_a_tournament or log.holds_a_ladder:
            yield from (_games_of_a_ladder if log.holds_a_ladder else _games_of)(path, log.streams())
            return
        with naming_damage(path):
            if not (entries := collect(log.game(), [])):
                raise Fault(0, "the log holds no records")
        yield entries


def _games_of(name: str, streams: Iterator[Iterator[bytes]]) -> Iterator[list[bytes]]:
    with naming_damage(name):
        for _ in own_entries(next(streams, iter(())), TournamentRecord)[1]:
            pass
    for stream in streams:
        entries: list[bytes] = []
        try:
            yield collect(stream, entries)
        except Fault:
            with naming_damage(f"In {name}, the game {first_record(entries).game_id or 'with no readable id'}"):
                raise


def _games_of_a_ladder(name: str, streams: Iterator[Iterator[bytes]]) -> Iterator[list[bytes]]:
    with naming_damage(name):
        for _ in own_entries(next(streams, iter(())), LadderRecord)[1]:
            pass
    with naming_damage(f"In {name}, a match"):
        for logs in matches_in(streams):
            yield from _games_of(f"a match in {name}", map(iter, logs))


def record_at(at: int | None, records: Sequence[GameRecord], target: str) -> int:
    """The last if none is named. The seal's number also means the last."""
    last = len(records) - 1
    if at is not None and at > last + records[-1].HasField("closing"):
        raise InputError(f"{target} has the records 0 to {last}, so there is no record {at}.")
    return last if at is None else min(at, last)
