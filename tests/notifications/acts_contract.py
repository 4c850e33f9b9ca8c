"""What players are told of a director's day, on any database."""

import pytest
from sqlalchemy import func, select

from rentier.notification.tables import inbox
from rentier.platform.paging import every_page
from rentier.v1 import game_pb2
from rentier.v1.notification_service_pb2 import AwaitNoticesRequest, GetInboxRequest
from tests.notifications.log_writer import ANN, BOB, ENDING, SEATS, read, terms, told, waiting

ENTRIES = [{"entered": {"entrant": seat}} for seat in SEATS]
OPENING = [{"opening": {}}, {"act": {"create": {}}}]


def seated(game_id="e-1-1", **table):
    return {"table_seated": {"game_id": game_id, "seats": SEATS, "table": {"round": 1, "table": 1, **table}}}


def act(why="", **kind):
    return {"act": {"why": why, **kind}}


def by_dee(why, **kind):
    return {"act": {"by": "director Dee", "why": why, **kind}}


def announcement(text):
    return act(announce={"text": text})


def remark(kind, seat=-1):
    return {"remarks": [{"kind": f"REMARK_KIND_{kind}", "seat": seat}]}


class ActsContract:
    async def test_an_announcement_is_stored_once_and_reaches_whoever_had_entered(self, log_writer, service):
        await log_writer.facts(*OPENING, *ENTRIES[:2], announcement("Lunch."), ENTRIES[2], announcement("Tea."))
        heard = [await told(service, "player_id", "text", player_id=id_) for id_ in ("p1", "p3", "stranger")]
        assert heard == [[("p1", "Lunch."), ("p1", "Tea.")], [("p3", "Tea.")], []]
        assert await told(service, "player_id", "text", event_id="e") == [("", "Lunch."), ("", "Tea.")]
        assert await told(service, "text", event_id="other", player_id="p1") == []
        assert await service.projectors[0].query(lambda db: db.scalar(select(func.count()).select_from(inbox))) == 2
        assert len({id_ for each in ("p1", "p2") for id_ in await told(service, "notice_id", player_id=each)}) == 4

    async def test_what_is_for_everybody_takes_its_turn_in_pages_and_by_name(self, log_writer, service):
        day = [announcement("a"), announcement("b"), act("a fire drill", pause={}), act(resume={})]
        await log_writer.facts(*OPENING, *ENTRIES, day[0], {"bye": {"player_id": "p1"}}, *day[1:], seated())
        seen, cursor = [], ""
        while (page := await read(service, cursor, 1, player_id="p1")).notices:
            seen, cursor = [*seen, *page.notices], page.cursor
        assert [x.kind for x in seen] == ["announcement", "bye", "announcement", "paused", "resumed", "round_paired"]
        assert seen[3].text == "The tournament is paused, and the clocks stand: a fire drill."
        pages = every_page(service.get_inbox, GetInboxRequest(player="Ann", page_size=1))
        assert sorted([x async for page in pages for x in page.notices], key=str) == sorted(seen, key=str)

    async def test_an_announcement_wakes_every_stream(self, log_writer, service):
        await log_writer.facts(*OPENING, *ENTRIES)
        before = await service.await_notices(AwaitNoticesRequest())
        await log_writer.facts(announcement("Lunch."))
        await read(service)
        assert (await service.await_notices(AwaitNoticesRequest(cursor=before.cursor))).everybody

    async def test_a_table_hears_of_its_replay_its_ruling_and_its_correction(self, log_writer, service):
        game, decided = "e-1-1-a2", {"table_decided": {"game_id": "e-1-1-a2"}}
        await log_writer.facts(*OPENING, *ENTRIES, seated(), act("wrong seats", replay={"game_id": "e-1-1"}))
        await log_writer.facts(
            seated(game, attempt=2), act("time", rule={"game_id": game, "ranking": ["p2", "p1"]}), decided
        )
        await log_writer.facts(act("Collusion!", correct={"game_id": game}), decided)
        assert await told(service, "text", player_id="p1") == [
            ("In round 1 you sit at table 1 with bob and bot.",),
            ("The table of game e-1-1 is to be played again: wrong seats.",),
            ("In round 1 you sit again at table 1 with bob and bot.",),
            ("A director has ruled on game e-1-1-a2, and you are 2nd of 3: time.",),
            ("A director has corrected game e-1-1-a2, and it is void: Collusion!",),
        ]
        assert "you score nothing" in (await told(service, "text", player_id="p3", kinds=["table_ruled"]))[0][0]

    async def test_the_notice_of_a_games_end_begins_with_the_last_ruling_before_it(self, log_writer, service):
        await log_writer.open()
        await log_writer.moves(ENDING)  # stored first, as it may be projected first
        log_writer.now_ms -= 10
        await log_writer.facts(
            *OPENING, *ENTRIES, seated(), by_dee("time", rule={"game_id": "e-1-1", "ranking": ["p1"]})
        )
        log_writer.now_ms += 5
        await log_writer.facts(by_dee("dice", replay={"game_id": "e-1-1"}))
        [(text,)] = await told(service, "text", player_id="p2", kinds=["game_over"])
        again = "The table of game e-1-1 is to be played again, by order of director Dee: dice."
        assert text.startswith(f"{again} On the board: you came 1st of 3")

    @pytest.mark.parametrize("earlier", [[], [by_dee("time", rule={"game_id": "e-1-1", "ranking": ["p1"]})]])
    async def test_a_later_correction_adds_a_notice_and_changes_none(self, log_writer, service, earlier):
        await log_writer.facts(*OPENING, *ENTRIES, seated(), *earlier)
        await log_writer.open()
        await log_writer.moves(ENDING)
        before = list((await service.get_inbox(GetInboxRequest(player="bob"))).notices)
        assert before[-1].text.startswith("Director Dee has ruled" if earlier else "You came 1st")
        log_writer.now_ms += 1
        await log_writer.facts(by_dee("a slip", correct={"game_id": "e-1-1", "ranking": ["p1", "p2"]}))
        *old, new = (await service.get_inbox(GetInboxRequest(player="bob"))).notices
        assert (old, new.text) == (before, "Director Dee has corrected game e-1-1, and you are 2nd of 3: a slip.")
        assert sorted((await read(service, player_id="p2")).notices, key=str) == sorted([*old, new], key=str)

    async def test_the_final_notice_gives_the_place_and_the_points(self, log_writer, service):
        await log_writer.facts(*OPENING, *ENTRIES, {"placed": {"player_id": "p1", "rank": 2, "points": 6}})
        assert await told(service, "text") == [("You finished the tournament 2nd, with 6 points.",)]

    async def test_one_who_was_taken_out_has_no_place_and_the_others_move_up(self, log_writer, service):
        await log_writer.open()
        await log_writer.moves({"lapses": [{"seat": ANN, "cause": game_pb2.CAUSE_REMOVED}]})
        await read(service)
        await log_writer.moves(ENDING)
        texts = dict(await told(service, "player_id", "text", kinds=["game_over"]))
        assert ("You score nothing" in texts["p1"], "You came 2nd" in texts["p3"]) == (True, True)

    async def test_the_notice_of_a_games_end_counts_the_players_defaults(self, log_writer, service):
        await log_writer.open()
        await log_writer.moves(*[{"lapses": [{"seat": ANN, "cause": game_pb2.CAUSE_TIMEOUT}]}] * 2, ENDING)
        texts = dict(await told(service, "player_id", "text", kinds=["game_over"]))
        assert (texts["p1"].endswith("played for you 2 times."), "default" in texts["p2"]) == (True, False)

    async def test_a_player_hears_of_their_fine(self, log_writer, service):
        await log_writer.facts(*OPENING, *ENTRIES, act("dice off the table", fine={"game_id": "e-1-1", "player": "p2"}))
        assert await told(service, "player_id", "text", kinds=["fined"]) == [
            ("p2", "You are fined in game e-1-1: dice off the table.")
        ]

    async def test_each_rotation_is_told_apart(self, log_writer, service):
        await log_writer.facts(*OPENING, *ENTRIES, *(seated(f"e-1-1-r{n}", rotation=n) for n in (1, 2)))
        found = await told(service, "game_id", "text", player_id="p2")
        assert found[1] == ("e-1-1-r2", "In round 1 you sit at table 1 with ann and bot, for game 2 of 3.")

    async def test_a_duplicate_game_leaves_no_trace_of_its_dice(self, log_writer, service):
        await log_writer.moves({"opening": {"seats": SEATS, "table": {"rotation": 1}, "clock": {}}, **waiting(ANN)})
        await log_writer.moves(waiting(BOB), ENDING)
        assert await told(service, "kind") == [("game_over",)] * 3

    async def test_one_who_is_taken_out_is_told_so_and_not_of_a_default(self, log_writer, service):
        removals = act(withdraw={"player": "p1"}), act("two bots", disqualify={"player": "p2", "game_id": "e-1-1"})
        await log_writer.facts(*OPENING, *ENTRIES, *removals)
        await log_writer.open()
        await log_writer.moves({"lapses": [{"seat": BOB, "cause": game_pb2.CAUSE_REMOVED}]})
        assert await told(service, "player_id", "kind", "text") == [
            ("p1", "withdrawn", "You are withdrawn from the tournament."),
            ("p2", "disqualified", "You are disqualified from the tournament: two bots."),
        ]

    async def test_directors_hear_of_a_protest_and_its_maker_of_the_answer(self, log_writer, service):
        protest = act("I had moved", protest={"player": "p2", "game_id": "e-1-1", "seq": 40}) | {"seq": 5}
        await log_writer.facts(*OPENING, *ENTRIES, protest)
        made = "bob has made protest 5, against record 40 of game e-1-1: I had moved."
        assert await told(service, "text", kinds=["protest_made"]) == [(made,)]
        await log_writer.facts(act("the journal agrees", answer_protest={"protest": 5, "upheld": True}))
        answer = "p2", "e-1-1", "Your protest 5 is upheld: the journal agrees."
        assert await told(service, "player_id", "game_id", "text", kinds=["protest_answered"]) == [answer]

    @pytest.mark.parametrize("kind", ["OUTAGE", "RESUMED", "TIME_ADDED"])
    async def test_each_bidder_is_told_their_moved_deadline(self, log_writer, service, kind):
        def sale(deadline_ms, **more):
            decision = {"kind": game_pb2.DECISION_KIND_AUCTION, "deadline_ms": deadline_ms}
            return {"waiting": decision, "clocks_ms": [200, 30, 0], **more}

        await log_writer.open()
        await log_writer.moves(sale(1700, events=[{"auction_opened": terms()}]))
        assert await told(service, "player_id", "deadline_ms") == [("p1", 1700), ("p2", 1530)]
        await log_writer.moves(sale(6700, **remark(kind)))
        assert await told(service, "player_id", "deadline_ms") == [("p1", 6700), ("p2", 6530)]

    async def test_a_deadline_that_a_director_or_an_outage_has_moved_is_told_again(self, log_writer, service):
        await log_writer.open(**waiting(ANN))
        for record, seq, deadline_ms in (
            (waiting(ANN, **remark("PAUSED")), 0, 9000),
            (waiting(ANN, 20_000, **remark("RESUMED")), 2, 20_000),
            (waiting(ANN, 20_000, **remark("TIME_ADDED", BOB)), 2, 20_000),
            (waiting(ANN, 30_000, **remark("TIME_ADDED")), 4, 30_000),
            (waiting(ANN, 45_000, **remark("OUTAGE")), 5, 45_000),
        ):
            await log_writer.moves(record)
            assert await told(service, "seq", "deadline_ms") == [(seq, deadline_ms)]

    async def test_a_game_that_a_director_halts_is_over(self, log_writer, service):
        await log_writer.open()
        await log_writer.moves({"closing": {"halt_reason": "a director ruled on it"}})
        assert await told(service, "text", player_id="p1") == [("Your game was halted: a director ruled on it",)]
