import asyncio

from rentier.account.desk import MARGIN_MS, SWEEP_MS
from rentier.account.shelf import HOME
from rentier.account.webhooks import MOST_PER_OWNER
from rentier.gateway.revocations import Revocations
from rentier.log import ACCOUNTS, partition_of
from rentier.runtime.paging import every_page
from rentier.tokens import ids
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import IssueTokenRequest
from tests.identity.parts import DAY_MS, accounts, bytes_in, issue, reason_of
from tests.support.hosting import in_background, until
from tests.support.log_contract import latest, owning, stored

ADA = {"player_id": "ada", "name": "Ada", "email": "ada@example.org", "event_id": "cup"}


async def hook(account, id_, owner, **more):
    request = api.SaveWebhookRequest(webhook={"webhook_id": id_, "owner": owner, **more})
    return (await account.save_webhook(request)).webhook


async def hooks(account, owner=""):
    return [each.webhook_id for each in (await account.find_webhooks(api.FindWebhooksRequest(owner=owner))).webhooks]


async def ended(account, *holders):
    await (copy := Revocations(account)).catch_up()
    return [copy.is_revoked(who) for who in holders]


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


async def test_a_revocation_is_kept_until_its_tokens_have_expired_and_no_longer(log, clock):
    async with accounts(log, clock) as account:
        short, unknown = await issue(account, clock, "spectator"), await issue(account, clock, "spectator")
        for who, remaining_ms in ((short, DAY_MS), (unknown, 0), (unknown, 1)):
            await account.revoke(api.RevokeRequest(token_id=who.token_id, remaining_ms=remaining_ms))

    async def keys_if_swept():
        records = latest(await stored(log, partition_of(log, ACCOUNTS, HOME)))
        return api.AccountRecord.FromString(records.get("swept_ms", b"")).swept_ms == clock() and {*records}

    async def keys_after_a_sweep():
        async with accounts(log, clock):
            return await until(keys_if_swept)

    clock.now_ms += DAY_MS
    assert len(await keys_after_a_sweep()) == 3
    clock.now_ms += MARGIN_MS + SWEEP_MS
    assert await keys_after_a_sweep() == {f"revocation/{unknown.token_id}//", "swept_ms"}
    clock.now_ms += 366 * DAY_MS
    assert await keys_after_a_sweep() == {"swept_ms"}


async def test_a_gateway_waits_for_the_service_and_then_hears_of_every_revocation(log, clock, monkeypatch):
    monkeypatch.setattr("rentier.account.service.MOST_LINES", 2)
    async with accounts(log, clock) as account:
        *early, late = [await issue(account, clock, "spectator") for _ in range(6)]
        await asyncio.gather(*(account.revoke(api.RevokeRequest(token_id=who.token_id)) for who in early))
    copy = Revocations(account)

    async def has_heard():
        return copy.is_revoked(late)

    owners = (account.writers[0].own(number) for number in range(log.partition_count))
    async with in_background(copy.run()), in_background(*owners):
        await copy.ready()
        assert [copy.is_revoked(who) for who in (*early, late)] == [True] * 5 + [False]
        await account.revoke(api.RevokeRequest(token_id=late.token_id))
        await until(has_heard)


async def test_erasing_leaves_nothing_of_a_player_in_the_folder_and_cannot_be_undone_by_a_retry(log, clock, tmp_path):
    request = api.RegisterPlayerRequest(player=ADA)
    async with accounts(log, clock) as account:
        token = (await account.register_player(request)).token
        clock.now_ms += 5
        assert (await account.register_player(request)).token == token
        await hook(account, "hers", "cup/ada", url="https://example.org/ada")
        await hook(account, "his", "cup/bob")
        assert b"ada@example.org" in bytes_in(tmp_path)
        erasures = [(await account.erase(api.EraseRequest(player_id="ada"))).had_account for _ in range(2)]
        assert (erasures, await hooks(account)) == ([True, False], ["his"])
        assert await reason_of(account.register_player(request)) == "TOKEN_REVOKED"
        assert b"example.org" not in bytes_in(tmp_path)


async def test_webhooks_are_stored_once_and_capped_for_each_owner(log, clock):
    async with accounts(log, clock) as account:
        for number in range(MOST_PER_OWNER):
            await hook(account, f"w{number}", "t1", url="first", created_ms=-number)
        assert (await hook(account, "w0", "t1", url="second")).url == "first"
        assert await reason_of(hook(account, "more", "t1")) == "WEBHOOK_LIMIT"
        await hook(account, "other", "t2")
        for _ in range(2):
            await account.drop_webhook(api.DropWebhookRequest(webhook_id="w3"))
    async with accounts(log, clock) as account:
        assert await hooks(account, "t1") == [f"w{n}" for n in reversed(range(MOST_PER_OWNER)) if n != 3]


async def test_a_revoked_token_takes_its_webhooks_and_its_deputies_with_it(log, clock):
    async with accounts(log, clock) as account:
        for owner in ("t1", "t1.t2", "t3", "/ada", "cup/ada"):
            await hook(account, owner, owner)
        await account.revoke(api.RevokeRequest(token_id="t1"))
        await account.revoke(api.RevokeRequest(token_id="t3", event_id="cup"))
        await account.revoke(api.RevokeRequest(player_id="ada", event_id="cup"))
        assert await hooks(account) == ["t3", "/ada"]


async def test_a_record_that_cannot_be_read_is_reported_and_holds_up_no_other(log, clock, caplog):
    async with accounts(log, clock) as account:
        ada = await issue(account, clock, "player", "Ada")
    async with owning(log, partition_of(log, ACCOUNTS, HOME)) as stranger:
        await stranger.append([("junk", b"\xff junk")], b"")
    async with accounts(log, clock) as account:
        assert (await issue(account, clock, "player", "Ada")).player_id == ada.player_id
    assert "The record of 'junk'" in caplog.text
