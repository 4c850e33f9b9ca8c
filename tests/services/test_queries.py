"""What the archive, the bank and the notification service answer about a hosted tournament."""

from itertools import pairwise

import pytest

from rentier.archive import service as archive
from rentier.errors import NotFoundError
from rentier.platform.log import GAMES
from rentier.platform.paging import every_page
from rentier.platform.runtime.game_source import entries_of
from rentier.v1.archive_service_pb2 import ListGamesRequest, ReadGameRequest
from rentier.v1.bank_service_pb2 import GetStatementRequest
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.notification_service_pb2 import GetFeedRequest, GetInboxRequest
from tests.support.games import records_of
from tests.support.hosting import application, result_of, streams


@pytest.fixture
async def result(services):
    request = application()
    request.entrants[0].control, request.entrants[0].bot = CONTROL_OUTSIDE, ""
    async with services.running():
        return await result_of(services.tournament, request)


async def test_the_archive_lists_each_game_and_returns_its_stored_bytes(services, log, result, monkeypatch):
    monkeypatch.setattr(archive, "_ANSWER_BYTES", 5000)
    stored = await streams(log, GAMES)
    pages = every_page(services.archive.list_games, ListGamesRequest(page_size=3))
    games = [game async for page in pages for game in page.games]
    assert [(g.game_id, g.players, g.winner, g.finished, g.records) for g in games] == [
        (table.game_id, table.seats, table.ranking[0], True, len(stored[table.game_id])) for table in result[1]
    ]
    for game_id, entries in stored.items():
        assert await entries_of(services.archive.read_game, game_id) == entries
        beyond = await services.archive.read_game(ReadGameRequest(game_id=game_id, from_seq=len(entries)))
        assert (beyond.entries, beyond.more) == ([], False)
    assert not (await services.archive.list_games(ListGamesRequest(tournament_id="other"))).games


async def test_a_statement_traces_a_players_cash_from_start_to_end(services, result):
    table = result[1][0]
    whole = await services.bank.get_statement(GetStatementRequest(game_id=table.game_id))
    assert whole.certified
    assert [account.name for account in whole.accounts] == [*table.seats, "the bank"]
    assert sum(account.closing for account in whole.accounts) == 0
    assert sum(len(account.deeds) for account in whole.accounts) == 28
    for name, account in zip(table.seats, whole.accounts, strict=False):
        request = GetStatementRequest(game_id=table.game_id, player=name.upper(), page_size=7)
        lines = [line async for page in every_page(services.bank.get_statement, request) for line in page.lines]
        balances = [1500, *(x.payer_balance if x.payer == name else x.payee_balance for x in lines)]
        assert [after - before for before, after in pairwise(balances)] == [
            -x.amount if x.payer == name else x.amount for x in lines
        ]
        assert balances[-1] == account.closing == account.opening + account.received - account.paid


async def test_a_feed_has_a_line_for_every_event_and_default(services, log, result):
    table = next(table for table in result[1] if "bot 0" in table.seats)
    pages = every_page(services.notification.get_feed, GetFeedRequest(game_id=table.game_id, page_size=500))
    lines = [line async for page in pages for line in page.lines]
    records = records_of((await streams(log, GAMES))[table.game_id])
    assert [line.seq for line in lines[1:]] == [r.seq for r in records for _ in (*r.lapses, *r.events)]
    assert "bot 0 was not here, and got the default" in [line.text for line in lines]
    assert f"the ranking by worth is {table.ranking[0]}" in lines[-1].text


async def test_an_inbox_tells_of_each_table_the_first_default_and_the_result(services, result):
    standings, tables = result
    pages = every_page(services.notification.get_inbox, GetInboxRequest(player=" Bot 0", page_size=2))
    notices = [notice async for page in pages for notice in page.notices]
    mine = [table.game_id for table in tables if "bot 0" in table.seats]
    kinds = ("round_paired", "default_played", "game_over")
    assert [(n.game_id, n.kind) for n in notices] == [*((game, k) for game in mine for k in kinds), ("", "result")]
    winner = await services.notification.get_inbox(GetInboxRequest(player=standings[0].name))
    assert f"finished the tournament 1st, with {standings[0].placed.points} points" in winner.notices[-1].text


async def test_what_does_not_exist_is_named(services, result):
    with pytest.raises(NotFoundError, match="no game 'nope'"):
        await services.notification.get_feed(GetFeedRequest(game_id="nope"))
    with pytest.raises(NotFoundError, match="Nobody called 'zed'"):
        await services.notification.get_inbox(GetInboxRequest(player="zed"))
    with pytest.raises(NotFoundError, match="is called 'zed'; its players are bot"):
        await services.bank.get_statement(GetStatementRequest(game_id=result[1][0].game_id, player="zed"))
