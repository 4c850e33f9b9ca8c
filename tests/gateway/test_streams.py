import asyncio

import pytest

from rentier.audit.game import audit_entries
from rentier.game import heartbeat, host_duties
from rentier.v1 import game_pb2 as g
from tests.support.command import answer
from tests.support.gateway import PATIENT, PlayerStream, answer_to, failure_of, serving
from tests.support.hosting import until


async def watched(call):
    return [frame async for frame in call]


async def test_a_watcher_gets_every_record_from_any_cursor_while_the_game_goes_on_and_after_it(server):
    game, ann = await server.table("ann", bots=["random", "trader"], rules="classic", max_rounds=40)
    spectator, player_stream = await server.caller("spectator"), await ann.sit()
    prompt = await player_stream.play(until=lambda prompt: prompt.position.round == 20)
    length = (await spectator.get_game(game_id=game)).next_seq
    cursors = [0, 1, length - 1, length]
    live = [asyncio.create_task(watched(spectator.watch_game(game_id=game, from_seq=each))) for each in cursors]
    await player_stream.send(answer_to(prompt))
    await player_stream.play()
    records, end = await server.audited(game), (await spectator.get_game(game_id=game)).position
    live = await asyncio.gather(*live)
    afterwards = [await watched(spectator.watch_game(game_id=game, from_seq=each)) for each in (*cursors, len(records))]
    for cursor, frames in [*zip(cursors, live, strict=True), *zip([*cursors, len(records)], afterwards, strict=True)]:
        assert [record for frame in frames for record in frame.records] == records[cursor:]
        assert (frames[-1].next_seq, frames[-1].position) == (len(records), end)
    assert await failure_of(spectator.watch_game(game_id=f"{game}0")) == ("NOT_FOUND", "NOT_FOUND")


async def test_a_tournament_is_watched_from_any_cursor_with_its_games(server):
    director = await server.caller("director")
    id_ = (await director.create_tournament(setup={"bots": ["buyer"] * 8, "max_rounds": 60}, rounds=2)).tournament_id
    live = asyncio.gather(
        watched(director.watch_tournament(tournament_id=id_)), watched(director.watch_game(game_id=f"{id_}-2-2"))
    )
    await director.start_tournament(tournament_id=id_)
    frames, of_a_game = await live
    records = [record for frame in frames for record in frame.records]
    assert ([record.seq for record in records], bool(records[-1].seal)) == (list(range(frames[-1].next_seq)), True)
    assert [record for frame in of_a_game for record in frame.records] == await server.audited(f"{id_}-2-2")
    for cursor in (5, len(records)):
        later = await watched(director.watch_tournament(tournament_id=id_, from_seq=cursor))
        assert [record for frame in later for record in frame.records] == records[cursor:]
    assert await failure_of(director.watch_game(game_id=f"{id_}-3-1")) == ("NOT_FOUND", "NOT_FOUND")


async def test_a_spectator_who_stops_reading_holds_up_nobody_and_misses_nothing(server):
    game, ann = await server.table("ann", bots=["buyer"], max_rounds=60)
    idle = (await server.caller("spectator")).watch_game(game_id=game)
    first = await idle.read()
    await (await ann.sit()).play()
    rest = []
    while frame := await idle.read():
        rest += frame.records
    assert [*first.records, *rest] == await server.audited(game)


async def test_follow_and_act_play_a_game_whose_entries_audit_even_across_a_break(server):
    game, ann = await server.table("ann", bots=["trader"], rules="classic", max_rounds=8)
    entries = []
    for last_round in (4, 99):
        player_stream = PlayerStream(ann.follow(records=True, cursors={game: len(entries)}))
        while (prompt := await player_stream.prompt()) and prompt.position.round < last_round:
            assert (await ann.do(prompt, prompt.legal.commands[-1], command_id="")).refusal_code == ""
        player_stream.close()
        entries += [entry for update in player_stream.updates for entry in update.entries]
    assert audit_entries(entries, game).ok
    assert entries == await server.entries(game)

    after_the_end = await ann.sit(cursors={game: 3, "nosuch-1-1": 0})
    assert await after_the_end.prompt() is None
    assert [(x.over, x.next_seq) for x in after_the_end.updates] == [(True, len(entries))]


async def test_one_stream_carries_many_games(server):
    ann = await server.caller("player", "ann")
    player_stream = await ann.sit()
    games = {(await ann.create_game(setup={"bots": ["trader"], "max_rounds": 3})).game_id for _ in range(8)}
    over = set()
    while over != games:
        await player_stream.read()
        await player_stream.send(*map(answer_to, player_stream.frames[-1].prompts))
        over |= {update.game_id for update in player_stream.frames[-1].updates if update.over}
    assert {outcome.refusal_code for outcome in player_stream.outcomes} == {""}
    for game in games:
        assert not any(record.lapses for record in await server.audited(game))


@pytest.mark.parametrize("rules", ["arena", "classic"])
async def test_a_restart_in_an_auction_keeps_its_answers(tmp_path, rules):
    async with serving(tmp_path) as server:
        game, ann, bob = await server.table("ann", "bob", bots=["cautious"], rules=rules)
        plays = [(await x.sit()).play(lambda p: p.default_command, lambda p: p.legal.most_bid) for x in (ann, bob)]
        anns, _ = await asyncio.gather(*plays)
        bid = await ann.do(anns, {"bid": {"amount": 1400}})
    async with serving(tmp_path) as server:
        ann.channel = bob.channel = server.channel
        assert await ann.do(anns, {"bid": {"amount": 1400}}) == bid
        player_streams = [await ann.sit(), await bob.sit()]
        prompt = await player_streams[1].prompt()
        assert (prompt.id, prompt.legal.least_bid) == (anns.id, 1401 if rules == "classic" else 1)
        await bob.do(prompt)
        await asyncio.gather(*(player_stream.play(lambda p: p.default_command) for player_stream in player_streams))
        close = next(record for record in (await server.audited(game))[bid.seq + 1 :] if record.answer_ids)
    assert [x.auction_closed.winner for x in close.events if x.HasField("auction_closed")] == [anns.seat]


async def test_silent_players_time_out_of_auctions_and_the_game_ends(server):
    game, ann = await server.table(
        "ann", bots=["buyer"], clock=PATIENT | {"decision_ms": 200, "bank_ms": 0}, max_rounds=30
    )
    player_stream = await ann.sit()
    auction = await player_stream.play(lambda prompt: prompt.default_command, lambda prompt: prompt.legal.most_bid)
    while await player_stream.prompt():
        pass
    close = next(record for record in (await server.audited(game))[auction.id :] if record.answer_ids)
    assert [(lapse.seat, lapse.cause) for lapse in close.lapses] == [(auction.seat, g.CAUSE_TIMEOUT)]
    journal = (await ann.get_journal(game_id=game)).lines
    assert "ann ran out of time, and got the default" in [line.text for line in journal if line.seq == close.seq]


@pytest.mark.long
async def test_clocks_stand_while_the_server_is_down_and_the_journal_says_so(tmp_path):
    async with serving(tmp_path) as server:
        game, ann = await server.table("ann", bots=["buyer"], clock=PATIENT | {"decision_ms": 1500, "bank_ms": 0})
        asked = await (await ann.sit()).prompt()
        await ann.do(asked, {"bail": {}})
    await asyncio.sleep(1.6)
    async with serving(tmp_path) as server:
        ann.channel = server.channel

        async def outage_is_noted():
            return [x for x in (await ann.get_journal(game_id=game)).lines if x.remark.span_ms > 1600]

        await until(outage_is_noted)
        assert (await ann.do(asked)).refusal_code == ""
    lines = await asyncio.to_thread(answer, "journal", game, "--data", tmp_path)
    assert "ann sent bail, which was refused (not_in_jail)" in [line["text"] for line in lines["lines"]]
    assert {"arrived", "refused", "outage"} <= {line["kind"] for line in lines["lines"]}
    assert "timeout" not in {line["kind"] for line in lines["lines"]}


@pytest.mark.long
async def test_no_time_runs_out_while_no_gateway_is_heard_from(server, monkeypatch):
    monkeypatch.setattr(heartbeat, "OUTAGE_MS", 900)
    game, ann = await server.table("ann", bots=["buyer"], clock=PATIENT | {"decision_ms": 800, "bank_ms": 0})
    asked = await (await ann.sit()).prompt()
    send_heartbeat, cut_off = server.services.game.send_heartbeat, asyncio.Event()

    async def held_up(request):
        await cut_off.wait()
        return await send_heartbeat(request)

    monkeypatch.setattr(server.services.game, "send_heartbeat", held_up)
    await asyncio.sleep(1.5)
    cut_off.set()

    async def outage_is_noted():
        return [x for x in await server.records(game) if any(remark.span_ms > 900 for remark in x.remarks)]

    await until(outage_is_noted)
    assert (await ann.do(asked)).refusal_code == ""
    assert not any(record.lapses for record in await server.records(game))


@pytest.mark.parametrize("records", [False, True])
async def test_a_stream_without_records_is_prompted_to_claim_its_rent(server, monkeypatch, records):
    monkeypatch.setattr(host_duties, "CLAIM_WINDOW_MS", 20 if records else 600_000)
    game, ann = await server.table("ann", bots=["buyer"], options=["rent=claimed", "dealt_deeds=4"], max_rounds=15)
    player_stream = await ann.sit(records=records)
    await player_stream.play(lambda prompt: prompt.legal.commands[0] if prompt.kind == g.DECISION_KIND_CLAIM else None)
    played = await server.audited(game)
    events = [event for record in played for event in record.events]
    rents = sum(event.HasField("claim_arose") and event.claim_arose.owner == 1 for event in events)
    prompts = sum(prompt.kind == g.DECISION_KIND_CLAIM for frame in player_stream.frames for prompt in frame.prompts)
    claims = sum(record.command.HasField("claim") and record.seat == 1 for record in played)
    assert rents
    assert prompts == claims == (0 if records else rents)
