"""Paging through what is told of a game costs one reading of it. The work is counted in entries read."""

import asyncio
from functools import partial
from itertools import count

import pytest

from rentier.errors import DamagedLogError
from rentier.gateway.watch import WatchCalls
from rentier.platform import game_cache, slices
from rentier.platform.log import GAMES, owning, partition_of
from rentier.platform.paging import every_page
from rentier.reports.explain.feed import lines_of
from rentier.reports.explain.statement import draw_up
from rentier.reports.story.journal import journal_of
from rentier.v1.bank_service_pb2 import GetStatementRequest
from rentier.v1.notification_service_pb2 import GetFeedRequest
from rentier.v1.watch_pb2 import GetJournalRequest
from tests.support.games import play, records_of, reseal

ENTRIES = play(max_rounds=30)
RECORDS = records_of(ENTRIES)
STORY = [(line.seq, line.round, line.text) for line in lines_of(RECORDS)]


@pytest.fixture
def read(services, monkeypatch):
    """The entries that the archive has given."""
    entries, honestly = [], services.archive.read_game

    async def read_game(request):
        batch = await honestly(request)
        entries.extend(batch.entries)
        return batch

    monkeypatch.setattr(services.archive, "read_game", read_game)
    return entries


class Everything:
    """What a token may see."""

    async def require_shown(self, who, game_id):
        pass


async def store(log, entries, game_id="g"):
    async with owning(log, partition_of(log, GAMES, game_id)) as appender:
        await appender.append([(game_id, entry) for entry in entries], b"")


async def story(services, game_id="g", **paging):
    pages = every_page(services.notification.get_feed, GetFeedRequest(game_id=game_id, **paging))
    return [(line.seq, line.round, line.text) async for page in pages for line in page.lines]


async def test_a_feed_is_read_once_however_many_page_through_it(services, log, read):
    await store(log, ENTRIES)
    assert await asyncio.gather(*(story(services, page_size=20) for _ in range(3))) == [STORY] * 3
    assert read == ENTRIES


async def test_a_statement_is_read_once_for_all_players(services, log, read):
    await store(log, ENTRIES)
    for player in ("", "ann", "bob"):
        request = GetStatementRequest(game_id="g", player=player, page_size=5)
        pages, whole = (
            [page async for page in every_page(services.bank.get_statement, request)],
            draw_up(RECORDS, player),
        )
        assert [line for page in pages for line in page.lines] == list(whole.lines)
        assert pages[0].accounts == pages[-1].accounts == whole.accounts
    assert read == ENTRIES


async def test_a_game_in_play_is_told_up_to_its_latest_record_and_only_that_is_read(services, log, read):
    for start in range(0, len(ENTRIES), 40):
        await store(log, ENTRIES[start : start + 40])
        assert await story(services) == [line for line in STORY if line[0] < start + 40]
    assert read == ENTRIES


async def test_a_page_token_of_the_release_is_the_number_of_a_line(services, log):
    await store(log, ENTRIES)
    assert await story(services, page_token="[200]") == STORY[200:]


async def test_a_first_request_gives_way_and_a_cancelled_one_loses_no_work(services, log, read, monkeypatch):
    await store(log, ENTRIES)
    await services.archive.projectors[0].catch_up()
    pauses, stuck = count(1), asyncio.Event()

    async def give_way():
        if next(pauses) == 100:
            stuck.set()
            await asyncio.Event().wait()

    monkeypatch.setattr(slices, "SLICE_MS", 0)
    monkeypatch.setattr(slices, "give_way", give_way)
    asking = asyncio.create_task(story(services, page_token="[200]"))
    await asyncio.wait_for(stuck.wait(), 60)
    asking.cancel()
    read.clear()
    assert await story(services) == STORY
    assert read == ENTRIES[-len(read) :] != ENTRIES


async def test_the_game_used_longest_ago_makes_room(services, log, read, monkeypatch):
    monkeypatch.setattr(game_cache, "MOST_RECORDS", 2 * (len(ENTRIES) + game_cache._OPENING))
    for game_id in "abc":
        records = records_of(ENTRIES)
        records[0].game_id = game_id
        await store(log, reseal(records), game_id)
    for game_id, readings in zip("abacab", (1, 2, 2, 3, 3, 4), strict=True):
        assert await story(services, game_id) == STORY
        assert len(read) == readings * len(ENTRIES)


async def test_a_later_record_that_breaks_the_chain_is_named_at_every_request(services, log):
    await store(log, ENTRIES[:50])
    await story(services)
    await store(log, ENTRIES[51:60])
    for _ in range(2):
        with pytest.raises(DamagedLogError, match="The log of game g is damaged at record 50"):
            await story(services)


async def test_a_journal_is_read_once(services, log, read):
    records = records_of(ENTRIES)
    for record in records:
        record.remarks.add(kind="REMARK_KIND_ARRIVED")
    await store(log, entries := reseal(records))
    calls = WatchCalls(None, Everything(), services.archive, None, None, None, None)
    pages = every_page(partial(calls.get_journal, None), GetJournalRequest(game_id="g", page_size=20))
    assert [line async for page in pages for line in page.lines] == list(journal_of(records))
    assert read == entries
