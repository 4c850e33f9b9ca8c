"""`rentier export`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from rentier.audit.replay import Replay, read_records
from rentier.cli.directing.access import Access
from rentier.cli.folder import DataFolder
from rentier.cli.inquiry.targets import shelf_of
from rentier.cli.terminal import say_json, warn
from rentier.errors import InputError
from rentier.files import write_whole
from rentier.records.chain import naming_damage
from rentier.records.json_lines import json_lines
from rentier.records.logfile import pack
from rentier.rules import Command, Event, Position
from rentier.scenario import write_scenario
from rentier.story import counted
from rentier.v1.game_pb2 import GameRecord

_STANDARD_OUTPUT = Path("-")
_OF_ENTRIES: dict[str, Callable[[Sequence[bytes]], bytes]] = {"log": pack, "jsonl": json_lines}


def run(game_id: str, output: Path, format_: str, access: Access, as_json: bool) -> None:
    if as_json and output == _STANDARD_OUTPUT:
        raise InputError("With --json, standard output holds only JSON; name a file with -o.")
    if not access.where.server and DataFolder(access.where.data).holds(output):
        raise InputError(f"{output} belongs to the data folder; write the game somewhere else.")
    with shelf_of(access) as shelf:
        entries = list(shelf.game(game_id))
    with naming_damage(f"The log of game {game_id}"):
        records, sealed = read_records(entries)
        content = _scenario(records) if format_ == "scenario" else _OF_ENTRIES[format_](entries)
    if not sealed:
        warn(f"Game {game_id} is still in play, so this file has no seal, and will not pass an audit.")
    if output == _STANDARD_OUTPUT:
        sys.stdout.buffer.write(content)
        return
    if output.exists() and not output.is_file():
        output.write_bytes(content)  # a pipe or a device
    else:
        write_whole(output, content)
    if as_json:
        say_json({"id": game_id, "file": str(output), "format": format_, "finished": sealed, "bytes": len(content)})
    else:
        warn(f"Wrote {counted(len(entries), 'record')} to {output}.")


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
