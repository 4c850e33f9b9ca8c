"""Lets a reader of the topic `games` pass over ordinary moves. Hosted bots write hundreds of them in a row."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from google.protobuf.message import DecodeError

from rentier.platform.log import Entry, EntryBatch
from rentier.v1.chain_pb2 import Link
from rentier.v1.storage_pb2 import Batch, MergedBatch

_SHORTEST_TO_SKIM = 8
_ORDINARY: dict[tuple[str, int], bool] = {}
_MOST_REMEMBERED = 4096


def runs_in(batch: EntryBatch) -> Iterator[list[Entry]]:
    """The entries in order, split wherever the game changes."""
    return (list(run) for _, run in groupby(batch.entries, itemgetter(1)))


def split_run(run: Sequence[Entry]) -> tuple[Sequence[Entry], Sequence[Entry], Sequence[Entry]]:
    """Its beginning, its ordinary moves and its end. Those moves are readable, with no opening, lapse, closing or seal.

    The end has two entries, since a game ends with a closing and a seal. Unless all between is ordinary, the whole run
    counts as the beginning.
    """
    middle = run[1:-2]
    return (run[:1], middle, run[-2:]) if len(run) >= _SHORTEST_TO_SKIM and _are_ordinary(middle) else (run, (), ())


def skimmed(run: Sequence[Entry]) -> Sequence[Entry]:
    """The run, without the ordinary moves that `split_run` finds."""
    beginning, _, end = split_run(run)
    return [*beginning, *end]


def _are_ordinary(entries: Sequence[Entry]) -> bool:
    """Several readers in one process ask about the same run, so the answer is kept, by the hash of its content."""
    game_id, values = entries[0].key, tuple(map(itemgetter(2), entries))
    if (run := (game_id, hash(values))) not in _ORDINARY:
        if len(_ORDINARY) >= _MOST_REMEMBERED:
            _ORDINARY.clear()
        _ORDINARY[run] = _read_as_ordinary(game_id, values)
    return _ORDINARY[run]


def _read_as_ordinary(game_id: str, values: Sequence[bytes]) -> bool:
    try:
        merged = MergedBatch.FromString(Batch(values=values).SerializeToString()).record
    except DecodeError:
        return False
    is_notable = merged.lapses or merged.seal or merged.HasField("opening") or merged.HasField("closing")
    named = Link(stream=game_id).SerializeToString()
    are_named = min(values).startswith(named) and max(values).startswith(named)  # and so are all that sort between
    return are_named and not is_notable and merged.game_id == game_id
