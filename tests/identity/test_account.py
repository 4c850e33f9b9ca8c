import asyncio
import secrets
from dataclasses import replace

import pytest

from rentier.account.service import AccountService
from rentier.account.store import PARTITION_KEY
from rentier.account.webhooks import MOST_PER_OWNER
from rentier.gateway.revocations import Revocations
from rentier.platform.log import ACCOUNTS, FencedError, partition_of
from rentier.platform.paging import every_page
from rentier.platform.tokens import Tokens, ids
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import IssueTokenRequest
from tests.identity.parts import DAY_MS, SECRET, accounts, bytes_in, ended, hook, hooks, issue, reason_of
from tests.support.hosting import in_background, until
from tests.support.log_contract import owning

ADA = {"player_id": "ada", "name": "Ada", "email": "ada@example.org", "event_id": "cup"}


async def test_a_name_is_one_player_in_any_case_and_after_a_restart(log, clock):
    async with accounts(log, clock) as account:
        first, in_a_cup = (
            await issue(account, clock, "player", "Ada"),
            await issue(account, clock, "player", "Ada", "c"),
        )
    async with accounts(log, clock) as account:
        again = await issue(account, clock, "player", " ADA ")
        assert (await issue(account, clock, "player", player_id=first.player_id)).name == "Ada"
        pages = every_page(account.list_players, api.ListPlayersRequest(page_size=1))
        assert [len(page.players) async for page in pages] == [1, 1]
    assert again.player_id == first.player_id != in_a_cup.player_id
    assert again.token_id != first.token_id
    assert ids.looks_like_a_player(first.player_id)
    assert not ids.is_of_a_sheet(first.player_id)


async def test_a_token_that_would_be_unsound_is_not_signed(log, clock):
    async with accounts(log, clock) as account:
        for fields, reason in (
            ({}, "INVALID_REQUEST"),
            ({"role": 9}, "INVALID_REQUEST"),
            ({"role": "ROLE_PLAYER"}, "INVALID_REQUEST"),
            ({"role": "ROLE_PLAYER", "player_id": "p1"}, "INVALID_REQUEST"),
            ({"role": "ROLE_PLAYER", "player_id": "cup/p1"}, "INVALID_REQUEST"),
            ({"role": "ROLE_DIRECTOR", "player_id": "ada"}, "INVALID_REQUEST"),
            ({"role": "ROLE_DIRECTOR", "event_id": "-1-1"}, "INVALID_REQUEST"),
            ({"role": "ROLE_SPECTATOR", "life_s": 367 * 86400}, "TOKEN_LIFE_LIMIT"),
        ):
            assert await reason_of(account.issue_token(IssueTokenRequest(**fields))) == reason


async def test_revoking_a_player_ends_the_tokens_so_far_even_within_a_millisecond(log, clock):
    async with accounts(log, clock) as account:
        before = await issue(account, clock, "player", "Ada")
        await account.revoke(api.RevokeRequest(player_id=before.player_id))
    async with accounts(log, clock) as account:
        after = await issue(account, clock, "player", "Ada")
        assert await ended(account, before, before.renewed(clock() + DAY_MS), after) == [True, True, False]


async def test_a_sheets_entrant_is_revoked_in_one_event_only(log, clock):
    async with accounts(log, clock) as account:
        here, there = [await issue(account, clock, "player", "", event, player_id="p1") for event in ("cup", "open")]
        assert await reason_of(account.revoke(api.RevokeRequest(player_id="p1"))) == "INVALID_REQUEST"
        await account.revoke(api.RevokeRequest(player_id="p1", event_id="cup"))
        assert await ended(account, here, there) == [True, False]


async def test_a_gateway_waits_for_the_service_and_then_hears_of_every_revocation(log, clock, monkeypatch):
    monkeypatch.setattr("rentier.account.service.MOST_LINES", 2)
    async with accounts(log, clock) as account:
        *early, late = [await issue(account, clock, "spectator") for _ in range(6)]
        await asyncio.gather(*(account.revoke(api.RevokeRequest(token_id=who.token_id)) for who in early))
    copy = Revocations(account)

    async def has_heard():
        return copy.ends(late)

    owners = (account.writers[0].own(number) for number in range(log.partition_count))
    async with in_background(copy.run()), in_background(*owners):
        await copy.ready()
        assert [copy.ends(who) for who in (*early, late)] == [True] * 5 + [False]
        await account.revoke(api.RevokeRequest(token_id=late.token_id))
        await until(has_heard)


async def test_erasing_leaves_nothing_of_a_player_in_the_folder_and_cannot_be_undone_by_a_retry(log, clock, tmp_path):
    request = api.RegisterPlayerRequest(player=ADA)
    async with accounts(log, clock) as account:
        token = (await account.register_player(request)).token
        clock.now_ms += 5
        assert (await account.register_player(request)).token == token
        await hook(account, "hers", await Tokens(SECRET, clock).verify(token), url="https://example.org/ada")
        await hook(account, "his", await issue(account, clock, "player", "Bob", "cup"))
        assert b"ada@example.org" in bytes_in(tmp_path)
        erasures = [(await account.erase(api.EraseRequest(player_id="ada"))).had_account for _ in range(2)]
        assert (erasures, await hooks(account)) == ([True, False], ["his"])
        assert await reason_of(account.register_player(request)) == "TOKEN_REVOKED"
        assert b"example.org" not in bytes_in(tmp_path)


async def test_webhooks_are_stored_once_and_capped_for_each_owner(log, clock):
    async with accounts(log, clock) as account:
        one, other = [await issue(account, clock, "director") for _ in range(2)]
        for number in range(MOST_PER_OWNER):
            await hook(account, f"w{number}", one, url="first", created_ms=-number)
        assert (await hook(account, "w0", one, url="second")).url == "first"
        assert await reason_of(hook(account, "more", one)) == "WEBHOOK_LIMIT"
        await hook(account, "other", other)
        for _ in range(2):
            await account.drop_webhook(api.DropWebhookRequest(webhook_id="w3"))
    async with accounts(log, clock) as account:
        assert await hooks(account, one.holder) == [f"w{n}" for n in reversed(range(MOST_PER_OWNER)) if n != 3]


@pytest.mark.parametrize("asked", [True, False])
async def test_a_replaced_owner_lists_no_revocations_and_stops_at_once(log, clock, monkeypatch, asked):
    monkeypatch.setattr("rentier.platform.runtime.committer.QUIET_S", 3600)
    old = AccountService(log, clock, Tokens(SECRET, clock), secrets.token_bytes)
    owner = asyncio.create_task(old.writers[0].own(partition_of(log, ACCOUNTS, PARTITION_KEY).number))
    await asyncio.sleep(0)
    who = await issue(old, clock, "spectator")
    async with accounts(log, clock) as new:
        await new.revoke(api.RevokeRequest(token_id=who.token_id))
        if asked:
            assert await reason_of(old.list_revocations(api.ListRevocationsRequest())) == "UNAVAILABLE"
    with pytest.RaisesGroup(FencedError):
        await asyncio.wait_for(owner, 60)


async def test_a_record_that_cannot_be_read_is_reported_and_holds_up_no_other(log, clock, caplog):
    async with accounts(log, clock) as account:
        ada = await issue(account, clock, "player", "Ada")
    async with owning(log, partition_of(log, ACCOUNTS, PARTITION_KEY)) as stranger:
        await stranger.append([("junk", b"\xff junk")], b"")
    async with accounts(log, clock) as account:
        assert (await issue(account, clock, "player", "Ada")).player_id == ada.player_id
    assert "The record of 'junk'" in caplog.text


async def test_a_webhook_ends_with_the_secret_that_signed_its_token(log, clock):
    async with accounts(log, clock) as account:
        ada = await issue(account, clock, "player", "Ada", "cup")
        outsider = replace(ada, token_id=ids.outside_id("Bo"), player_id="bo", untraced=True)
        await hook(account, "adas", ada)
        await hook(account, "outsiders", outsider)
    async with accounts(log, clock, b"n" * 64) as account:
        assert await hooks(account) == ["outsiders"]
    async with accounts(log, clock) as account:
        assert await hooks(account) == ["adas", "outsiders"]
    async with accounts(log, clock, b"n" * 64) as account:
        ada_again = replace(ada, token_id=ids.token_id(b"new secret"))
        assert (await hook(account, "adas", ada_again)).token_id == ada_again.token_id
        assert await hooks(account) == ["adas", "outsiders"]
