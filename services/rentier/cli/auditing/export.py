"""`rentier export`: writes a game, a tournament or a ladder to a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rentier.audit.game import first_record
from rentier.audit.log_reader import LogReader
from rentier.cli.auditing.coverage import Coverage
from rentier.cli.auditing.output import check_output, format_for, write_out
from rentier.cli.auditing.result import Counted, counted_for
from rentier.cli.auditing.targets import each_game, is_file, log_reader_of, names_a_tournament
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError, NotFoundError
from rentier.platform.console import say_json, warn
from rentier.records.chain import is_seal, is_unsigned_end, naming_damage
from rentier.records.ids import event_of, is_a_game_id, is_a_ladder
from rentier.records.json_lines import json_lines
from rentier.records.logfile import pack, pack_ladder, pack_tournament
from rentier.records.replay import Replay, read_records
from rentier.rules import Command, Event, Position
from rentier.text.words import counted
from rentier.tools.scenario.write import write_scenario
from rentier.v1.game_pb2 import GameRecord
from rentier.web.replay_file import replay_file

_OF_ENTRIES: dict[str, Callable[[Sequence[bytes]], bytes]] = {"log": pack, "jsonl": json_lines}


@dataclass
class _ExportCounts:
    last_entry: bytes = b""
    entries: int = 0
    games: int = 0
    counted: Counted | None = None


def run(id_: str, source: str, output: Path, format_: str, access: DirectorAccess) -> None:
    check_output(output, [source], access)
    format_ = format_for(output, format_, ("log", "jsonl", "scenario", "html"))
    counts, is_whole, log_reader = _ExportCounts(), not source and names_a_tournament(id_), None
    with ExitStack() as stack:
        if source:
            pieces: Iterable[bytes] = _game(id_, source, _taken_from(source, id_, access), format_, counts, access)
        elif not is_whole:
            pieces = _game(id_, id_, _stored(id_, access), format_, counts, access)
        elif format_ == "log":
            log_reader = stack.enter_context(log_reader_of(access))
            pieces = _whole(id_, log_reader, counts)
        else:
            raise InputError(f"The format {format_} is for one game. `rentier events` writes the events of many.")
        size = write_out(output, pieces)
    coverage = Coverage(hidden=list(log_reader.hidden) if log_reader else [])
    unsigned = is_unsigned_end(counts.last_entry)
    if not (finished := is_seal(counts.last_entry) and not unsigned):
        what = "Ladder" if is_a_ladder(id_) else "Tournament" if is_whole else "Game"
        why = "was ended without its key" if unsigned else "is still in play"
        warn(f"{what} {id_} {why}, so this file has no seal, and passes only `audit --partial`.")
    for sentence in coverage.sentences():
        warn(sentence)
    if (known := counts.counted) and known.result and known.is_overruled and format_ != "html":
        warn(f"{known.result.note} That is in the log of tournament {event_of(id_)}, and not in this file.")
    if access.as_json:
        more = {"finished": finished, "bytes": size, "games": counts.games, "coverage": coverage.as_json()}
        say_json({"id": id_, "file": str(output), "format": format_, **more, **(known.for_json() if known else {})})
    elif str(output) != "-":
        games = f" and {counted(counts.games, 'game')}" * is_whole
        records = counts.entries - is_seal(counts.last_entry)  # the seal is an entry, but no record
        warn(f"Wrote {counted(records, 'record')}{games} to {output}.")


def _stored(game_id: str, access: DirectorAccess) -> list[bytes]:
    with log_reader_of(access) as log_reader:
        return list(log_reader.game(game_id))


def _taken_from(path: str, game_id: str, access: DirectorAccess) -> list[bytes]:
    if not is_file(path, access):
        raise InputError(f"There is no file {path}.")
    for entries in each_game([path], False, access):
        if first_record(entries).game_id == game_id:
            return entries
    raise NotFoundError(f"{path} holds no game {game_id!r}.")


def _game(
    game_id: str, target: str, entries: list[bytes], format_: str, counts: _ExportCounts, access: DirectorAccess
) -> list[bytes]:
    with naming_damage(f"The log of game {game_id}"):
        records, counts.last_entry = read_records(entries)[0], entries[-1]
        counts.entries, counts.games = len(entries), 1
        counts.counted = counted_for(target, records, access)
        if format_ == "html":
            return [replay_file(entries, counts.counted.result)]
        return [_scenario(records) if format_ == "scenario" else _OF_ENTRIES[format_](entries)]


def _whole(id_: str, log_reader: LogReader, counts: _ExportCounts) -> Iterator[bytes]:
    if is_a_ladder(id_):
        return pack_ladder(_counting(log_reader.ladder(id_), counts))
    return pack_tournament(filter(None, _counting(log_reader.tournament(id_), counts)))


def _counting(streams: Iterator[Iterator[bytes]], counts: _ExportCounts) -> Iterator[Iterable[bytes]]:
    def own() -> Iterator[bytes]:
        for entry in next(streams):
            counts.entries, counts.last_entry = counts.entries + 1, entry
            yield entry

    yield own()
    for entries in map(list, streams):
        counts.games += is_a_game_id(first_record(entries).game_id)
        yield entries


def _scenario(records: Sequence[GameRecord]) -> bytes:
    opening = records[0].opening
    replay = Replay(opening)
    moves: list[tuple[int, Command]] = []
    history: list[Event] = []
    for record in records:
        command, events = replay.apply(record)
        moves += [(record.seat, command)] if command else []
        history += events
    return write_scenario(f"Game {records[0].game_id}", opening.rules, moves, history, Position(replay.state)).encode()
