from contextlib import aclosing

from rentier.platform.log import Entry
from rentier.platform.log.tail import Tail
from tests.support.log_contract import HERE, owning


def test_it_gives_what_follows_a_position_or_else_nothing():
    tail = Tail()
    tail.note([("a", b"1")], 6)
    tail.note([("b", b"2"), ("a", b"3")], 8)
    assert tail.since(6) == [Entry(6, "b", b"2"), Entry(7, "a", b"3")]
    assert [len(tail.since(position)) for position in range(4, 10)] == [0, 3, 2, 1, 0, 0]


def test_it_never_spans_what_another_process_has_written():
    tail = Tail()
    tail.note([("a", b"1")], 1)
    tail.note([("a", b"3")], 3)
    assert [tail.since(position) for position in range(3)] == [[], [], [Entry(2, "a", b"3")]]


def test_it_keeps_only_the_latest_four_megabytes():
    tail = Tail()
    for stop in range(1, 101):
        tail.note([("a", bytes(800_000))], stop)
        assert tail.since(stop - 1)[0].offset == stop - 1
        assert not tail.since(stop - 6)


async def test_the_log_keeps_in_memory_only_what_a_follower_has_yet_to_read(log):
    async with owning(log) as appender, aclosing(log.follow({HERE: 0})) as batches:
        for _ in range(2):
            await appender.append([("a", b"read")], b"")
            await anext(batches)
        for _ in range(2):
            await appender.append([("a", b"unread")], b"")
        assert [len(log._tails[HERE].since(position)) for position in range(4)] == [0, 0, 2, 1]
