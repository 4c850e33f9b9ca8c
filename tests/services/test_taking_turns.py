"""How the games of one partition share the game service."""

from rentier.game import scheduler
from tests.support.gateway import serving
from tests.support.timed import TimedTable


async def test_a_table_of_standing_orders_plays_one_slice_and_then_queues_with_the_hosted_games(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "_SLICE_MS", 10**9)
    table = TimedTable((None, None), max_rounds=1000, terms={"no_auctions": True})
    for seat in (0, 1):
        table.order(seat, dict.fromkeys(("roll", "buy", "debt", "end"), ()), work=False)
    async with serving(tmp_path) as server:
        handler, before = await server.services.game.writers[0].handler_at(0), table.game.length
        handler._ready.add(table.game)
        handler.work()
        assert table.game.length - before == scheduler._MOVES_PER_SLICE
        assert (table.game in handler._ready.urgent, table.game in handler._ready.unattended) == (False, True)
        handler._ready.unattended.clear()
