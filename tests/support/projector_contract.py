"""What a projector promises, on any database. A test module supplies the fixtures `log` and `database`."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import Column, MetaData, Table, select

from rentier.errors import InputError
from rentier.platform.log import GAMES
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.paging import every_page, page_of_rows
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.projector import Projection, Projector
from rentier.platform.runtime.reading import decode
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
        await appender.append([(id_, GameRecord(game_id=id_).SerializeToString()) for id_ in ids], b"")


class Contract:
    async def test_a_query_sees_all_that_was_written_before_it_once(self, log, database):
        await write(log, "ab")
        assert await projector(log, database).query(seen) == "ab"
        await write(log, "c")
        assert await projector(log, database).query(seen) == "abc"

    async def test_a_query_of_tables_that_are_up_to_date_takes_one_transaction(self, log, database, monkeypatch):
        await write(log, "ab")
        await projector(log, database).catch_up()
        read, reads = database.read, []
        monkeypatch.setattr(database, "read", lambda query: reads.append(query) or read(query))
        assert (await projector(log, database).query(seen), len(reads)) == ("ab", 1)

    async def test_rows_and_offsets_are_stored_together(self, log, database):
        def crash(connection, page):
            note(connection, page)
            raise ZeroDivisionError

        await write(log, "ab")
        with pytest.raises(ZeroDivisionError):
            await projector(log, database, apply=crash).catch_up()
        assert await projector(log, database).query(seen) == "ab"

    async def test_copies_and_a_rebuild_at_once_apply_each_entry_once(self, log, database):
        copies = [projector(log, database) for _ in range(3)]
        async with in_background(*(copy.run(0) for copy in copies)) as tasks:
            for id_ in "abcdef":
                await write(log, id_)
                await (copies[0].drop() if id_ == "c" else asyncio.sleep(0.01))

            async def followed_to_the_end():
                return "f" in await database.read(seen)

            await until(followed_to_the_end)
            assert not any(task.done() for task in tasks)
        assert await database.read(seen) == "abcdef"

    async def test_a_new_version_starts_afresh(self, log, database):
        await write(log, "ab")
        await projector(log, database, apply=lambda *_: None).catch_up()
        assert await projector(log, database, version=2).query(seen) == "ab"

    async def test_tables_of_another_log_are_dropped(self, log, database, tmp_path):
        await write(log, "ab")
        await projector(log, database).catch_up()
        with closing(SqliteLog(tmp_path / "other.sqlite")) as other:
            await write(other, "xyz")
            assert await projector(other, database).query(seen) == "xyz"

    @pytest.mark.parametrize("junk", [b"\xff", b"", GameRecord(game_id="another").SerializeToString()])
    async def test_an_unreadable_record_stops_its_stream_alone_and_is_reported(self, log, database, caplog, junk):
        await write(log, "ab")
        async with owning(log) as appender:
            offset = await appender.append([("a", junk)], b"") - 1
        await write(log, "abc")
        reader = projector(log, database)
        assert await reader.query(seen) == "abbc"
        sentence = f"The record of 'a' at offset {offset} of games/0 cannot be read."
        assert {key: str(error) for key, error in (await reader.query(reader.stopped_streams)).items()} == {
            "a": sentence
        }
        assert caplog.messages == [sentence]

    async def test_a_query_never_sees_tables_that_were_emptied_after_it_had_caught_up(self, log, database, monkeypatch):
        await write(log, "ab")
        reader, rebuilder = projector(log, database), projector(log, database)
        catch_up = reader.catch_up

        async def overtaken(only):
            monkeypatch.undo()
            ends = await catch_up(only)
            await rebuilder.drop()
            return ends

        monkeypatch.setattr(reader, "catch_up", overtaken)
        assert await reader.query(seen) == "ab"

    async def test_any_text_is_stored_and_sorted_by_its_bytes(self, log, database):
        await write(log, ["b", "a\0", "Z", "é"])
        found = await projector(log, database).query(lambda db: db.scalars(select(SEEN.c.id).order_by(SEEN.c.id)).all())
        assert found == ["Z", "a\ufffd", "b", "é"]

    async def test_rows_that_arrive_between_pages_shift_nothing(self, log, database):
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
