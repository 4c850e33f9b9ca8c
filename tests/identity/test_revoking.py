"""Revoking a token ends all that it has issued, on a real server."""

import pytest

from tests.identity.parts import REVOKED, announce, bytes_in, holder, revoked, with_links
from tests.support.gateway import Caller, failure_of, serving

WRONG_ROLE, WRONG_EVENT = ("PERMISSION_DENIED", "WRONG_ROLE"), ("PERMISSION_DENIED", "WRONG_EVENT")
WRONG_CODE = ("PERMISSION_DENIED", "WRONG_CODE")


async def issued_by(served, issuer, role, **more):
    return await holder(served, issuer.issue_token(role=f"ROLE_{role.upper()}", **more))


def counts(response):
    return response.report.links, response.report.other_tokens, response.report.links_kept


async def test_all_that_a_director_has_issued_ends_with_them_and_is_counted(tmp_path):
    async with serving(tmp_path) as served:
        event, director, ada, bob = await with_links(served, "Ada", "Bob")
        operator = await served.caller("operator")
        spectator, deputy = [await issued_by(served, director, role) for role in ("spectator", "director")]
        deputys = await issued_by(served, deputy, "player", name="Ada")
        renewals = [await holder(served, each.renew_token()) for each in (spectator, bob)]
        others = await issued_by(served, operator, "player", name="Ada", event_id=event)
        stream = spectator.watch_tournament(tournament_id=event)
        await stream.read()
        ending = [director, ada, bob, spectator, deputy, deputys, *renewals]

        assert counts(await operator.revoke_token(token_id=director.grant.token_id, dry_run=True)) == (3, 2, 0)
        assert not any(await revoked(*ending))
        assert counts(await operator.revoke_token(token_id=director.grant.token_id)) == (3, 2, 0)
        assert all(await revoked(*ending))
        assert await failure_of(spectator.renew_token()) == REVOKED
        assert await failure_of(ada.direct(tournament_id=event, act={"withdraw": {}})) == REVOKED
        assert await failure_of(stream) == REVOKED
    async with serving(tmp_path) as served:
        after = await revoked(*(Caller(served.channel, each.token) for each in (*ending, others)))
        assert after == [True] * len(ending) + [False]


async def test_an_operator_takes_along_every_generation_of_tokens(served):
    event, _ = await announce(served)
    chain = [await served.caller("operator")]
    for role in ("operator", "operator", "director"):
        chain.append(await issued_by(served, chain[-1], role))
    chain.append(await issued_by(served, chain[-1], "player", name="Ada", event_id=event))
    assert counts(await chain[0].revoke_token(token=chain[1].token)) == (1, 2, 0)
    assert await revoked(*chain) == [False, True, True, True, True]


async def test_a_handover_keeps_the_links_until_the_last_successor_is_revoked(tmp_path):
    async with serving(tmp_path) as served:
        event, director, ada = await with_links(served, "Ada")
        second, third = [await served.caller("director", event_id=event) for _ in range(2)]
        spectator, deputy = [await issued_by(served, director, role) for role in ("spectator", "director")]
        bob = await issued_by(served, deputy, "player", name="Bob")
        assert counts(await director.revoke_token(successor=second.grant.token_id)) == (0, 2, 2)
        assert await revoked(director, spectator, deputy, ada, bob) == [True, True, True, False, False]
        ada = await holder(served, ada.renew_token())
        await bob.revoke_token(token=director.token)  # whoever has left still has their old token
        assert counts(await third.revoke_token(token_id=second.grant.token_id, successor=third.token)) == (0, 0, 2)
        assert await revoked(ada, bob) == [False, False]
    async with serving(tmp_path) as served:
        assert counts(await Caller(served.channel, third.token).revoke_token()) == (2, 0, 0)
        assert await revoked(*(Caller(served.channel, each.token) for each in (ada, bob))) == [True, True]


async def test_a_handover_that_was_a_mistake_is_undone_by_revoking_again(served):
    event, director, ada = await with_links(served, "Ada")
    successor = await served.caller("director", event_id=event)
    await director.revoke_token(successor=successor.token)
    assert counts(await successor.revoke_token(token=director.token)) == (1, 0, 0)
    assert await revoked(ada, successor) == [True, False]


async def test_an_operator_changes_tokens_and_nobody_else_notices(served):
    old = await served.caller("operator")
    director, new = [await issued_by(served, old, role) for role in ("director", "operator")]
    await old.revoke_token(successor=new.token)
    assert await revoked(old, new, director) == [True, False, False]
    assert counts(await new.revoke_token()) == (0, 1, 0)
    assert await revoked(director) == [True]


async def test_a_handover_needs_a_successor_who_can_take_over(served):
    event, director, ada = await with_links(served, "Ada")
    elsewhere = await served.caller("director", event_id=(await announce(served))[0])
    deputy, gone = await issued_by(served, director, "director"), await served.caller("director", event_id=event)
    await gone.revoke_token()
    for successor, reason in (
        ("t" + "a" * 16, "NOT_FOUND"),
        ("junk", "INVALID_REQUEST"),
        (ada.token, "INVALID_REQUEST"),
        (elsewhere.token, "WRONG_EVENT"),
        *((each.token, "BAD_SUCCESSOR") for each in (director, deputy, gone)),
    ):
        assert (await failure_of(director.revoke_token(successor=successor)))[1] == reason
    assert await failure_of(ada.revoke_token(token=director.token, successor=elsewhere.token)) == WRONG_ROLE
    assert await revoked(director, ada) == [False, False]


async def test_one_link_of_an_export_is_revoked_alone_and_not_counted_again(served):
    _, director, *links = await with_links(served, "Ada", "Bob", "Cy")
    await director.revoke_token(token_id=(await links[1].get_grant()).grant.token_id)
    assert await revoked(*links) == [False, True, False]
    assert counts(await director.revoke_token()) == (2, 0, 0)


async def test_tokens_are_listed_with_their_issuer_and_never_shown(served, tmp_path):
    event, director, *links = await with_links(served, "Ada", "Bob", "Cy")
    operator, page, listed = await served.caller("operator"), None, []
    await links[0].revoke_token()
    while page is None or page.next_page_token:
        page = await director.list_tokens(page_size=1, page_token=page and page.next_page_token)
        listed += page.tokens
    grants = [(await each.get_grant()).grant for each in (director, *links[1:])]
    assert sorted(each.grant.token_id for each in listed) == sorted(grant.token_id for grant in grants)
    theirs = await operator.list_tokens(issuer_id=director.grant.token_id, include_ended=True)
    assert [(each.state, each.issuer_name) for each in theirs.tokens] == [(3, "Dee"), (1, "Dee"), (1, "Dee")]
    [bobs] = (await operator.list_tokens(event_id=event, player_id=grants[1].player_id)).tokens
    assert (bobs.grant.token_id, bobs.grant.expires_ms) == (grants[1].token_id, grants[1].expires_ms)
    seen = (await operator.list_tokens(include_ended=True)).SerializeToString() + bytes_in(tmp_path)
    assert not any(each.token.rpartition(".")[2].encode() in seen for each in (director, operator, *links))
    assert await failure_of(director.list_tokens(event_id=(await announce(served))[0])) == WRONG_EVENT
    assert await failure_of((await served.caller("director")).list_tokens()) == WRONG_EVENT
    assert (await failure_of(operator.list_tokens(page_token="junk")))[1] == "BAD_PAGE_TOKEN"


async def test_erasure_takes_a_player_off_the_record_of_tokens(served, tmp_path):
    event, director, ada, bob = await with_links(served, "Ada", "Bob")
    named = await issued_by(served, director, "player", name="Cyrilla Quist")
    for caller, name in ((await served.caller("operator"), "Cyrilla Quist"), (director, "")):
        assert (await caller.list_tokens(player_id=named.grant.player_id)).tokens[0].grant.name == name
    for player in (named, ada):
        await player.erase_player()
    listed = (await director.list_tokens(event_id=event, include_ended=True)).tokens
    assert {each.grant.player_id for each in listed} == {"", (await bob.get_grant()).grant.player_id}
    assert b"Cyrilla" not in bytes_in(tmp_path)
    assert await revoked(ada, named, bob) == [True, True, False]


async def test_a_withdrawn_code_admits_nobody_and_a_new_one_does(tmp_path):
    async with serving(tmp_path) as served:
        (event, first), (_, other) = await announce(served, private=True), await announce(served)
        director, bob = await served.caller("director", event_id=event), await served.caller("player", "Bob")
        ada = await holder(served, served.stranger.register(code=first, name="Ada"))
        second, third = [(await director.replace_code()).code for _ in range(2)]
        assert (await director.get_code(tournament_id=event)).code == third
        assert await failure_of(bob.enter_tournament(code=first)) == WRONG_CODE
        await bob.enter_tournament(code=third)
        assert await revoked(ada) == [False]
    async with serving(tmp_path) as served:
        for code in (first, second):
            assert await failure_of(served.stranger.register(code=code, name="Cy")) == WRONG_CODE
        for code in (third, other):
            await served.stranger.register(code=code, name="Cy")


@pytest.mark.parametrize("call", ["create_webhook", "erase_player", "revoke_token"])
async def test_a_programs_token_does_nothing_beyond_its_game(served, call):
    game_id, ada = await served.table("Ada", bots=["buyer"])
    program = await served.caller("player", event_id=game_id, player_id=ada.grant.player_id)
    request = {"url": "http://127.0.0.1/"} if call == "create_webhook" else {"player_id": ada.grant.player_id}
    assert await failure_of(getattr(program, call)(**request)) == WRONG_ROLE


async def test_an_id_that_is_not_on_record_is_revoked_only_by_force(served):
    _, director, _ = await with_links(served, "Ada")
    for named in ({"token_id": "t" + "a" * 16}, {"player_id": "p2"}):
        assert await failure_of(director.revoke_token(**named)) == ("NOT_FOUND", "NOT_ON_RECORD")
        await director.revoke_token(**named, force=True)


async def test_a_director_sees_an_entrants_pseudonym_and_never_their_name(served):
    event, code = await announce(served, pseudonyms=True)
    ada = (await served.stranger.register(code=code, name="Ada")).grant.player_id
    director = await served.caller("director", event_id=event)
    assert [each.grant.name for each in (await director.list_tokens(player_id=ada)).tokens] == ["Player 1"]
