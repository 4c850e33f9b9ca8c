import asyncio
from contextlib import closing

import pytest
from sqlalchemy import Column, MetaData, Table, Text, select

from rentier.errors import DamagedLogError, InputError
from rentier.log import GAMES
from rentier.log.sqlite import SqliteLog
from rentier.runtime.paging import every_page, page_of_rows
from rentier.runtime.projector import Projection, Projector
from rentier.runtime.reading import decode
from rentier.v1.archive_service_pb2 import ListGamesRequest, ListGamesResponse
from rentier.v1.game_pb2 import GameRecord
from tests.support.hosting import in_background, until
from tests.support.log_contract import owning

TABLES = MetaData()
SEEN = Table("sample_seen", TABLES, Column("id", Text))


def note(connection, page):
    for entry in page.entries:
        connection.execute(SEEN.insert(), {"id": decode(GameRecord, page.partition, entry).game_id})


def projector(log, database, version=1, apply=note):
    return Projector(
        log, database, Projection(name="sample", version=version, reads=[GAMES], tables=TABLES, apply=apply)
    )


def seen(connection):
    return "".join(sorted(connection.scalars(select(SEEN.c.id))))


async def write(log, ids):
    async with owning(log) as appender:
        await appender.append([("k", GameRecord(game_id=id_).SerializeToString()) for id_ in ids], b"")


async def test_a_query_sees_all_that_was_written_before_it_once(log, database):
    await write(log, "ab")
    assert await projector(log, database).query(seen) == "ab"
    await write(log, "c")
    assert await projector(log, database).query(seen) == "abc"


async def test_rows_and_offsets_are_stored_together(log, database):
    def crash(connection, page):
        note(connection, page)
        raise ZeroDivisionError

    await write(log, "ab")
    with pytest.raises(ZeroDivisionError):
        await projector(log, database, apply=crash).catch_up()
    assert await projector(log, database).query(seen) == "ab"


async def test_copies_and_a_rebuild_at_once_apply_each_entry_once(log, database):
    copies = [projector(log, database) for _ in range(3)]
    async with in_background(*(copy.run() for copy in copies)) as tasks:
        for id_ in "abcdef":
            await write(log, id_)
            await (copies[0].rebuild() if id_ == "c" else asyncio.sleep(0.01))

        async def followed_to_the_end():
            return "f" in await database.read(seen)

        await until(followed_to_the_end)
        assert not any(task.done() for task in tasks)
    assert await database.read(seen) == "abcdef"


async def test_a_new_version_starts_afresh(log, database):
    await write(log, "ab")
    await projector(log, database, apply=lambda *_: None).catch_up()
    assert await projector(log, database, version=2).query(seen) == "ab"


async def test_tables_of_another_log_are_dropped(log, database, tmp_path):
    await write(log, "ab")
    await projector(log, database).catch_up()
    with closing(SqliteLog(tmp_path / "other.sqlite")) as other:
        await write(other, "xyz")
        assert await projector(other, database).query(seen) == "xyz"


async def test_an_unreadable_record_stops_it_with_its_place(log, database):
    async with owning(log) as appender:
        await appender.append([("k", b""), ("k", b"\xff")], b"")
    for _ in range(2):
        with pytest.raises(DamagedLogError, match="offset 1 of games/0"):
            await projector(log, database).catch_up()


async def test_rows_that_arrive_between_pages_shift_nothing(log, database):
    async def ask(request):
        rows, token = await projector(log, database).query(
            lambda connection: page_of_rows(connection, select(SEEN), [SEEN.c.id], request)
        )
        await write(log, "a")
        return ListGamesResponse(games=[{"game_id": row.id} for row in rows], next_page_token=token)

    await write(log, "bcdef")
    pages = [[game.game_id for game in page.games] async for page in every_page(ask, ListGamesRequest(page_size=2))]
    assert pages == [["b", "c"], ["d", "e"], ["f"]]
    for token in ("x", "[1]", '["a", "b"]', "{}"):
        with pytest.raises(InputError, match="page token"):
            await ask(ListGamesRequest(page_token=token))
