"""A director's day, by RPC. The first five are what users of other servers have reported."""

import asyncio
import time
from contextlib import suppress
from itertools import accumulate

import grpc
import pytest

from rentier.v1 import game_pb2 as g
from tests.support.command import answer
from tests.support.gateway import PATIENT, Caller, answer_to, failure_of, serving
from tests.support.hosting import audit_stored, until


class Event:
    def __init__(self, server, director, made):
        self.server, self.director, self.id, self.code = server, director, made.tournament_id, made.code

    @classmethod
    async def of(cls, server, bots=3, clock=PATIENT, seed="1", **fields):
        director = await server.caller("director", "Dee")
        setup = {"bots": ["buyer"] * bots, "max_rounds": 2, "clock": clock, "seed": seed}
        return cls(server, director, await director.create_tournament(setup=setup, **fields))

    def act(self, by=None, why="as agreed", **act):
        return (by or self.director).direct(tournament_id=self.id, act=act | {"why": why})

    async def enter(self, *names):
        players = [await self.server.caller("player", name) for name in names]
        for player in players:
            await player.enter_tournament(tournament_id=self.id)
        return players

    async def waits_for(self, words):
        async def agenda():
            found = await self.director.get_agenda(tournament_id=self.id)
            return found if words in found.waiting_for else None

        return await until(agenda, 30)

    async def standings(self):
        return {
            line.name: line.placed for line in (await self.director.list_standings(tournament_id=self.id)).standings
        }

    async def tables(self, round_=0):
        return (await self.director.list_tables(tournament_id=self.id, round=round_)).tables

    async def game_of(self, name):
        return [table for table in await self.tables() if name in table.seats][-1]

    async def assert_sound(self):
        await self.waits_for("over")
        for table in await self.tables():
            if not table.ruled:
                await self.server.audited(table.game_id)
        report = await self.audit()
        assert (report.reason, [game.reason for game in report.games if not game.ok]) == (None, [])
        assert len(report.interventions) == len((await self.director.list_acts(tournament_id=self.id)).acts) - 1

    async def audit(self, partial=False):
        return await audit_stored(self.server.services, self.id, partial)


async def play_a_game(player):
    player_stream = await player.sit()
    await player_stream.play()
    player_stream.close()


async def test_an_entrant_who_never_turns_up_forfeits_and_scores_nothing(server):
    event = await Event.of(server, bots=2, rounds=1, clock=PATIENT | {"no_show_ms": 100})
    await event.enter("ann", "bob")
    await event.act(advance={})
    await event.assert_sound()
    [table], standings = await event.tables(), await event.standings()
    assert sorted(table.absent) == ["ann", "bob"]
    assert [(standings[name].points, standings[name].wins) for name in ("ann", "bob")] == [(0, 0)] * 2
    assert sorted(placed.points for placed in standings.values()) == [0, 0, 8, 12]


async def test_a_player_who_leaves_before_each_pairing_and_comes_back_collects_nothing(server):
    event = await Event.of(
        server, bots=2, rounds=3, regulations={"table_size": 2, "manual": True, "missed_round_points": 6}
    )
    [ann] = await event.enter("ann")
    for _ in range(3):
        await event.act(by=ann, withdraw={})
        await event.act(advance={})
        await event.act(by=ann, check_in={})
        await event.waits_for("a director")
    await event.act(advance={})
    await event.assert_sound()
    assert ((await event.standings())["ann"].points, (await event.standings())["ann"].rank) == (0, 3)
    assert not (await ann.list_tables(tournament_id=event.id)).byes


async def test_the_last_round_for_entry_and_the_score_for_missed_rounds_are_settings(server):
    regulations = {"manual": True, "last_entry_round": 2, "missed_round_points": 5}
    event = await Event.of(server, rounds=3, regulations=regulations)
    await event.act(advance={})
    await event.waits_for("Round 2 waits for a director")
    assert (await event.act(enter={"signups": [{"name": "late", "bot": "trader", "club": "North"}]})).entered == 1
    [ann] = await event.enter("ann")
    await event.act(advance={})
    assert [(await event.standings())[name].points for name in ("late", "ann")] == [5, 5]
    assert {"late", "ann"} <= {name for table in await event.tables(2) for name in table.seats}
    closed = ("FAILED_PRECONDITION", "ENTRIES_CLOSED")
    assert await failure_of(event.act(enter={"signups": [{"name": "later", "bot": "trader"}]})) == closed
    assert await failure_of(server.stranger.register(code=event.code, name="bob")) == closed
    await play_a_game(ann)


async def test_an_entrant_who_registers_twice_changes_nothing(server):
    event = await Event.of(server)
    request = {"code": event.code, "name": "ann", "request_id": "a long and secret text"}
    first, again = [await server.stranger.register(**request) for _ in range(2)]
    assert first.grant.player_id == again.grant.player_id
    await Caller(server.channel, first.token).enter_tournament(code=event.code, name="another")
    assert await failure_of(server.stranger.register(code=event.code, name=" ANN")) == (
        "FAILED_PRECONDITION",
        "NAME_TAKEN",
    )
    sheet = {"signups": [{"name": "Ann"}, {"name": "bob"}, {"name": "Bob"}]}
    assert [(await event.act(enter=sheet)).entered for _ in range(2)] == [1, 0]
    assert sorted(await event.standings()) == ["ann", "bob", "buyer", "buyer 2", "buyer 3"]


async def test_a_round_closes_only_when_each_table_has_a_result_or_a_ruling(server):
    event = await Event.of(server, bots=7, rounds=2)
    await event.enter("ann")
    await event.act(advance={})
    [slow] = (await event.waits_for("Round 1 waits for 1 table")).in_play
    assert await failure_of(event.act(advance={})) == ("FAILED_PRECONDITION", "TABLES_IN_PLAY")
    assert await failure_of(event.act(why=" ", rule={"game_id": slow})) == ("INVALID_ARGUMENT", "REASON_NEEDED")
    assert not await event.tables(2)
    others = [name for name in (await event.game_of("ann")).seats if name != "ann"]
    await event.act(rule={"game_id": slow, "ranking": others})
    assert len(await event.tables(2)) == 2
    [ruled] = [table for table in await event.tables(1) if table.ruled]
    assert (ruled.ranking, ruled.absent) == ([*others, "ann"], ["ann"])
    frames = [frame async for frame in event.director.watch_game(game_id=slow)]
    assert frames[-1].position.halt_reason == "a director ruled on its table"


async def test_players_who_are_level_are_shown_the_chain_and_the_value_that_decided(server):
    event = await Event.of(
        server, bots=8, rounds=1, tie_breaks=["wins", "worth", "lot"], points=[{"by_place": [3, 1, 1, 0]}]
    )
    await event.act(advance={})
    await event.assert_sound()
    page = await event.director.list_standings(tournament_id=event.id)
    lines = [line.placed for line in page.standings]
    assert (page.tie_breaks, page.final) == (["wins", "worth", "lot"], True)
    assert [placed.points for placed in lines] == [3, 3, 1, 1, 1, 1, 0, 0]
    for above, below in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        if above.points > below.points:
            assert below.decided_by == "points"
        else:
            decider = list(page.tie_breaks).index(below.decided_by)
            assert above.tie_breaks[:decider] == below.tie_breaks[:decider]
            assert above.tie_breaks[decider] != below.tie_breaks[decider]
    assert all(line.win_rate_low <= line.placed.wins <= line.win_rate_high for line in page.standings)


async def test_registration_opens_and_only_those_who_check_in_are_seated(server):
    event = await Event.of(server, rounds=1, registration_closed=True, regulations={"check_in": True})
    assert (await failure_of(server.stranger.register(code=event.code, name="ann")))[1] == "ENTRIES_CLOSED"
    await event.act(open_registration={})
    ann, bob = await event.enter("ann", "bob")
    await event.act(by=ann, check_in={})
    assert await failure_of(event.act(by=ann, check_in={"player": "bob"})) == ("PERMISSION_DENIED", "WRONG_ROLE")
    assert await failure_of(event.act(by=bob, advance={})) == ("PERMISSION_DENIED", "WRONG_ROLE")
    await event.act(advance={})
    await play_a_game(ann)
    await event.assert_sound()
    assert sorted((await event.tables())[0].seats) == ["ann", "buyer", "buyer 2", "buyer 3"]
    acts = (await bob.list_acts(tournament_id=event.id)).acts
    assert [(line.act.by, line.text, line.act.why) for line in acts] == [
        ("director Dee", "made the tournament", ""),
        ("director Dee", "opened registration", "as agreed"),
        (f"player {ann.grant.player_id}", "checked ann in", "as agreed"),
        ("director Dee", "moved the tournament on", "as agreed"),
    ]


@pytest.mark.long
async def test_a_round_starts_at_its_set_time_even_after_a_restart(tmp_path):
    async with serving(tmp_path) as server:
        tomorrow = int(time.time() * 1000) + 86_400_000
        event = await Event.of(server, rounds=2, regulations={"round_starts_ms": [tomorrow, tomorrow]})
        await event.act(advance={})
        assert (await event.waits_for("Round 2 waits for its set time")).due_ms == tomorrow
        soon = int(time.time() * 1000) + 700
        await event.act(schedule={"round": 2, "time_ms": soon})
    async with serving(tmp_path) as server:
        event.server, event.director.channel = server, server.channel
        await event.assert_sound()
        records = [r async for frame in event.director.watch_tournament(tournament_id=event.id) for r in frame.records]
    assert next(record.time_ms for record in records if record.round_began.round == 2) >= soon


async def test_a_pause_stops_games_and_clocks_across_a_restart_and_time_can_be_added(tmp_path):
    async with serving(tmp_path) as server:
        event = await Event.of(server, rounds=1, clock=PATIENT | {"bank_ms": 1000})
        [ann] = await event.enter("ann")
        await event.act(advance={})
        prompt = await (await ann.sit()).prompt()
        await event.act(pause={})
        await event.act(add_time={"player": "ann", "span_ms": 90_000})

        async def time_is_added():
            return (await ann.get_game(game_id=prompt.game_id)).position.players[prompt.seat].bank_ms == 91_000

        await until(time_is_added)
    async with serving(tmp_path) as server:
        event.server, event.director.channel, ann.channel = server, server.channel, server.channel
        assert (await ann.do(prompt)).refusal_code == "paused"
        assert (await event.waits_for("paused")).paused
        player_stream = await ann.sit()
        await event.act(resume={})
        again = await player_stream.prompt()
        records = await server.records(prompt.game_id)
        kinds = {remark.kind: record for record in records for remark in record.remarks}
        stood_ms = kinds[g.REMARK_KIND_RESUMED].time_ms - kinds[g.REMARK_KIND_PAUSED].time_ms
        assert (again.id, again.deadline_ms) == (prompt.id, prompt.deadline_ms + stood_ms + 90_000)
        await player_stream.send(answer_to(again))
        await player_stream.play()
        await event.assert_sound()


async def test_a_fine_is_paid_in_the_players_game_and_needs_a_reason_and_a_game(server):
    event = await Event.of(server, rounds=1)
    [ann] = await event.enter("ann")
    assert (await failure_of(event.act(fine={"player": "ann"})))[-1] == "NOT_IN_PLAY"
    await event.act(advance={})
    player_stream = await ann.sit()
    prompt = await player_stream.prompt()
    assert (await failure_of(event.act(why="", fine={"player": "ann"})))[-1] == "REASON_NEEDED"
    await event.act(why="she threw the dice off the table", fine={"player": "ann"})

    async def fines():
        return [record for record in await server.records(prompt.game_id) if record.command.HasField("fine")]

    [fined] = await until(fines)
    assert (fined.events[0].paid.payer, fined.events[0].paid.amount) == (prompt.seat, 50)
    await player_stream.play()
    await event.assert_sound()
    assert f"fined ann in game {prompt.game_id}" in [each.text for each in (await event.audit()).interventions]


async def test_a_disqualified_player_is_resigned_seated_no_more_and_ranked_last(server):
    event = await Event.of(server, rounds=2)
    [ann] = await event.enter("ann")
    await event.act(advance={})
    game = (await (await ann.sit()).prompt()).game_id
    await event.act(disqualify={"player": "ANN"})
    await event.assert_sound()
    assert [lapse.cause for record in await server.records(game) for lapse in record.lapses][0] == g.CAUSE_REMOVED  # noqa: RUF015
    placed = (await event.standings())["ann"]
    assert (placed.rank, placed.points, placed.status) == (4, 0, "disqualified")
    assert "ann" not in (await event.tables(2))[0].seats


async def test_a_replayed_table_gets_new_dice_and_counts_once(server):
    event = await Event.of(server, bots=4, rounds=1, regulations={"manual": True})
    await event.act(advance={})
    await event.waits_for("The close")
    [first] = await event.tables()
    replay = {"replay": {"game_id": first.game_id}, "request_id": "once"}
    assert await event.act(**replay) == await event.act(**replay)
    await event.waits_for("The close")
    [second] = await event.tables()
    assert (second.game_id, second.attempt, second.seats) == (f"{first.game_id}-a2", 2, first.seats)
    secrets = [(await server.audited(table.game_id))[-2].closing.dice_secret for table in (first, second)]
    assert secrets[0] != secrets[1]
    assert await failure_of(event.act(correct={"game_id": first.game_id})) == ("FAILED_PRECONDITION", "GAME_REPLACED")
    await event.act(advance={})
    assert [(name, x.points, x.games) for name, x in (await event.standings()).items()] == [
        (name, points, 1) for name, points in zip(second.ranking, (12, 8, 4, 0), strict=True)
    ]
    assert (await event.director.get_tournament(tournament_id=event.id)).tables_decided == 1
    await event.assert_sound()


async def test_a_correction_changes_standings_and_ratings_but_no_seated_round_and_ratings_carry_over(server):
    event = await Event.of(server, bots=8, rounds=2, regulations={"manual": True})
    for waiting in ("Round 2", "The close"):
        await event.act(advance={})
        await event.waits_for(f"{waiting} waits for a director")
    before, seated, first = await event.standings(), await event.tables(2), (await event.tables(1))[0]
    winner, *_, loser = first.ranking
    await event.act(correct={"game_id": first.game_id, "ranking": list(reversed(first.ranking))})
    assert await failure_of(event.act(replay={"game_id": first.game_id})) == ("FAILED_PRECONDITION", "ROUND_BEGUN")
    await event.act(advance={})
    after = await event.standings()
    assert [after[name].points - before[name].points for name in (winner, loser)] == [-12, 12]
    assert after[winner].rating.mu < before[winner].rating.mu
    assert after[loser].rating.mu > before[loser].rating.mu
    assert [(x.seats, x.ranking) for x in await event.tables(2)] == [(x.seats, x.ranking) for x in seated]
    assert await failure_of(event.act(correct={"game_id": first.game_id})) == ("FAILED_PRECONDITION", "OVER")

    carried = {name: placed.rating for name, placed in after.items()}
    assert {line.name: line.rating for line in (await event.director.list_ratings()).ratings} == carried
    await event.assert_sound()
    assert {name: x.rating for name, x in (await (await Event.of(server, bots=8)).standings()).items()} == carried


async def test_an_open_protest_holds_a_cut_and_its_answer_can_change_who_goes_on(server):
    stages = [{"format": "swiss", "rounds": 1}, {"format": "knockout", "cut": 2, "table_size": 2}]
    event = await Event.of(server, regulations={"stages": stages, "protest_ms": 600_000})
    [ann] = await event.enter("ann")
    await event.act(advance={})
    player_stream = await ann.sit()
    await player_stream.play(lambda prompt: {"resign": {}})
    await event.waits_for("Round 2 waits for any protests")
    [table] = await event.tables()
    beyond = event.act(by=ann, protest={"game_id": table.game_id, "seq": 9999})
    assert await failure_of(beyond) == ("INVALID_ARGUMENT", "INVALID_REQUEST")
    number = (await event.act(by=ann, why="my cat resigned", protest={"game_id": table.game_id, "seq": 2})).seq
    assert await failure_of(event.act(advance={})) == ("FAILED_PRECONDITION", "PROTEST_OPEN")
    [shown] = (await event.waits_for("1 protest")).protests
    assert (shown.seq, shown.act.why, shown.act.protest.seq) == (number, "my cat resigned", 2)
    await event.act(correct={"game_id": table.game_id, "ranking": ["ann", *table.ranking[:3]]})
    await event.act(answer_protest={"protest": number, "upheld": True})
    await event.act(advance={})
    assert sorted((await event.tables(2))[0].seats) == ["ann", table.ranking[0]]
    so_far = await event.audit(partial=True)
    assert (so_far.ok, so_far.finished, (await event.audit()).ok) == (True, False, False)
    assert [(act.by, act.own, act.text, act.why) for act in so_far.interventions[1:4]] == [
        ("ann", True, f"protested for ann at record 2 of game {table.game_id}", "my cat resigned"),
        (
            "director Dee",
            False,
            f"corrected game {table.game_id} to the order ann, {', '.join(table.ranking[:3])}",
            "as agreed",
        ),
        ("director Dee", False, f"upheld protest {number}", "as agreed"),
    ]


async def test_cancelling_stops_the_games_and_seals_the_log(server):
    event = await Event.of(server)
    [ann] = await event.enter("ann")
    await event.act(advance={})
    player_stream = await ann.sit(event_id=event.id)
    await player_stream.prompt()
    for _ in range(2):
        await event.act(why="the hall is flooded", cancel={}, request_id="1")
    await player_stream.play()
    assert player_stream.updates[-1].position.halt_reason == "its tournament was called off"
    assert await failure_of(player_stream.stream) == ("OK", "")
    assert (await ann.get_tournament(tournament_id=event.id)).cancel_reason == "the hall is flooded"
    assert not (await ann.list_ratings()).ratings
    report = await event.audit()
    assert (report.ok, report.notes) == (True, ("It was called off: the hall is flooded",))


async def test_links_are_exported_for_outside_entrants_and_one_is_reissued(server):
    event = await Event.of(server, bots=2, rounds=1)
    await event.act(enter={"signups": [{"name": "Ann"}, {"name": "Bob"}]})
    old, bobs = (await event.director.export_links(tournament_id=event.id)).links
    new = (await event.director.reissue_link(tournament_id=event.id, player="ann", why="lost")).link
    assert await failure_of(Caller(server.channel, old.token).get_grant()) == ("UNAUTHENTICATED", "TOKEN_REVOKED")
    await event.act(advance={})
    await asyncio.gather(*(play_a_game(Caller(server.channel, link.token)) for link in (new, bobs)))
    await event.assert_sound()
    assert not (await event.tables())[0].absent
    assert "gave Ann a new link" in [
        line.text for line in (await event.director.list_acts(tournament_id=event.id)).acts
    ]


async def test_duplicate_plays_the_same_dice_from_each_seat_and_hides_them_until_the_last(server):
    event = await Event.of(server, bots=2, rounds=1, format="duplicate")
    assert (await failure_of(server.stranger.register(code=event.code, name="ann")))[0] == "INVALID_ARGUMENT"
    await event.act(enter={"signups": [{"name": "mine", "program": "mine"}]})
    [link] = (await event.director.export_links(tournament_id=event.id)).links
    program, spectator = Caller(server.channel, link.token), await server.caller("spectator")
    await event.act(advance={})
    first = f"{event.id}-1-1-r1"
    for rotation in range(3):
        if rotation:
            for caller in (program, spectator):
                for name in ("get_game", "read_game", "get_feed", "get_statement", "get_journal", "watch_game"):
                    assert await failure_of(getattr(caller, name)(game_id=first)) == (
                        "PERMISSION_DENIED",
                        "GAME_HIDDEN",
                    )
            assert await failure_of(program.join_game(game_id=first)) == ("PERMISSION_DENIED", "GAME_HIDDEN")
        player_stream = await program.sit(records=True, cursors={first: 0} if rotation else {})
        while not any(x.over and x.game_id.endswith(f"r{rotation + 1}") for x in player_stream.updates):
            await player_stream.read()
            with suppress(grpc.RpcError, asyncio.InvalidStateError):
                await player_stream.send(*map(answer_to, player_stream.frames[-1].prompts))
        assert not rotation or not any(
            x.entries or x.position.players for x in player_stream.updates if x.game_id == first
        )
        player_stream.close()
    await event.assert_sound()
    tables = await event.tables()
    assert [list(table.seats) for table in tables] == [[*tables[0].seats[n:], *tables[0].seats[:n]] for n in range(3)]

    def first_throws(records):
        thrown = [e.thrown for record in records for e in record.events if e.HasField("thrown")]
        return [next(list(each.dice) for each in thrown if each.seat == seat) for seat in range(3)], thrown[0].seat

    games = [first_throws(await server.records(table.game_id)) for table in tables]
    assert games == [(games[0][0], 0)] * 3
    assert (await spectator.read_game(game_id=first)).entries


@pytest.mark.parametrize("format_", ["swiss", "knockout", "league", "championship", "duplicate"])
async def test_every_format_is_hosted_to_a_full_ranking(server, format_):
    event = await Event.of(
        server, bots=7, seats=7, format=format_, regulations={"table_size": 2 if format_ == "knockout" else 3}
    )
    await event.assert_sound()
    assert [placed.rank for placed in (await event.standings()).values()] == list(range(1, 8))
    progress = await event.director.get_tournament(tournament_id=event.id)
    assert (progress.round, progress.round_games_decided) == (progress.rounds, progress.round_games)
    assert progress.tables_decided == len(await event.tables())


async def test_a_programs_token_plays_one_game_and_does_nothing_else(server):
    event = await Event.of(server, bots=1, rounds=1, format="duplicate")
    await event.act(enter={"signups": [{"name": "mine", "program": "mine"}]})
    await event.act(advance={})
    first, second = [await server.caller("player", event_id=f"{event.id}-1-1-r{n}", player_id="p2") for n in (1, 2)]
    assert await failure_of(event.act(by=first, withdraw={})) == ("PERMISSION_DENIED", "WRONG_ROLE")
    player_stream = await first.sit()
    await player_stream.play()
    assert await failure_of(player_stream.stream) == ("OK", "")
    lingering, prompt = await first.sit(), await (await second.sit()).prompt()
    assert (prompt.game_id, await lingering.prompt()) == (f"{event.id}-1-1-r2", None)
    assert (await first.do(prompt)).refusal_code == "wrong_event"


async def test_at_a_table_where_nobody_turns_up_nobody_wins(server):
    event = await Event.of(server, bots=0, rounds=1, clock=PATIENT | {"no_show_ms": 100})
    await event.enter("ann", "bob", "cy")
    await event.act(advance={})
    await event.assert_sound()
    assert {(placed.points, placed.wins) for placed in (await event.standings()).values()} == {(0, 0)}


async def test_a_table_that_is_made_void_and_restored_is_as_before(server):
    event = await Event.of(server, rounds=1, regulations={"manual": True})
    await event.act(advance={})
    await event.waits_for("The close")
    [table], before = await event.tables(), await event.standings()
    await event.act(correct={"game_id": table.game_id}, request_id="1")
    assert (await failure_of(event.act(cancel={}, request_id="1")))[1] == "REQUEST_ID_REUSED"
    await event.act(correct={"game_id": table.game_id, "ranking": table.ranking})
    assert await event.standings() == before


async def test_players_have_until_a_rounds_set_time_to_come_back_but_cannot_get_round_the_check_in(server):
    tomorrow = int(time.time() * 1000) + 86_400_000
    regulations = {"round_starts_ms": [0, tomorrow], "check_in": True, "last_entry_round": 1}
    event = await Event.of(server, bots=2, rounds=2, regulations=regulations)
    [ann] = await event.enter("ann")
    await event.act(advance={})
    await event.waits_for("its set time")
    await event.act(by=ann, withdraw={})
    assert (await failure_of(event.act(by=ann, check_in={})))[1] == "ENTRIES_CLOSED"
    await event.act(withdraw={"player": "buyer"})
    await event.act(check_in={"player": "buyer"})
    assert (await event.waits_for("its set time")).due_ms == tomorrow


@pytest.mark.long
@pytest.mark.parametrize(("setting", "regulations"), [(2, {}), (256, {"games_at_once": 2})])
async def test_the_games_in_play_at_once_are_bounded_and_that_changes_no_result(tmp_path, setting, regulations):
    async def host(folder, setting, regulations):
        async with serving(tmp_path / folder, games_at_once=setting) as server:
            event = await Event.of(server, bots=20, seats=20, rounds=2, regulations=regulations)
            frames = [frame async for frame in event.director.watch_tournament(tournament_id=event.id)]
            steps = [
                x.HasField("table_seated") - x.HasField("table_decided") for frame in frames for x in frame.records
            ]
            return max(accumulate(steps)), await event.standings()

    (bound, standings), (free, expected) = await host("a", setting, regulations), await host("b", 256, {})
    assert (bound, free, standings) == (2, 5, expected)


async def test_standings_and_the_whole_seating_can_be_read_during_play(server):
    event = await Event.of(server, bots=0, rounds=1, regulations={"games_at_once": 1, "table_size": 2})
    names = ("ann", "bob", "cy", "dee")
    players = dict(zip(names, await event.enter(*names), strict=True))
    await event.act(advance={})
    first, second = await event.tables()
    await event.act(withdraw={"player": second.seats[0]})
    await event.act(pause={})
    await event.act(rule={"game_id": first.game_id, "ranking": first.seats})
    page = await players["ann"].list_standings(tournament_id=event.id)
    assert (page.final, page.standings[0].name, page.standings[0].placed.points) == (False, first.seats[0], 12)
    assert not (await event.waits_for("paused")).in_play
    await event.act(resume={})
    await event.assert_sound()
    assert (await event.tables())[1].absent == second.seats[:1]


@pytest.mark.long
async def test_an_import_brings_the_games_that_were_replayed_or_stopped_too(tmp_path):
    async with serving(tmp_path / "old") as server:
        event = await Event.of(server, rounds=1)
        await event.enter("ann")
        await event.act(advance={})
        await event.act(replay={"game_id": f"{event.id}-1-1"})
        await event.act(rule={"game_id": f"{event.id}-1-1-a2", "ranking": ["ann"]})
        await failure_of(event.director.watch_game(game_id=f"{event.id}-1-1-a2"))
        standings = await event.standings()
    async with serving(tmp_path / "new") as server:
        call = ["import", tmp_path / "old", "--server", server.address]
        tally = await asyncio.to_thread(answer, *call, env={"RENTIER_KEYS": str(tmp_path / "new/keys")})
        event.director = await server.caller("director")
        assert (tally["games"], await event.standings()) == (2, standings)


async def test_standings_and_tables_are_searched_and_events_listed_newest_first(server):
    first, event = await Event.of(server), await Event.of(server, bots=6, rounds=1)
    await event.act(enter={"signups": [{"name": "Zoë", "bot": "buyer"}, {"name": "Al", "bot": "buyer", "club": "Zoo"}]})
    await event.act(advance={})
    ask = event.director
    found = await ask.list_standings(tournament_id=event.id, search=" ZO", page_size=1)
    assert (found.total, len(found.standings), bool(found.next_page_token)) == (2, 1, True)
    for wanted in ({"search": "zoe"}, {"player": "zoë"}):
        tables = await ask.list_tables(tournament_id=event.id, **wanted)
        assert (tables.total, "Zoë" in tables.tables[0].seats) == (1, True)
    lone = await ask.create_game(seats=2)
    newest = await ask.list_events(newest_first=True, lone=False, page_size=1)
    older = await ask.list_events(newest_first=True, lone=False, page_token=newest.next_page_token)
    assert [each.tournament_id for each in (*newest.events, *older.events)] == [event.id, first.id]
    assert [each.game_id for each in (await ask.list_events(lone=True)).events] == [lone.game_id]
    assert (await ask.get_code(tournament_id=event.id)).code == event.code


async def test_a_fine_is_refused_for_a_player_who_is_out_of_their_game_but_a_repeat_gets_its_answer(server):
    event = await Event.of(server, bots=0, rounds=1)
    players = await event.enter("ann", "bob", "cy")
    await event.act(advance={})
    game, player_streams = await event.game_of("ann"), [await player.sit() for player in players]
    first = ["ann", "bob", "cy"].index(name := game.seats[0])
    prompt = await player_streams[first].prompt()
    fined = await event.act(fine={"player": name}, request_id="once")
    assert (await players[first].do(prompt, {"resign": {}})).refusal_code == ""
    assert await failure_of(event.act(fine={"player": name})) == ("FAILED_PRECONDITION", "PLAYER_OUT")
    assert await event.act(fine={"player": name}, request_id="once") == fined
    assert (await event.act(fine={"player": game.seats[1]})).seq == fined.seq + 1


@pytest.mark.parametrize("has_a_set_time", [False, True])
async def test_a_round_without_two_players_waits_and_only_an_early_end_closes_it(server, has_a_set_time):
    event = await Event.of(server, bots=2, rounds=3, regulations={"manual": True})
    await event.act(advance={})
    await event.waits_for("Round 2 waits for a director")
    assert await failure_of(event.act(advance={"end_early": True})) == ("FAILED_PRECONDITION", "ROUND_IS_DUE")
    await event.act(withdraw={"player": "p1"})
    if has_a_set_time:
        await event.act(schedule={"round": 2, "time_ms": int(time.time() * 1000) + 500})
    assert (await event.waits_for("Round 2 cannot start with fewer than two")).too_few_players
    assert await failure_of(event.act(advance={})) == ("FAILED_PRECONDITION", "TOO_FEW_ENTRANTS")
    await event.act(check_in={"player": "p1"})
    if not has_a_set_time:
        await event.act(advance={})
    await event.waits_for("Round 3 waits for a director")
    await event.act(withdraw={"player": "p1"})
    await event.act(advance={"end_early": True})
    await event.assert_sound()
    assert [placed.games for placed in (await event.standings()).values()] == [2, 2]


async def test_a_league_goes_on_past_rounds_that_withdrawals_have_left_with_byes_alone(server):
    event = await Event.of(server, bots=5, format="league", regulations={"table_size": 2})
    await event.act(schedule={"round": 2, "time_ms": int(time.time() * 1000) + 3_600_000})
    await event.act(advance={})
    await event.waits_for("Round 2 waits for its set time")
    for player in ("p1", "p2", "p3"):
        await event.act(withdraw={"player": player})
    await event.act(advance={})
    await event.assert_sound()
    assert sum(set(table.seats) == {"buyer 4", "buyer 5"} for table in await event.tables()) == 1


async def test_round_1_cannot_be_set_for_after_the_tournament_would_have_expired(server):
    event = await Event.of(server)
    too_late = event.act(schedule={"round": 1, "time_ms": int(time.time() * 1000) + 400 * 86_400_000})
    assert await failure_of(too_late) == ("INVALID_ARGUMENT", "INVALID_REQUEST")


async def test_tournaments_that_overlap_both_count_for_the_ratings(server):
    events = [await Event.of(server, bots=2, rounds=1, seed=seed) for seed in "12"]
    for event in events:
        await event.act(advance={})
        await event.waits_for("over")
    first, second = [(await event.standings())["buyer"].rating for event in events]
    [now] = [line.rating for line in (await events[0].director.list_ratings()).ratings if line.name == "buyer"]
    assert (now.mu, now.sigma) == pytest.approx((first.mu + second.mu - 25, first.sigma * second.sigma / (25 / 3)))
    assert (await (await Event.of(server, bots=2)).standings())["buyer"].rating == now
