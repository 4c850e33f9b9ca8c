import asyncio
import threading

from rentier.platform.runtime.table_sets import TableSets
from tests.support.projector_contract import Contract, projector, seen, write


class TestOnSqlite(Contract):
    pass


async def test_the_event_loop_runs_while_tables_are_dropped_and_other_writes_wait(log, database, monkeypatch):
    await write(log, "ab")
    await (reader := projector(log, database)).catch_up()
    may_end, drop = threading.Event(), TableSets.drop

    def slowly(sets, connection, names):
        drop(sets, connection, names)
        assert may_end.wait(60)

    monkeypatch.setattr(TableSets, "drop", slowly)
    dropping = asyncio.create_task(reader.begin_rebuild())
    writing = asyncio.create_task(database.write("other", reader._sets.numbers))
    await asyncio.sleep(0)
    assert await reader.peek(seen) == "ab"
    may_end.set()
    assert await asyncio.gather(dropping, writing) == [None, [1, 2]]


async def test_a_backlog_is_applied_in_small_transactions_and_other_work_runs_meanwhile(log, database):
    await write(log, "ab" * 300)
    reader = projector(log, database, apply=lambda db, batch: steps.append(len(batch.entries)))
    await reader.begin_rebuild()
    steps = []
    asyncio.get_running_loop().call_soon(steps.append, "other work")
    await reader.catch_up()
    assert "other work" in steps
    assert [step for step in steps if step != "other work"] == [250, 250, 100]
