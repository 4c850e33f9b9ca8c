"""What a projector promises, on any database. A test module supplies the fixtures `log` and `database`."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import Column, MetaData, Table, inspect, select

from rentier.errors import InputError
from rentier.platform.log import GAMES
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.paging import every_page, page_of_rows
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.projector import Projection, Projector
from rentier.platform.runtime.reading import decode
from rentier.platform.runtime.splitting import PART_ENTRIES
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


async def table_names(database):
    return sorted(await database.read(lambda connection: inspect(connection).get_table_names()))


async def lose_tables(database):
    def drop(connection):
        for name in sorted(inspect(connection).get_table_names(), key=lambda name: not name.endswith("offsets")):
            Table(name, MetaData()).drop(connection)

    await database.write_schema("sample 1", drop)


def shout(connection, page):
    """Its rows show which projector has written them."""
    for entry in page.entries:
        connection.execute(SEEN.insert(), {"id": entry.key.upper()})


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

    async def test_copies_that_lose_their_tables_apply_each_entry_once(self, log, database):
        copies = [projector(log, database) for _ in range(3)]
        async with in_background(*(copy.run(0) for copy in copies)) as tasks:
            for id_ in "abcdef":
                await write(log, id_)
                await (lose_tables(database) if id_ == "c" else asyncio.sleep(0.01))

            async def followed_to_the_end():
                return "f" in (await copies[0].peek(seen) or "")

            await until(followed_to_the_end)
            assert not any(task.done() for task in tasks)
        assert await copies[0].peek(seen) == "abcdef"

    async def test_a_new_version_starts_afresh(self, log, database):
        await write(log, "ab")
        await projector(log, database, apply=lambda *_: None).catch_up()
        assert await projector(log, database, version=2).query(seen) == "ab"

    async def test_the_old_tables_answer_and_stay_current_until_the_new_have_caught_up(self, log, database):
        reader, rebuilder = projector(log, database), projector(log, database, apply=shout)
        await write(log, "ab")
        await reader.catch_up()
        await rebuilder.begin_rebuild()
        assert await reader.peek(seen) == "ab"
        await write(log, "c")
        assert await reader.query(seen) == "abc"
        await rebuilder.finish_rebuild()
        assert await reader.peek(seen) == "ABC"
        assert await table_names(database) == ["v1_2_sample_offsets", "v1_2_sample_seen", "v1_2_sample_stops"]

    async def test_no_query_fails_or_lacks_a_row_while_rebuilds_overtake_each_other(self, log, database):
        async def rebuild():
            for _ in range(3):
                await (rebuilder := projector(log, database)).begin_rebuild()
                await rebuilder.finish_rebuild()

        reader, written = projector(log, database), "a"
        await write(log, written)
        await reader.catch_up()
        async with in_background(reader.run(0)) as [following]:
            rebuilds = asyncio.gather(rebuild(), rebuild())
            while not rebuilds.done():
                await write(log, "b")
                written += "b"
                assert await reader.query(seen) == written
                await asyncio.sleep(0)
            await rebuilds
            assert not following.done()
        assert len(await table_names(database)) == 3

    async def test_a_rebuild_that_crashes_changes_no_answer_and_the_next_owner_goes_on_with_it(self, log, database):
        def crash_at_c(connection, page):
            shout(connection, page)
            if page.entries[-1].key == "c":
                raise ZeroDivisionError

        reader, rebuilder = projector(log, database), projector(log, database, apply=crash_at_c)
        half = PART_ENTRIES // 2
        await write(log, "ab" * half + "c")
        await reader.catch_up()
        await rebuilder.begin_rebuild()
        with pytest.raises(ZeroDivisionError):
            await rebuilder.finish_rebuild()
        assert await reader.query(seen) == "a" * half + "b" * half + "c"

        async def has_one_set():
            return len(await table_names(database)) == 3

        async with in_background(reader.run(0)):
            await until(has_one_set)
        assert await reader.peek(seen) == "A" * half + "B" * half + "c"

    async def test_versions_share_a_database_until_the_newer_takes_over(self, log, database):
        await database.write_schema("the release", SEEN.create)
        old, new = projector(log, database), projector(log, database, version=2, apply=shout)
        await write(log, "a")
        assert await old.query(seen) == "a"
        await new.begin_rebuild()
        await new.finish_rebuild()
        assert (await old.peek(seen), await new.peek(seen)) == ("a", "A")

        async def is_alone(*versions):
            return {name.partition("_")[0] for name in await table_names(database)} == set(versions)

        assert await is_alone("sample", "v1", "v2")
        async with in_background(old.run(0)):
            await until(lambda: is_alone("v1", "v2"))
        async with in_background(new.run(0)):
            await until(lambda: is_alone("v2"))
        assert await new.peek(seen) == "A"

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
        reader = projector(log, database)
        catch_up = reader.catch_up

        async def overtaken(only):
            monkeypatch.undo()
            ends = await catch_up(only)
            await lose_tables(database)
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
