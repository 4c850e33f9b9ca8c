import asyncio

import pytest

from rentier.domain.time_controls import PRESETS
from rentier.v1.game_pb2 import CAUSE_NO_SHOW
from tests.support.gateway import PATIENT, Caller, failure_of, serving
from tests.support.wall_clock import SteppedTime


async def test_a_player_makes_a_game_against_bots_and_the_same_request_names_the_same_game(server):
    ann, bob = await server.caller("player", "ann"), await server.caller("player", "bob")
    request = {"request_id": "1", "setup": {"bots": ["trader", " Trader"], "max_rounds": 3}, "nonce": b"mine"}
    made, again = await asyncio.gather(ann.create_game(**request), ann.create_game(**request))
    assert made == again != await bob.create_game(**request)
    player_stream = await ann.sit(event_id=made.game_id)
    await player_stream.play()
    assert await failure_of(player_stream.stream) == ("OK", "")
    opening = (await server.audited(made.game_id))[0].opening
    assert [seat.name for seat in opening.seats] == ["ann", "trader", "trader 2"]
    assert (opening.seats[0].nonce, opening.seeded) == (b"mine", False)
    assert (opening.clock.preset, opening.clock.bank_ms) == ("bots", PRESETS["bots"].bank_ms)
    assert player_stream.updates[0].opening == opening
    assert player_stream.updates[-1].position.outcome.ranking


async def test_a_game_is_listed_until_its_seats_are_full(server):
    ann, bob, cy = [await server.caller("player", name) for name in ("ann", "bob", "cy")]
    made = await ann.create_game(setup={"name": " Friday  night ", "clock": PATIENT})
    waiting, watching = await ann.sit(), cy.watch_game(game_id=made.game_id)
    [listed] = (await bob.list_events(open_only=True)).events
    assert (listed.game_id, listed.name, listed.entrants, listed.seats) == (made.game_id, "Friday night", 1, 2)
    assert await failure_of(bob.join_game(game_id=made.game_id, name="ANN")) == ("FAILED_PRECONDITION", "NAME_TAKEN")
    assert (await bob.join_game(game_id=made.game_id)).seat == 1
    assert await failure_of(cy.join_game(game_id=made.game_id)) == ("FAILED_PRECONDITION", "ENTRIES_CLOSED")
    assert not (await bob.list_events(open_only=True)).events
    assert await failure_of(cy.follow(event_id=made.game_id)) == ("INVALID_ARGUMENT", "NOT_SEATED")
    await waiting.read()
    assert waiting.updates[0].opening == (await watching.read()).records[0].opening


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"setup": {"bots": ["tarder"]}}, "no bot called 'tarder'"),
        ({"setup": {"rules": "mine"}}, "no rules called 'mine'"),
        ({"setup": {"clock": {"preset": "blitz"}}}, "no clock called 'blitz'"),
        ({"setup": {"clock": {"decision_ms": 0}}}, "decision_ms must be from 10"),
        ({"seats": 11}, "2 to 10 seats, not 11"),
        ({"seats": 2, "setup": {"bots": ["buyer"] * 2}}, "3 players and bots for 2 seats"),
        ({"setup": {"seed": "1"}}, "only for a game against bots"),
        ({"setup": {"name": "a\x1b[2J"}}, "control characters"),
    ],
)
async def test_a_game_that_cannot_be_made_is_refused_with_the_cause(server, fields, cause):
    call = (await server.caller("player", "ann")).create_game(**fields)
    assert (await failure_of(call))[0] in ("INVALID_ARGUMENT", "PERMISSION_DENIED")
    assert cause in await call.details()


async def test_ten_can_play_a_lone_game(server):
    game, ann = await server.table("ann", bots=["buyer"] * 9, max_rounds=2)
    await (await ann.sit()).play()
    placed = [
        r.placed async for x in ann.watch_tournament(tournament_id=game) for r in x.records if r.HasField("placed")
    ]
    ranking = (await server.audited(game))[-2].events[-1].game_ended.ranking
    assert [line.player_id for line in placed].index(ann.grant.player_id) == list(ranking).index(9)


async def test_players_enter_a_tournament_across_a_restart_and_one_stream_carries_all_its_rounds(tmp_path):
    setup = {"bots": ["buyer"] * 4, "max_rounds": 3, "clock": PATIENT | {"no_show_ms": 2000}, "pseudonyms": True}
    async with serving(tmp_path) as server:
        director, ann = await server.caller("director"), await server.caller("player", "Ann Smith")
        id_ = (await director.create_tournament(setup=setup | {"private": True}, rounds=2)).tournament_id
        code = (await director.create_tournament(request_id="1", setup=setup, rounds=2)).code
        assert await failure_of(ann.enter_tournament(tournament_id=id_)) == ("NOT_FOUND", "NOT_FOUND")
        assert await failure_of(ann.enter_tournament(tournament_id=id_, code=code)) == (
            "PERMISSION_DENIED",
            "WRONG_CODE",
        )
        assert await failure_of(ann.enter_tournament(code=code)) == ("FAILED_PRECONDITION", "PSEUDONYMS")
        registered = await server.stranger.register(code=code, name="Ann Smith")
        ann = Caller(server.channel, registered.token, registered.grant)
        entered = await ann.enter_tournament(code=code)
    async with serving(tmp_path) as server:
        director.channel = ann.channel = server.channel
        id_, bob = entered.tournament_id, await server.caller("player", "bob", entered.tournament_id)
        assert await ann.enter_tournament(tournament_id=id_) == entered
        await bob.enter_tournament(tournament_id=id_)
        player_streams = [await ann.sit(event_id=id_), await bob.sit(event_id=id_)]
        for _ in range(2):
            await director.start_tournament(tournament_id=id_)

        async def to_the_end(player_stream):
            games = []
            while await player_stream.play() is None and player_stream.updates:
                games += [update.game_id for update in player_stream.updates if update.over]
                player_stream.updates.clear()
            return games

        games, _ = await asyncio.gather(*map(to_the_end, player_streams))
        assert games == [game.game_id for game in (await ann.list_games(player_id=ann.grant.player_id)).games]
        assert len(games) == 2
        for game in games:
            assert all(lapse.cause != CAUSE_NO_SHOW for record in await server.audited(game) for lapse in record.lapses)
        names = {line.name for line in (await ann.list_standings(tournament_id=id_)).standings}
        assert names == {"buyer", "buyer 2", "buyer 3", "buyer 4", "Player 5", "Player 6"}
        assert await ann.enter_tournament(tournament_id=id_) == entered
        assert (await ann.join_game(game_id=games[0])).position.outcome.ranking
        late = await server.caller("player", "cy")
        assert await failure_of(late.enter_tournament(code=code)) == ("FAILED_PRECONDITION", "ENTRIES_CLOSED")


async def test_a_tournament_does_not_start_with_one_entrant(server):
    director = await server.caller("director")
    made = await director.create_tournament(setup={"bots": ["buyer"]})
    call = director.start_tournament(tournament_id=made.tournament_id)
    assert await failure_of(call) == ("FAILED_PRECONDITION", "TOO_FEW_ENTRANTS")


async def test_a_game_that_never_fills_is_called_off(tmp_path, monkeypatch):
    clocks = SteppedTime(monkeypatch)
    async with serving(tmp_path) as server:
        ann = await server.caller("player", "ann")
        made = await ann.create_game()
        player_stream, watching = await ann.sit(event_id=made.event_id), ann.watch_game(game_id=made.game_id)
        await player_stream.stream.initial_metadata()
        clocks.advance(2 * 86_400_000)
        assert await failure_of(player_stream.stream) == ("FAILED_PRECONDITION", "CALLED_OFF")
        assert await failure_of(watching) == ("NOT_FOUND", "NOT_FOUND")
        event = await ann.get_tournament(tournament_id=made.event_id)
        assert (event.finished, event.open, event.cancel_reason) == (True, False, "it did not start in time")


async def test_listings_come_in_pages(server):
    director = await server.caller("director")
    made = [await director.create_game(setup={"bots": ["buyer"] * 2, "max_rounds": 1}) for _ in range(5)]
    for each in made:
        await failure_of(director.watch_game(game_id=each.game_id))
    for call, field in ((director.list_games, "games"), (director.list_events, "events")):
        pages = [await call(page_size=2)]
        while pages[-1].next_page_token:
            pages.append(await call(page_size=2, page_token=pages[-1].next_page_token))
        assert [len(getattr(page, field)) for page in pages] == [2, 2, 1]
        assert {line.game_id for page in pages for line in getattr(page, field)} == {each.game_id for each in made}
        assert await failure_of(call(page_token="2")) == ("INVALID_ARGUMENT", "BAD_PAGE_TOKEN")
