"""The public IdentityService, on a real server."""

import asyncio
import secrets

from cryptography.hazmat.primitives.asymmetric import ec

from rentier.platform.clock import system_clock
from tests.identity.parts import (
    AUDIENCE,
    DAY_MS,
    ISSUER,
    REVOKED,
    announce,
    bytes_in,
    holder,
    outside_token,
    pem_of,
    revoked,
)
from tests.support.gateway import PATIENT, Caller, failure_of, serving
from tests.support.hosting import until

WRONG_ROLE, WRONG_EVENT = ("PERMISSION_DENIED", "WRONG_ROLE"), ("PERMISSION_DENIED", "WRONG_EVENT")
INVALID = ("INVALID_ARGUMENT", "INVALID_REQUEST")


async def test_a_stranger_with_a_code_gets_a_seat_in_a_private_game_and_a_token_for_it_alone(served):
    setup = {"bots": ["buyer"], "private": True, "clock": PATIENT, "max_rounds": 1}
    made, (other, _) = await (await served.caller("director")).create_game(setup=setup, seats=2), await announce(served)
    ada = await holder(served, served.stranger.register(code=made.code.upper(), name=" Ada ", email="ada@example.org"))
    assert (await ada.get_grant()).grant == ada.grant
    assert (ada.grant.event_id, ada.grant.name) == (made.event_id, "Ada")
    assert await failure_of(ada.enter_tournament(tournament_id=other)) == WRONG_EVENT
    await (await ada.sit()).play()
    await served.audited(made.game_id)
    assert not any(b"example.org" in entry for entry in await served.entries(made.game_id))


async def test_registering_again_gives_the_same_token_and_does_not_undo_a_revocation(served):
    _, code = await announce(served)
    request = {"code": code, "name": "Ada", "request_id": secrets.token_hex(8)}
    first, again = await asyncio.gather(*(holder(served, served.stranger.register(**request)) for _ in range(2)))
    assert first.token == again.token
    await first.revoke_token()
    assert await failure_of(served.stranger.register(**request)) == ("PERMISSION_DENIED", "TOKEN_REVOKED")


async def test_a_refused_registration_says_why_and_stores_no_address(served, tmp_path):
    _, code = await announce(served)
    await served.stranger.register(code=code, name="Ada")
    for change, failure in (
        ({"code": code[:-1]}, ("PERMISSION_DENIED", "WRONG_CODE")),
        ({"name": "ADA"}, ("FAILED_PRECONDITION", "NAME_TAKEN")),
        ({"name": " "}, INVALID),
        ({"email": "bob@example.org, eve@example.org"}, INVALID),
        ({"request_id": "1"}, INVALID),
        ({"nonce": bytes(33)}, INVALID),
    ):
        request = {"code": code, "name": "Bob", "email": "bob@example.org"} | change
        assert await failure_of(served.stranger.register(**request)) == failure
    assert b"bob@" not in bytes_in(tmp_path)


async def test_a_director_issues_only_within_their_event(served):
    (event, code), (other, _) = await announce(served, bots=["buyer"]), await announce(served)
    ada, outsider = await served.stranger.register(code=code, name="Ada"), await served.caller("player", "Bob")
    director, of_all = await served.caller("director", event_id=event), await served.caller("director")
    found = (await director.issue_token(role="ROLE_PLAYER", name="ada")).grant
    assert (found.player_id, found.event_id) == (ada.grant.player_id, event)
    assert (await director.issue_token(role="ROLE_PLAYER", name="Bob")).grant.player_id != outsider.grant.player_id
    assert (await of_all.issue_token(role="ROLE_SPECTATOR", event_id=f"{other}-1-1")).grant.event_id == other
    for issuer, request, reason in (
        (director, {"role": "ROLE_OPERATOR"}, "WRONG_ROLE"),
        (director, {"event_id": other}, "WRONG_EVENT"),
        (director, {"life_s": 91 * 86400}, "TOKEN_LIFE_LIMIT"),
        (director, {"role": "ROLE_PLAYER", "player_id": outsider.grant.player_id}, "NOT_FOUND"),
        (director, {"role": "ROLE_PLAYER", "player_id": "p1"}, "HOSTED_SEAT"),
        (of_all, {}, "WRONG_EVENT"),
        (of_all, {"event_id": "nonesuch"}, "NOT_FOUND"),
        (of_all, {"event_id": "-"}, "INVALID_REQUEST"),
        (outsider, {}, "WRONG_ROLE"),
    ):
        assert (await failure_of(issuer.issue_token(**{"role": "ROLE_SPECTATOR"} | request)))[1] == reason


async def test_nobody_outlasts_their_own_token_by_issuing_another(served):
    event, _ = await announce(served)
    for role in ("director", "operator"):
        brief = await served.caller(role, event_id=event, life_s=3600, fixed_life=True)
        for wanted in (role, "spectator"):
            spare = await holder(served, brief.issue_token(role=f"ROLE_{wanted.upper()}"))
            assert spare.grant.event_id == event
            assert spare.grant.expires_ms < brief.grant.expires_ms + DAY_MS
            assert await failure_of(spare.renew_token()) == ("PERMISSION_DENIED", "NOT_RENEWABLE")


async def test_a_revocation_ends_renewals_and_open_streams_and_outlives_a_restart(tmp_path):
    async with serving(tmp_path) as served:
        _, ada, bob = await served.table("Ada", "Bob")
        renewal = await holder(served, ada.renew_token())
        assert (renewal.grant.token_id, renewal.grant.player_id) == (ada.grant.token_id, ada.grant.player_id)
        player_stream = await renewal.sit()
        await player_stream.read()
        await bob.revoke_token(token=ada.token)
        assert await revoked(ada, renewal, bob) == [True, True, False]
        assert await failure_of(player_stream.stream) == REVOKED
    async with serving(tmp_path) as served:
        assert await revoked(*(Caller(served.channel, each.token) for each in (renewal, bob))) == [True, False]


async def test_a_revocation_reaches_only_as_far_as_its_makers_rights(served):
    event, code = await announce(served)
    director, operator = await served.caller("director", event_id=event), await served.caller("operator")
    ada, spectator = await served.caller("player", "Ada"), await served.caller("spectator")
    await ada.enter_tournament(code=code)
    id_ = ada.grant.player_id
    here = await holder(served, director.issue_token(role="ROLE_PLAYER", player_id=id_))
    assert await failure_of(here.erase_player()) == WRONG_EVENT
    for caller, request in ((spectator, {"player_id": ""}), (spectator, {"player_id": id_}), (ada, {"token_id": "t"})):
        assert await failure_of(caller.revoke_token(**request)) == WRONG_ROLE
    assert await failure_of(ada.revoke_token(token="junk")) == INVALID
    assert await failure_of(director.revoke_token(token_id=operator.grant.token_id)) == WRONG_EVENT
    await here.revoke_token(player_id=id_)
    await director.revoke_token(player_id=id_)
    assert await revoked(here, ada, operator) == [True, False, False]
    await operator.revoke_token(player_id=id_)
    assert await revoked(ada) == [True]


async def test_a_player_erases_themselves_and_only_an_operator_erases_another(served, tmp_path):
    _, code = await announce(served)
    ada, bob = [
        await holder(served, served.stranger.register(code=code, name=name, email=f"{name}@example.org"))
        for name in ("ada", "bob")
    ]
    for caller in (ada, await served.caller("director")):
        assert await failure_of(caller.erase_player(player_id=bob.grant.player_id)) == WRONG_ROLE
    await ada.erase_player()
    assert [address in bytes_in(tmp_path) for address in (b"ada@", b"bob@")] == [False, True]
    await (await served.caller("operator")).erase_player(player_id=bob.grant.player_id)
    assert await revoked(ada, bob) == [True, True]
    assert b"@example.org" not in bytes_in(tmp_path)


async def test_a_player_of_an_outside_issuer_plays_and_can_log_in_again_after_a_revocation(tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    (keys := tmp_path / "issuer.pem").write_bytes(pem_of(key))
    async with serving(tmp_path, issuer=ISSUER, issuer_audience=AUDIENCE, issuer_keys=str(keys)) as served:
        ada = Caller(served.channel, outside_token(key, system_clock(), name="ada@example.org"))
        made = await ada.create_game(setup={"bots": ["buyer"], "clock": PATIENT, "max_rounds": 1})
        await (await ada.sit()).play()
        assert not any(b"example.org" in entry for entry in await served.entries(made.game_id))
        await ada.revoke_token()
        assert await revoked(ada) == [True]

        async def log_in():
            now_ms = system_clock()
            again = Caller(served.channel, outside_token(key, now_ms, iat=now_ms / 1000))
            return None if await revoked(again) == [True] else again

        again = await until(log_in)
        await again.revoke_token(token=ada.token)
        assert await revoked(ada, again) == [True, False]
