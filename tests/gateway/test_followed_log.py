import asyncio

from rentier.gateway import followed_log
from rentier.gateway.followed_log import FollowedLog


async def test_a_batch_of_the_stored_log_is_let_go_and_fetched_again_for_a_slow_stream(monkeypatch):
    monkeypatch.setattr(followed_log, "_BATCH_KEPT_S", 0)
    stored, given = [b"0", b"1", b"2"], asyncio.Queue()

    async def read(seq):
        return stored[seq:]

    log = FollowedLog(read)
    log.grow(len(stored), over=False)
    log.readers[lambda: given.put_nowait(log.entries_from(1))] = None
    for _ in range(2):
        assert log.entries_from(1) is None
        assert await given.get() == stored[1:]
        await asyncio.sleep(0.01)
    log.close()
