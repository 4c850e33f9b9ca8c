import pytest

from rentier.platform.log import GAMES, Entry, EntryBatch, Partition
from rentier.platform.runtime.thinning import thinned
from rentier.v1.game_pb2 import GameRecord, Lapse


def record(key, **fields):
    return key, GameRecord(game_id=key, time_ms=5, **fields).SerializeToString()


def kept(pairs):
    batch = EntryBatch(Partition(GAMES, 0), 0, len(pairs), [Entry(offset, *pair) for offset, pair in enumerate(pairs)])
    thin = thinned(batch, lambda run: run.lapses)
    assert (thin.start, thin.stop) == (batch.start, batch.stop)
    return [entry.offset for entry in thin.entries]


def test_only_the_ends_are_kept_of_a_run_in_which_nothing_matters():
    lapse = record("b", lapses=[Lapse(seat=1)])
    assert kept([record("a")] * 5 + [record("b"), record("b"), lapse, record("b")] + [record("a")] * 4) == [
        *(0, 4),
        *(5, 6, 7, 8),
        *(9, 12),
    ]


@pytest.mark.parametrize("bad", [b"", b"\xff\xff", record("b")[1], record("a")[1] + b"\x22\x7f"])
def test_a_run_is_kept_whole_if_a_record_in_it_is_damaged_or_another_games(bad):
    assert kept([record("a")] * 2 + [("a", bad)] + [record("a")] * 2) == [0, 1, 2, 3, 4]
