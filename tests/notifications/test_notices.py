"""Notices of real games, as a client gets them."""

import asyncio

from rentier.v1 import game_pb2
from rentier.v1.commands_pb2 import Command
from rentier.v1.notification_service_pb2 import GetFeedRequest
from tests.notifications.reading import LASTING, ending_with, heard, ids, inbox_of, kinds, resigned_game
from tests.notifications.receiver import receiving
from tests.support.gateway import PATIENT, failure_of

FIVE = {"outbid", "offer_received", "round_paired", "game_over", "result"}


class Haggler:
    """Declines every deed, bids for it up to a limit, and offers one that it has won to its rival."""

    def __init__(self, limit):
        self.limit, self.has_offered = limit, False

    def __call__(self, prompt):
        if prompt.kind == game_pb2.DECISION_KIND_BUY:
            return Command(decline={})
        if prompt.kind == game_pb2.DECISION_KIND_AUCTION and prompt.legal.least_bid <= self.limit:
            return Command(bid={"amount": prompt.legal.least_bid})
        mine = [deed.square for deed in prompt.position.deeds if deed.owner == prompt.seat]
        if mine and prompt.legal.partners and not self.has_offered:
            self.has_offered = True
            return Command(offer={"to": prompt.legal.partners[0], "give": {"deeds": mine[:1]}})
        return prompt.default_command


async def haggling_tournament(director, players, rules="classic"):
    """Returns its id, and what plays it out."""
    setup = {"rules": rules, "clock": PATIENT, "max_rounds": 3, "seed": "1"}
    made = await director.create_tournament(setup=setup, rounds=1, seats=2)

    async def play(player, limit):
        await player.enter_tournament(tournament_id=made.tournament_id, code=made.code, nonce=b"1")
        await (await player.sit(event_id=made.tournament_id)).play(Haggler(limit))

    return made.tournament_id, lambda: asyncio.gather(*map(play, players, (3, 6)))


async def test_every_lasting_kind_comes_alike_by_stream_inbox_and_webhook(server):
    director = await server.caller("director")
    ann, bob = await server.caller("player", "ann"), await server.caller("player", "bob")
    event_id, play = await haggling_tournament(director, [ann, bob])
    async with receiving() as receiver:
        secret = (await ann.create_webhook(url=receiver.url, filter=LASTING)).webhook.secret
        stream, everybodys = (
            ann.watch_notices(filter=LASTING),
            director.watch_notices(filter=LASTING | {"event_id": event_id}),
        )
        assert not (await stream.read()).notices
        await play()
        first, cursor = await heard(stream, ending_with("result"))
        inbox = await inbox_of(ann, page_size=4)
        await receiver.until_taken(inbox)
    rest = (await ann.list_notices(page_token=cursor)).notices
    assert set(kinds(inbox)) == FIVE
    assert {notice.player_id for notice in inbox} == {ann.grant.player_id}
    assert ids([*first, *rest]) == ids(inbox) == sorted(post.id for post in receiver.posts)
    by_id = {notice.notice_id: notice for notice in inbox}
    for post in receiver.posts:
        payload, notice = post.verified(secret), by_id[post.id]
        assert (payload["type"], type(notice)(**payload["data"])) == (notice.kind, notice)
    both = [*inbox, *await inbox_of(bob)]
    assert ids((await heard(everybodys, lambda notices: len(notices) >= len(both)))[0]) == ids(both)

    records = await server.records(inbox[0].game_id)
    seat = [seat.name for seat in records[0].opening.seats].index("ann")
    for notice in inbox:
        if notice.kind == "offer_received":
            waiting = records[notice.seq].waiting
            assert (waiting.seat, waiting.deadline_ms) == (seat, notice.deadline_ms)


async def test_a_turn_comes_by_stream_inbox_and_webhook_and_leaves_the_inbox_once_it_is_played(server):
    game_id, ann = await server.table("ann", bots=["buyer"], max_rounds=3)
    turns, seen = {"kinds": ["your_turn"]}, set()
    async with receiving() as receiver:
        await ann.create_webhook(url=receiver.url, filter=turns)
        stream, player_stream = ann.watch_notices(filter=turns), await ann.sit(event_id=game_id)
        await player_stream.play(
            until=lambda prompt: (prompt.position.round, prompt.kind) == (2, game_pb2.DECISION_KIND_ROLL)
        )
        [turn] = await inbox_of(ann, **turns)
        while turn.notice_id not in seen:
            seen.update(ids((await heard(stream, bool))[0]))
        await receiver.until_taken([turn])
    waiting = (await server.records(game_id))[turn.seq].waiting
    assert (turn.text, turn.deadline_ms) == ("It is your turn to roll.", waiting.deadline_ms)
    await (await ann.sit(event_id=game_id)).play()
    assert await inbox_of(ann, **turns) == []


async def test_sealed_auctions_call_bidders_and_outbid_nobody(server):
    game_id, *players = await server.table("a", "b", rules="arena", max_rounds=50)
    player_streams = [await player.sit(event_id=game_id) for player in players]

    def is_a_bid(prompt):
        return prompt.kind == game_pb2.DECISION_KIND_AUCTION

    prompts = await asyncio.gather(*(each.play(Haggler(0), until=is_a_bid) for each in player_streams))
    for player, prompt, amount in zip(players, prompts, (3, 6), strict=True):
        [turn] = await inbox_of(player, kinds=["your_turn"])
        assert "An auction has opened" in turn.text
        assert not (await player.do(prompt, Command(bid={"amount": amount}))).refusal_code
    assert "outbid" not in kinds(await inbox_of(await server.caller("director")))


async def test_a_stream_resumes_from_its_cursor_or_starts_at_the_present(server):
    ann = await server.caller("player", "ann")
    first = await resigned_game(server, ann, "1")
    assert kinds(first) == ["game_began", "game_over"]
    stream, fresh = ann.watch_notices(filter=LASTING), ann.watch_notices(only_new=True, filter={"kinds": ["game_over"]})
    whole, cursor = await heard(stream, lambda notices: len(notices) >= 2)
    assert (whole, (await fresh.read()).notices) == (first, [])
    second = await resigned_game(server, ann, "2")
    assert ids((await heard(ann.watch_notices(cursor=cursor), lambda notices: len(notices) >= 2))[0]) == ids(second)
    assert (await fresh.read()).notices == second[-1:]


async def test_the_feed_of_a_game_with_a_journal_is_told(server):
    ann = await server.caller("player", "ann")
    game_id = (await resigned_game(server, ann, "1"))[0].game_id
    assert any(record.remarks and not record.HasField("command") for record in await server.records(game_id))
    lines = (await server.services.notification.get_feed(GetFeedRequest(game_id=game_id))).lines
    assert "ann resigned" in [line.text for line in lines]


async def test_a_token_reads_only_what_it_covers(server):
    ann, bob = await server.caller("player", "ann"), await server.caller("player", "bob")
    here, there = await resigned_game(server, ann, "1"), await resigned_game(server, ann, "2")
    event_id, elsewhere = here[0].tournament_id, {"event_id": there[0].tournament_id}
    guest = await server.caller("player", event_id=event_id, player_id=ann.grant.player_id)
    director = await server.caller("director", event_id=event_id)
    assert (await inbox_of(bob), await inbox_of(guest)) == ([], here)
    assert await inbox_of(director, player_id=ann.grant.player_id) == here
    assert {notice.tournament_id for notice in await inbox_of(director)} == {event_id}
    for name in ("list_notices", "watch_notices", "create_webhook"):
        spying = getattr(bob, name)(filter={"player_id": ann.grant.player_id})
        assert await failure_of(spying) == ("PERMISSION_DENIED", "WRONG_PLAYER")
        assert await failure_of(getattr(director, name)(filter=elsewhere)) == ("PERMISSION_DENIED", "WRONG_EVENT")
        assert await failure_of(getattr(ann, name)(filter={"kinds": ["x"]})) == ("INVALID_ARGUMENT", "UNKNOWN_KIND")
    assert await failure_of(ann.watch_notices(cursor="x")) == ("INVALID_ARGUMENT", "BAD_CURSOR")
