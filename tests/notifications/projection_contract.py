"""What the notices are, on any database, given a log that is written by hand."""

import asyncio
import random

import pytest
from sqlalchemy import Connection

from rentier.errors import InputError
from rentier.notification import from_tournaments, inboxes, queries
from rentier.notification.service import NotificationService
from rentier.notification.tables import TABLES
from rentier.platform.log import AUCTIONS, GAMES, partition_of
from rentier.v1 import game_pb2
from rentier.v1.notification_service_pb2 import AwaitNoticesRequest, GetInboxRequest
from tests.notifications.acts_contract import ActsContract
from tests.notifications.log_writer import ANN, BOB, BOT, ENDING, SEATS, LogWriter, bid, read, terms, told, waiting
from tests.support.hosting import in_background, until
from tests.support.projector_contract import lose_tables


class Contract(ActsContract):
    @pytest.fixture
    def log_writer(self, log):
        return LogWriter(log)

    @pytest.fixture
    def service(self, log, database, monkeypatch):
        monkeypatch.setattr("rentier.notification.service._CATCHING_UP_S", 120)  # no router repeats these calls
        return NotificationService(log, database, None)

    async def test_a_turn_is_told_when_the_waiting_begins_and_stays_until_it_ends(self, log_writer, service):
        await log_writer.open(**waiting(ANN))
        for records, turns in (
            ([waiting(ANN), waiting(ANN, remarks=[{"seat": BOB}])], [("p1", 0, 9000)]),
            ([waiting(ANN), waiting(BOT, 0)], []),
            ([waiting(ANN, 9500)], [("p1", 5, 9500)]),
            ([waiting(BOB, 0), waiting(BOB)], [("p2", 7, 9000)]),
            ([waiting(BOB, 0), waiting(BOB, 9900)], [("p2", 9, 9900)]),
            ([ENDING], []),
        ):
            await log_writer.moves(*records)
            assert await told(service, "player_id", "seq", "deadline_ms", kinds=["your_turn"]) == turns

    async def test_the_tables_are_the_same_wherever_batches_end(self, log_writer, service, database):
        def tables(connection):
            return {name: sorted(connection.execute(table.select()), key=str) for name, table in TABLES.tables.items()}

        sale = {"waiting": {"kind": game_pb2.DECISION_KIND_AUCTION, "deadline_ms": 1700}}
        choices = [sale, sale | {"events": [{"auction_opened": terms()}]}, waiting(BOT, 0), waiting(ANN, 0)]
        choices += [waiting(ANN), waiting(BOB), waiting(BOB, lapses=[{"seat": ANN}])]
        luck = random.Random(1)
        await log_writer.open()
        for _ in range(12):
            for _ in range(2):
                await log_writer.moves(*luck.choices(choices, k=2))
                assert len((await read(service, kinds=["your_turn"])).notices) <= 2
            piecemeal = await service.projectors[0].peek(tables)
            await lose_tables(database)
            await read(service)
            assert await service.projectors[0].peek(tables) == piecemeal

    async def test_a_cursor_past_a_turn_that_is_gone_goes_on(self, log_writer, service, database):
        await log_writer.open(**waiting(ANN))
        cursor = (await read(service)).cursor
        await log_writer.moves(waiting(BOT, 0))
        await lose_tables(database)
        assert (await read(service, cursor)).cursor == cursor
        await log_writer.moves(waiting(BOB))
        assert await told(service, "player_id", cursor=cursor) == [("p2",)]

    async def test_a_large_event_costs_statements_by_the_batch(self, log_writer, service, monkeypatch):
        seats, statements = [{"player_id": f"p{n}", "name": f"n{n}"} for n in range(120)], []
        assert await told(service, "kind") == []  # this makes the tables
        await log_writer.facts(
            {"opening": {}},
            *({"entered": {"entrant": seat}} for seat in seats),
            *({"table_seated": {"game_id": f"e-1-{n}", "seats": seats[n : n + 2]}} for n in range(0, 120, 2)),
            *({"placed": {"player_id": seat["player_id"]}} for seat in seats),
        )
        execute = Connection.execute

        def counting(connection, statement, *given, **options):
            statements.append(statement)
            return execute(connection, statement, *given, **options)

        monkeypatch.setattr(Connection, "execute", counting)
        assert await told(service, "kind", player_id="p77") == [("round_paired",), ("result",)]
        assert len(statements) < 60

    @pytest.mark.parametrize("event_id", ["", "e"])
    async def test_a_search_for_a_rare_kind_goes_a_few_rows_at_a_time(self, log_writer, service, monkeypatch, event_id):
        monkeypatch.setattr(queries, "MOST_ROWS_SEARCHED", 4)
        await log_writer.facts({"opening": {}}, *([{"act": {"announce": {}}}] * 5 + [{"act": {"pause": {}}}]) * 2)
        monkeypatch.setattr(inboxes, "_SEARCH_MS", 10**9)
        whole, pages = await read(service, kinds=["paused"], event_id=event_id), []
        monkeypatch.setattr(inboxes, "_SEARCH_MS", -1)
        while not pages or pages[-1].more:
            pages.append(await read(service, pages[-1].cursor if pages else "", kinds=["paused"], event_id=event_id))
        assert [len(page.notices) for page in pages] == [0, 1, 1]
        assert ([notice for page in pages for notice in page.notices], pages[-1].cursor) == (
            whole.notices,
            whole.cursor,
        )

    async def test_each_bidder_is_told_their_own_deadline_once(self, log_writer, service):
        sale = {"waiting": {"kind": game_pb2.DECISION_KIND_AUCTION, "deadline_ms": 1700}, "clocks_ms": [200, 30, 0]}
        await log_writer.open()
        await log_writer.moves(sale | {"events": [{"auction_opened": terms()}]}, sale)
        assert await told(service, "player_id", "deadline_ms") == [("p1", 1700), ("p2", 1530)]

    @pytest.mark.parametrize("first", [GAMES, AUCTIONS])
    async def test_an_outside_leader_is_told_of_a_higher_bid_whichever_topic_is_read_first(
        self, log_writer, service, log, first
    ):
        await log_writer.open()
        await log_writer.bids({"opened": terms(builder=BOB)}, bid(ANN, 5), bid(BOB))
        await log_writer.moves(ENDING)
        await service.projectors[0].catch_up(partition_of(log, first, "e-1-1"))
        await log_writer.bids(bid(BOT, 6), bid(ANN, 7), {"closed": {}}, {"opened": terms()}, bid(BOB, 1))
        assert await told(service, "player_id", "text", kinds=["outbid"]) == [
            ("p2", "ann has outbid you, with 5."),
            ("p1", "bot has outbid you, with 6."),
        ]

    async def test_a_sealed_bid_shows_in_no_notice_and_no_cursor(self, log_writer, service):
        await log_writer.open()
        await log_writer.bids({"opened": terms()}, bid(ANN, 5), {"closed": {}})
        before = await read(service)
        await log_writer.bids({"opened": terms(sealed=True, builder=BOB)}, bid(ANN, 5), bid(BOT, 6), bid(BOB, 7))
        assert await read(service) == before

    async def test_a_game_without_a_clock_calls_nobody_to_move(self, log_writer, service):
        await log_writer.open(clock=False, **waiting(ANN, 0))
        await log_writer.bids({"opened": terms()}, bid(ANN, 5), bid(BOB, 6))
        await log_writer.moves(ENDING)
        assert await told(service, "kind") == [("game_over",)] * 3

    async def test_bids_that_concern_nobody_hide_none_that_follow(self, log_writer, service, log):
        projector, sale = service.projectors[0], partition_of(log, AUCTIONS, "e-1-1")
        events = (f"x{number}" for number in range(99))
        other = next(event for event in events if partition_of(log, AUCTIONS, f"{event}-1-1") == sale)

        async def is_followed():
            return projector.positions.get(sale) == await log.end(sale)

        await log_writer.open()
        await log_writer.open(other, clock=False)
        async with in_background(projector.run(sale.number)):
            for event in (other, other, "e", other):
                await log_writer.bids({"opened": terms()}, bid(ANN, 5), bid(BOB, 6), event=event)
                await until(is_followed)
        assert await told(service, "kind", "game_id") == [("outbid", "e-1-1")]

    @pytest.mark.parametrize(("format_", "kinds"), [("single", ["game_began"]), ("swiss", ["round_paired", "result"])])
    async def test_a_lone_game_is_not_told_as_a_tournament(self, log_writer, service, format_, kinds):
        await log_writer.facts({"opening": {"terms": {"format": format_}}}, {"entered": {"entrant": SEATS[0]}})
        await read(service)
        await log_writer.facts({"table_seated": {"seats": SEATS}}, {"placed": {"player_id": "p1"}}, {"closing": {}})
        assert [kind for (kind,) in await told(service, "kind", player_id="p1")] == kinds

    async def test_every_entrant_hears_that_an_event_is_called_off(self, log_writer, service, database, monkeypatch):
        entries = ({"entered": {"entrant": seat}} for seat in SEATS[:2])
        await log_writer.facts({"opening": {}}, *entries, {"closing": {"cancel_reason": "key lost"}})
        text, cursor = "The tournament was called off: key lost.", (await read(service)).cursor
        assert await told(service, "player_id", "text") == [("p1", text), ("p2", text)]

        monkeypatch.setattr(from_tournaments, "MOST_CALLED_OFF_ONE_BY_ONE", 1)
        await lose_tables(database)
        assert (await told(service, "player_id", "text"), (await read(service)).cursor) == ([("", text)], cursor)
        [ann], [bob] = [(await read(service, player_id=each)).notices for each in ("p1", "p2")]
        assert (ann.text, bob.text, ann.notice_id != bob.notice_id) == (text, text, True)

    async def test_a_sheets_ids_are_told_apart_by_event_and_a_name_finds_what_lasts(self, log_writer, service):
        for event in "ef":
            await log_writer.open(event, **waiting(ANN))
            await log_writer.moves(ENDING, event=event)
        await log_writer.open("g", **waiting(ANN))
        found = await told(service, "game_id", "kind", event_id="f", player_id="p1")
        assert found == [("f-1-1", "game_over")]
        assert [n.kind for n in (await service.get_inbox(GetInboxRequest(player="Ann"))).notices] == ["game_over"] * 2

    async def test_a_cursor_skips_and_repeats_nothing_through_late_partitions_and_rebuilds(
        self, log_writer, service, database
    ):
        seen, cursor = [], ""
        for event in "abcdef":
            log_writer.now_ms -= 10  # each comes later than the last, and is dated earlier
            await log_writer.open(event, **waiting(ANN))
            await log_writer.moves(ENDING, event=event)
            page = await read(service, cursor, 2, as_of=cursor)
            seen, cursor = [*seen, *page.notices], page.cursor
            if event in "bd":
                await lose_tables(database)
        while (page := await read(service, cursor, 3)).notices:
            seen, cursor = [*seen, *page.notices], page.cursor
        await lose_tables(database)
        whole = (await read(service)).notices
        assert len({notice.notice_id for notice in whole}) == 18
        assert sorted(seen, key=str) == sorted(whole, key=str)

    async def test_a_wait_names_whom_another_instance_has_notices_for(self, log_writer, service, log, database):
        await log_writer.open(**waiting(ANN))
        news = await service.await_notices(AwaitNoticesRequest())
        other = NotificationService(log, database, None).projectors[0]
        async with in_background(other.run(partition_of(log, GAMES, "e-1-1").number)), asyncio.timeout(60):
            await log_writer.moves(waiting(BOB))
            while not news.concerned:
                news = await service.await_notices(AwaitNoticesRequest(cursor=news.cursor))
        assert [(each.event_id, each.player_id) for each in news.concerned] == [("e", "p2")]

    async def test_a_cursor_that_this_log_never_gave_is_refused(self, service):
        cursors = service._inboxes.cursors
        for wrong in ("nonsense", "é", "AAAA", cursors.write([0]), cursors.write([2**64 - 1] * len(cursors.beginning))):
            with pytest.raises(InputError) as refusal:
                await read(service, wrong)
            assert refusal.value.reason == "BAD_CURSOR"
