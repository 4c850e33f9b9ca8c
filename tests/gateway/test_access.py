"""Who may make which call, and what they may see."""

import asyncio
import re
import time
from dataclasses import replace

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from rentier.errors import DamagedLogError, StorageError
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS as INTERNAL
from rentier.platform.settings import Settings
from rentier.server.token_issuers import load_tokens
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION
from rentier.v1.play_pb2 import PlayRequest
from tests.support.gateway import METHODS, Caller, answer_to, failure_of
from tests.support.ladder import ServedLadder

EVERYBODY = {"spectator", "player", "director", "operator"}
STAFF = {"director", "operator"}
# Written out here, so that a new call or a changed role fails this test until somebody has thought about it.
ROLES = {
    **dict.fromkeys(["play", "follow", "act", "join_game", "enter_tournament"], frozenset({"player"})),
    **dict.fromkeys(["create_tournament", "start_tournament", "issue_token", "export_links", "reissue_link"], STAFF),
    **dict.fromkeys(["create_game", "direct", "list_notices", "watch_notices"], STAFF | {"player"}),
    **dict.fromkeys(["create_webhook", "list_webhooks", "delete_webhook"], STAFF | {"player"}),
    **dict.fromkeys(["get_code", "replace_code", "list_tokens", "check_tournament", "match_signups"], STAFF),
    "list_lapses": EVERYBODY,
    "erase_player": {"player", "operator"},
    **dict.fromkeys(["get_grant", "renew_token", "revoke_token", "list_events", "list_games"], EVERYBODY),
    **dict.fromkeys(["get_game", "watch_game", "read_game", "get_feed", "get_statement", "get_journal"], EVERYBODY),
    **dict.fromkeys(["get_tournament", "watch_tournament", "list_standings", "list_tables"], EVERYBODY),
    **dict.fromkeys(["list_bots", "read_tournament", "get_agenda", "list_acts", "list_ratings"], EVERYBODY),
    "submit_bot": {"player"},
    **dict.fromkeys(["create_ladder", "add_to_roster", "get_roster"], STAFF),
    **dict.fromkeys(["get_version", "list_versions", "read_code", "get_program_output"], STAFF | {"player"}),
    "direct_ladder": STAFF | {"player"},
    **dict.fromkeys(["list_ladders", "get_ladder", "get_ladder_standings", "get_rating_history"], EVERYBODY),
    **dict.fromkeys(["list_matches", "read_ladder"], EVERYBODY),
}
ABOUT_A_GAME = [name for name, method in METHODS.items() if "game_id" in method.request.DESCRIPTOR.fields_by_name]
ABOUT_AN_EVENT = [name for name, x in METHODS.items() if "tournament_id" in x.request.DESCRIPTOR.fields_by_name]


async def outcome_of(call):
    """As `failure_of`, for a stream that might stay open."""
    if hasattr(call, "read"):
        await call.initial_metadata()
        reading = asyncio.ensure_future(failure_of(call))
        await asyncio.wait([reading], timeout=0.05)
        if not reading.done():
            reading.cancel()
            return "OK", ""
        return reading.result()
    return await failure_of(call)


async def test_every_call_refuses_no_token_an_expired_one_and_one_of_the_wrong_role(server, tmp_path):
    assert set(METHODS) == {*ROLES, "register"}
    tokens = load_tokens(Settings(data=tmp_path / "data"))
    callers = {role: await server.caller(role, "ann") for role in EVERYBODY}
    of_the_cluster = Credentials(tmp_path / "data/keys/cluster.secret").header()[1].removeprefix("Bearer ")
    now_ms = int(time.time() * 1000)
    for name, roles in ROLES.items():
        valid = await tokens.verify(callers[min(roles)].token)
        expired = tokens.sign(replace(valid, issued_ms=now_ms - 9000, expires_ms=now_ms - 2000))
        for token, reason in [("", "MISSING"), (expired, "EXPIRED"), ("x.y.z", "INVALID"), (of_the_cluster, "INVALID")]:
            call = getattr(Caller(server.channel, token), name)()
            assert await failure_of(call) == ("UNAUTHENTICATED", f"TOKEN_{reason}"), name
        for role in EVERYBODY - roles:
            assert await failure_of(getattr(callers[role], name)()) == ("PERMISSION_DENIED", "WRONG_ROLE"), name
    assert await failure_of(server.stranger.register(name="ann", code="guess")) == ("PERMISSION_DENIED", "WRONG_CODE")
    for method in INTERNAL:
        call = server.channel.unary_unary(method.path)(
            b"", metadata=[("authorization", f"Bearer {callers['operator'].token}")]
        )
        assert await call.code() == grpc.StatusCode.UNIMPLEMENTED


async def test_a_player_acts_only_for_their_own_seat(server):
    game, ann, bob = await server.table("ann", "bob")
    other_game, eve = await server.table("eve", bots=["buyer"])
    seat = (await ann.watch_game(game_id=game).read()).position.turn
    on_turn, off_turn = (ann, bob) if seat == 0 else (bob, ann)
    prompt = await (await on_turn.sit()).prompt()
    assert (await off_turn.do(prompt)).refusal_code == "stale_prompt"
    assert (await off_turn.do(prompt, prompt_id=0)).refusal_code == "not_your_decision"
    assert (await eve.do(prompt)).refusal_code == "not_seated"
    assert (await eve.do(prompt, game_id="nosuch-1-1")).refusal_code == "not_seated"
    elsewhere = await server.caller("player", event_id=other_game.split("-")[0], player_id=on_turn.grant.player_id)
    assert (await elsewhere.do(prompt)).refusal_code == "wrong_event"

    spying = await eve.sit(records=True, cursors={game: 0})
    await spying.play()
    assert {update.game_id for update in spying.updates} == {other_game}
    assert not any(record.HasField("command") for record in await server.records(game))


async def test_a_private_event_is_hidden_from_all_but_its_own(server):
    game, ann = await server.table("ann", bots=["buyer"], private=True)
    event = game.split("-")[0]
    await (await ann.sit()).prompt()
    public_game, _ = await server.table("bob", bots=["buyer"])
    await ann.watch_game(game_id=public_game).read()

    for outsider in (await server.caller("spectator"), await server.caller("player", "eve")):
        for name, field in [*((x, "game_id") for x in ABOUT_A_GAME), *((x, "tournament_id") for x in ABOUT_AN_EVENT)]:
            hidden, absent = [getattr(outsider, name)(**{field: id_}) for id_ in (game, game.replace(event, "a" * 12))]
            assert (await failure_of(hidden))[0] in ("NOT_FOUND", "PERMISSION_DENIED"), name
            await failure_of(absent)
            assert (await hidden.details()).replace(event, "a" * 12) == await absent.details()
        for filters in ({}, {"player_id": ann.grant.player_id}):
            assert game not in [x.game_id for x in (await outsider.list_games(**filters)).games]
            assert game not in [x.game_id for x in (await outsider.list_events(**filters)).events]
        assert [x.game_id for x in (await outsider.list_games()).games] == [public_game]

    guest = await server.caller("spectator", event_id=event)
    for insider in (ann, guest, await server.caller("director")):
        assert (await insider.get_game(game_id=game)).opening.private
    assert [x.game_id for x in (await ann.list_games(player_id=ann.grant.player_id)).games] == [game]
    assert [x.game_id for x in (await guest.list_games()).games] == [game]
    assert await failure_of(guest.get_game(game_id=public_game)) == ("PERMISSION_DENIED", "WRONG_EVENT")


async def test_nothing_shows_of_a_sealed_bid_until_the_close(server):
    game, ann, bob = await server.table("ann", "bob")
    player_streams = [await ann.sit(records=True), await bob.sit(records=True)]
    plays = [x.play(lambda p: p.default_command, lambda p: p.kind == DECISION_KIND_AUCTION) for x in player_streams]
    anns, bobs = await asyncio.gather(*plays)
    director = await server.caller("director")

    async def views():
        names = ("get_game", "read_game", "get_feed", "get_statement", "get_journal")
        seen = [await getattr(director, name)(game_id=game) for name in names]
        prompt = await (await bob.sit()).prompt()
        prompt.time_left_ms = 0
        return [*seen, prompt, await bob.list_notices(), await bob.join_game(game_id=game)]

    before = await views()
    assert (await ann.do(anns, {"bid": {"amount": 10**6}})).refusal_code == "bid_too_high"
    assert (await ann.do(anns, {"bid": {"amount": 1234}})).refusal_code == ""
    assert await views() == before
    await player_streams[1].send(answer_to(bobs))
    await asyncio.gather(*(player_stream.play() for player_stream in player_streams))
    close = next(record for record in await server.audited(game) if record.answer_ids)
    assert close.command.close_auction.answers[0].amount == 1234
    assert [remark.refusal_code for remark in close.remarks] == ["bid_too_high"]


@pytest.mark.long
@pytest.mark.parametrize("ending", ["EXPIRED", "REVOKED"])
async def test_a_stream_ends_with_its_token(server, ending):
    ann = await server.caller("player", "ann", life_s=2 if ending == "EXPIRED" else 600)
    stream = (await ann.sit()).stream
    await stream.initial_metadata()
    if ending == "REVOKED":
        await ann.revoke_token()
    assert await failure_of(stream) == ("UNAUTHENTICATED", f"TOKEN_{ending}")


def says_too_much(text):
    return re.search(r"Traceback|File \"|\.py\b|\.sqlite|(^|\s)/\w+/", text)


def nasty(message, text, depth=0):
    """With every field set to something that no client would send."""
    for field in message.DESCRIPTOR.fields:
        value = {FieldDescriptor.CPPTYPE_STRING: text, FieldDescriptor.CPPTYPE_BOOL: True}.get(
            field.cpp_type, 2**31 - 1
        )
        value = text.encode() if field.type == FieldDescriptor.TYPE_BYTES else value
        value = 2**64 - 1 if field.cpp_type == FieldDescriptor.CPPTYPE_UINT64 else value
        if field.message_type:
            if not field.is_repeated and depth < 2:
                nasty(getattr(message, field.name), text, depth + 1)
        elif field.is_repeated:
            getattr(message, field.name).append(value)
        else:
            setattr(message, field.name, value)
    return message


@pytest.mark.long
async def test_no_input_makes_a_call_fail_inside(server):
    game, ann = await server.table("ann", bots=["buyer"])
    await (await ann.sit()).play()
    operator, ladder = await server.caller("operator"), await ServedLadder.made(server)
    await ladder.entrant("bob", with_a_bot=True)
    ids = {"game_id": game, "tournament_id": game, "ladder_id": ladder.id, "version": 2}
    for name, roles in ROLES.items():
        if name in ("play", "submit_bot", "revoke_token", "erase_player", "create_webhook"):
            continue
        caller = operator if "operator" in roles else ann
        for text in ("\0", "é" * 5000, '["\\ud800", 1]', "[-1]", f"[{10**30}]"):
            everything = nasty(METHODS[name].request(), text)
            sound = {key: id_ for key, id_ in ids.items() if key in everything.DESCRIPTOR.fields_by_name}
            for field, value in everything.ListFields():
                call = getattr(caller, name)(**sound | {field.name: value})
                code, _ = await outcome_of(call)
                assert code not in ("INTERNAL", "UNKNOWN", "UNAVAILABLE"), (name, field.name, text[:20])
                assert code == "OK" or not says_too_much(await call.details())
        server.services.gateway._admission.calls._full_at.clear()
    garbage = server.channel.unary_unary(METHODS["get_game"].path)(
        b"\xff", metadata=[("authorization", f"Bearer {ann.token}")]
    )
    assert await failure_of(garbage) == ("INVALID_ARGUMENT", "INVALID_REQUEST")


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (OSError("/srv/rentier/log.sqlite is gone"), ("INTERNAL", "INTERNAL")),
        (StorageError("The disk of /srv/rentier/log.sqlite is full."), ("UNAVAILABLE", "UNAVAILABLE")),
        (DamagedLogError("The log /srv/rentier/log.sqlite is damaged."), ("DATA_LOSS", "DAMAGED_LOG")),
    ],
)
async def test_no_error_holds_a_traceback_or_a_path(server, monkeypatch, caplog, fault, told):
    game, ann = await server.table("ann", bots=["buyer"])
    prompt = await (await ann.sit()).prompt()

    async def fail(request):
        raise fault

    monkeypatch.setattr(server.services.archive, "read_game", fail)
    monkeypatch.setattr(server.services.game, "perform", fail)
    stream = ann.play()
    await stream.write(PlayRequest(actions=[answer_to(prompt)]))
    calls = [stream, ann.act(action=answer_to(prompt)), ann.read_game(game_id=game), ann.get_statement(game_id=game)]
    for call in calls:
        assert await failure_of(call) == told
        assert not says_too_much(f"{await call.details()} {list(await call.trailing_metadata())}")
    assert says_too_much(str(fault))
    assert "/srv/rentier/log.sqlite" in caplog.text


async def test_reflection_lists_the_public_services_and_needs_no_token(server):
    ask = reflection_pb2_grpc.ServerReflectionStub(server.channel).ServerReflectionInfo
    [listing] = [each async for each in ask(iter([reflection_pb2.ServerReflectionRequest(list_services="")]))]
    names = {service.name for service in listing.list_services_response.service if service.name.startswith("rentier")}
    assert names == {
        f"rentier.v1.{name}Service" for name in ("Director", "Identity", "Ladder", "Lobby", "Notice", "Play", "Watch")
    }
