"""What the notices are, on any database, given a log that is written by hand."""

import asyncio

import pytest

from rentier.errors import InputError
from rentier.notification.service import NotificationService
from rentier.platform.log import AUCTIONS, GAMES, partition_of
from rentier.v1 import game_pb2
from rentier.v1.notification_service_pb2 import AwaitNoticesRequest, GetInboxRequest
from tests.notifications.acts_contract import ActsContract
from tests.notifications.log_writer import ANN, BOB, BOT, ENDING, SEATS, LogWriter, bid, read, terms, told, waiting
from tests.support.hosting import in_background, until


class Contract(ActsContract):
    @pytest.fixture
    def log_writer(self, log):
        return LogWriter(log)

    @pytest.fixture
    def service(self, log, database):
        return NotificationService(log, database, None)

    async def test_a_turn_is_told_when_the_waiting_begins_and_not_for_each_command(self, log_writer, service):
        await log_writer.open(**waiting(ANN))
        await log_writer.moves(waiting(ANN), waiting(ANN, remarks=[{"seat": BOB}]))
        await read(service)
        await log_writer.moves(waiting(ANN), waiting(BOT, 0), waiting(ANN, 9500), waiting(BOB, 0), waiting(BOB))
        assert await told(service, "kind", "player_id", "seq", "deadline_ms") == [
            ("your_turn", "p1", 0, 9000),
            ("your_turn", "p1", 5, 9500),
            ("your_turn", "p2", 7, 9000),
        ]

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

    async def test_every_entrant_hears_that_an_event_is_called_off(self, log_writer, service):
        entries = ({"entered": {"entrant": seat}} for seat in SEATS[:2])
        await log_writer.facts({"opening": {}}, *entries, {"closing": {"cancel_reason": "key lost"}})
        text = "The tournament was called off: key lost."
        assert await told(service, "player_id", "text") == [("p1", text), ("p2", text)]

    async def test_a_sheets_ids_are_told_apart_by_event_and_a_name_finds_what_lasts(self, log_writer, service):
        for event in "ef":
            await log_writer.open(event, **waiting(ANN))
            await log_writer.moves(ENDING, event=event)
        found = await told(service, "game_id", "kind", event_id="f", player_id="p1")
        assert found == [("f-1-1", "your_turn"), ("f-1-1", "game_over")]
        assert [n.kind for n in (await service.get_inbox(GetInboxRequest(player="Ann"))).notices] == ["game_over"] * 2

    async def test_a_cursor_skips_and_repeats_nothing_through_late_partitions_and_rebuilds(self, log_writer, service):
        seen, cursor = [], ""
        for event in "abcdef":
            log_writer.now_ms -= 10  # each comes later than the last, and is dated earlier
            await log_writer.open(event, **waiting(ANN))
            await log_writer.moves(ENDING, event=event)
            page = await read(service, cursor, 3, as_of=cursor)
            seen, cursor = [*seen, *page.notices], page.cursor
            if event in "bd":
                await service.projectors[0].drop()
        while (page := await read(service, cursor, 3)).notices:
            seen, cursor = [*seen, *page.notices], page.cursor
        await service.projectors[0].drop()
        whole = (await read(service)).notices
        assert len({notice.notice_id for notice in whole}) == 24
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
