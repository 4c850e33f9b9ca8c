"""What users of other servers have reported, and what must happen instead."""

import asyncio

from rentier.v1 import game_pb2 as g
from tests.support.gateway import PATIENT, answer_to, serving
from tests.support.hosting import until


def is_a(kind):
    return lambda prompt: prompt.kind == kind


def default(prompt):
    return prompt.default_command


def buying(prompt):
    return {"buy": {}} if prompt.kind == g.DECISION_KIND_BUY and prompt.price < 400 else prompt.default_command


def causes(records):
    return [(lapse.seat, lapse.cause) for record in records for lapse in record.lapses]


def remarks(records):
    return [g.RemarkKind.Name(r.kind)[12:] for x in records for r in x.remarks if r.kind != g.REMARK_KIND_OUTAGE]


async def both_until(player_streams, choose, until):
    """Plays two seats until either has such a prompt. Returns which, and the prompt."""
    tasks = [asyncio.create_task(player_stream.play(choose, until)) for player_stream in player_streams]
    [done], _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return tasks.index(done), done.result(), tasks[1 - tasks.index(done)]


async def test_a_player_who_closes_their_client_keeps_the_seat_gets_a_logged_default_and_can_come_back(server):
    clock = PATIENT | {"decision_ms": 300, "bank_ms": 0}
    game, ann, bob = await server.table("ann", "bob", clock=clock)
    gone = await ann.sit()
    await gone.read()
    gone.close()
    # bob never answers either, so the game is still young when ann is back.
    idle = await bob.sit()

    async def ann_has_timed_out():
        return [x for x in await server.records(game) if x.seat == 0 and (0, g.CAUSE_TIMEOUT) in causes([x])]

    missed, *_ = await until(ann_has_timed_out)
    assert missed.time_ms >= missed.lapses[0].deadline_ms > 0
    await asyncio.gather((await ann.sit()).play(default), idle.play(default))
    records = await server.audited(game)
    assert any(record.seat == 0 and record.command_id for record in records[missed.seq :])
    assert not any(event.HasField("went_bankrupt") for record in records for event in record.events)


async def test_a_connection_that_drops_for_a_moment_forfeits_nothing(server):
    game, ann = await server.table("ann", bots=["buyer"])
    first = await ann.sit()
    asked = await first.prompt()
    first.close()

    async def noticed():
        return "DISCONNECTED" in remarks(await server.records(game))

    await until(noticed)
    second = await ann.sit()
    again = await second.prompt()
    assert (again.id, again.command_id, again.legal) == (asked.id, asked.command_id, asked.legal)
    await second.send(answer_to(again))
    await second.play()
    records = await server.audited(game)
    assert (causes(records), remarks(records)) == ([], ["ARRIVED", "DISCONNECTED", "ARRIVED"])


async def test_joining_a_game_again_gives_the_same_seat_the_position_and_a_cursor(server):
    game, ann = await server.table("ann", bots=["buyer"])
    prompt = await (await ann.sit()).play(until=lambda prompt: prompt.position.round == 3)
    joined = await ann.join_game(game_id=game, name="somebody else")
    assert (joined.seat, joined.position) == (prompt.seat, prompt.position)
    assert joined.next_seq == len(await server.entries(game))
    assert [player.name for player in joined.position.players] == ["buyer", "ann"]


async def test_a_move_sent_five_times_counts_once_and_each_repeat_gets_the_first_answer(tmp_path):
    async with serving(tmp_path) as server:
        game, ann = await server.table("ann", bots=["buyer"])
        player_stream = await ann.sit()
        prompt = await player_stream.prompt()
        at_once = await asyncio.gather(*(ann.do(prompt) for _ in range(3)))
        await player_stream.send(answer_to(prompt), answer_to(prompt))
        auction = await player_stream.play(default, until=is_a(g.DECISION_KIND_AUCTION))
        bid = await ann.do(auction, {"bid": {"amount": 1}})
        assert [*at_once, *player_stream.outcomes[:2]] == [at_once[0]] * 5
        assert (at_once[0].refusal_code, bid.refusal_code) == ("", "")
        assert await ann.do(auction, {"bid": {"amount": 1}}) == bid
    async with serving(tmp_path) as server:
        ann.channel = server.channel
        assert [await ann.do(prompt), await ann.do(auction, {"bid": {"amount": 1}})] == [at_once[0], bid]
        await (await ann.sit()).play()
        assert [await ann.do(prompt), await ann.do(auction, {"bid": {"amount": 1}})] == [at_once[0], bid]
        assert (await ann.do(prompt, command_id="another")).refusal_code == "game_over"
        records = await server.audited(game)
    assert [record.seq for record in records if record.command_id == prompt.command_id] == [at_once[0].seq]


async def test_players_who_act_on_one_state_at_once_are_put_in_order(server):
    game, *players = await server.table("ann", "bob", "cy", rules="classic")
    player_streams = [await player.sit() for player in players]
    prompts = await asyncio.gather(*(each.play(default, is_a(g.DECISION_KIND_AUCTION)) for each in player_streams))
    same = await asyncio.gather(
        *(x.do(prompt, {"bid": {"amount": 10}}) for x, prompt in zip(players, prompts, strict=True))
    )
    assert sorted(outcome.refusal_code for outcome in same) == ["", "bid_too_low", "bid_too_low"]
    leader = [outcome.refusal_code for outcome in same].index("")
    assert (await players[0].get_game(game_id=game)).position.auction.leader == leader

    resigned = await asyncio.gather(*(x.act(action={"game_id": game, "command": {"resign": {}}}) for x in players[:2]))
    first, second = sorted(each.outcome.seq for each in resigned)
    assert second == first + 1
    for seat in {0, 1, 2} - {leader}:
        assert (await players[seat].do(prompts[seat])).refusal_code == ""
    await asyncio.gather(*(player_stream.play(default) for player_stream in player_streams))
    records = await server.audited(game)
    assert records[-2].events[-1].game_ended.ranking[0] == 2


async def test_an_acceptance_of_an_offer_that_has_changed_is_refused(server):
    game, *players = await server.table("ann", "bob")
    player_streams = [await player.sit() for player in players]

    def can_sell(prompt):
        return prompt.kind == g.DECISION_KIND_END and any(deed.owner == prompt.seat for deed in prompt.position.deeds)

    seat, ending, other = await both_until(
        player_streams, buying, lambda p: can_sell(p) or p.kind == g.DECISION_KIND_OFFER
    )
    seller, buyer = players[seat], players[1 - seat]
    deed = next(deed.square for deed in ending.position.deeds if deed.owner == seat)

    def offer(cash):
        return {"offer": {"to": 1 - seat, "give": {"deeds": [deed]}, "get": {"cash": cash}}}

    await seller.do(ending, offer(10))
    cheap = await other
    await buyer.do(cheap, {"reject": {}}, command_id="no")
    await seller.do(await player_streams[seat].prompt(), offer(900))
    dear = await player_streams[1 - seat].prompt()
    number = cheap.position.offer.number
    assert (await buyer.do(cheap, {"accept": {}})).refusal_code == "stale_offer"
    assert (await buyer.do(dear, {"accept": {"offer": number}})).refusal_code == "stale_offer"
    assert (await buyer.do(dear, {"accept": {}}, prompt_id=0)).refusal_code == "prompt_needed"
    assert (await buyer.get_game(game_id=game)).position.players == dear.position.players
    assert (await buyer.do(dear, {"accept": {"offer": number + 1}})).refusal_code == ""


async def test_a_bid_that_comes_after_the_sale_is_refused_and_never_lands_on_the_next_lot(server):
    game, ann = await server.table("ann", bots=["buyer"], max_rounds=10)
    player_stream = await ann.sit()
    first = await player_stream.play(default, until=is_a(g.DECISION_KIND_AUCTION))
    await player_stream.send(answer_to(first))
    second = await player_stream.play(default, until=is_a(g.DECISION_KIND_AUCTION))
    assert second.position.auction.terms.number == first.position.auction.terms.number + 1
    assert (await ann.do(first, {"bid": {"amount": 77}}, command_id="late")).refusal_code == "auction_closed"
    assert (
        await ann.do(first, {"bid": {"amount": 77}}, command_id="vague", prompt_id=0)
    ).refusal_code == "prompt_needed"
    await player_stream.send(answer_to(second))
    await player_stream.play(default)
    bids = [e.bid_placed for record in await server.audited(game) for e in record.events if e.HasField("bid_placed")]
    assert bids
    assert second.seat not in {bid.seat for bid in bids}


async def test_an_empty_or_unknown_answer_in_debt_changes_nothing(server):
    game, ann = await server.table("ann", bots=["cautious"], rules="classic", max_rounds=100)

    def spending(prompt):
        return {"bid": {"amount": prompt.legal.most_bid}} if prompt.legal.most_bid else prompt.default_command

    debt = await (await ann.sit()).play(spending, until=is_a(g.DECISION_KIND_DEBT))
    unknown = answer_to(debt, {})
    unknown.command.MergeFromString(bytes([0xFA, 0x06, 0]))  # the field 111
    outcomes = [await ann.do(debt, {}), (await ann.act(action=unknown)).outcome]
    assert [outcome.refusal_code for outcome in outcomes] == ["unknown_command"] * 2
    position = (await ann.get_game(game_id=game)).position
    assert (position.debt, position.deeds) == (debt.position.debt, debt.position.deeds)
    assert [(x.cash, x.out) for x in position.players] == [(x.cash, False) for x in debt.position.players]
    assert (await ann.do(debt)).refusal_code == ""


async def test_a_time_bank_absorbs_one_slow_answer(server):
    game, ann = await server.table("ann", bots=["buyer"], clock=PATIENT | {"decision_ms": 10, "bank_ms": 600_000})
    player_stream = await ann.sit()
    prompt = await player_stream.prompt()
    await asyncio.sleep(0.2)
    outcome = await ann.do(prompt)
    await player_stream.play()
    records = await server.audited(game)
    assert causes(records) == []
    assert 0 < records[outcome.seq].clocks_ms[1] < 600_000 or any(x.remarks[0].span_ms for x in records if x.remarks)


async def test_no_view_holds_the_dice_secret_before_the_end(server):
    game, ann = await server.table("ann", bots=["buyer"], seed=None)
    director = await server.caller("director")
    player_stream = await ann.sit(records=True)
    prompt = await player_stream.play(until=lambda prompt: prompt.position.round == 5)
    views = [*player_stream.frames, await ann.join_game(game_id=game), await ann.list_notices()]
    for name in ("get_game", "read_game", "get_feed", "get_statement", "get_journal"):
        views.append(await getattr(director, name)(game_id=game))
    views += [
        await director.list_games(),
        await director.list_events(),
        await director.get_tournament(tournament_id=game),
    ]
    views += [
        await director.watch_game(game_id=game).read(),
        await director.watch_tournament(tournament_id=game).read(),
    ]
    await player_stream.send(answer_to(prompt))
    await player_stream.play()

    of_the_game = (await server.audited(game))[-2].closing.dice_secret
    told = [record async for frame in director.watch_tournament(tournament_id=game) for record in frame.records]
    secrets = [of_the_game, told[-2].closing.dice_secret]
    assert [len(secret) for secret in secrets] == [32, 32]
    seen = b"".join(view.SerializeToString() for view in views)
    assert not any(form in seen for secret in secrets for form in (secret, secret.hex().encode()))
    assert of_the_game in player_stream.frames[-1].SerializeToString()
