"""No setting of the wall clock brings a revoked token back, or ends a good one for ever."""

import pytest

from rentier.account import sweeper
from rentier.account.store import PARTITION_KEY
from rentier.gateway.revocations import Revocations
from rentier.platform.log import ACCOUNTS, partition_of
from rentier.platform.tokens import Identity, Tokens
from rentier.v1 import account_service_pb2 as api
from tests.identity.parts import DAY_MS, HOUR_MS, SECRET, accounts, ended, hook, hooks, issue
from tests.support.log_contract import latest, stored

STEPS_MS = [14 * HOUR_MS, 4000 * DAY_MS]


async def sweep(log, clock, times=1):
    """A start sweeps if the last sweep was an hour ago."""
    for _ in range(times):
        clock.now_ms += sweeper.SWEEP_MS
        async with accounts(log, clock) as account:
            await hooks(account)


async def kinds_stored(log):
    keys = latest(await stored(log, partition_of(log, ACCOUNTS, PARTITION_KEY)))
    return sorted(key.partition("/")[0] for key in keys if key != "swept_ms" and "*expired" not in key)


@pytest.fixture
def _sure_after_three_sweeps(monkeypatch):
    monkeypatch.setattr(sweeper, "SWEEPS_TO_BE_SURE", 3)


@pytest.mark.parametrize("step_ms", STEPS_MS)
async def test_a_step_forward_and_back_changes_nothing(log, clock, step_ms):
    async with accounts(log, clock) as account:
        bad, good = [await issue(account, clock, "director", life_s=3600) for _ in range(2)]
        await hook(account, "kept", good)
        await account.revoke(api.RevokeRequest(token=bad.claims()))
    true_ms, clock.now_ms = clock.now_ms, clock.now_ms + step_ms
    await sweep(log, clock, 2)
    async with accounts(log, clock) as account:
        await (gateway := Revocations(account)).catch_up()
        clock.now_ms = true_ms
        await gateway.catch_up()
        assert [gateway.ends(bad), gateway.ends(good)] == [True, False]
    async with accounts(log, clock) as account:
        assert (await ended(account, bad, good), await hooks(account)) == ([True, False], ["kept"])


@pytest.mark.parametrize("step_ms", STEPS_MS)
async def test_a_token_issued_while_the_clock_was_ahead_is_revoked_after_a_restart(log, clock, step_ms):
    clock.now_ms += step_ms
    async with accounts(log, clock) as account:
        early = await issue(account, clock, "player", "Ada")
    clock.now_ms -= step_ms
    async with accounts(log, clock) as account:
        await account.revoke(api.RevokeRequest(player_id=early.player_id))
        later = await issue(account, clock, "player", "Ada", life_s=3600)
        assert await ended(account, early, later) == [True, False]
        assert (later.expires_ms, later.life_ms) == (clock() + HOUR_MS, HOUR_MS)


@pytest.mark.usefixtures("_sure_after_three_sweeps")
async def test_old_records_are_deleted_and_their_tokens_stay_ended_if_the_clock_goes_back(log, clock):
    async with accounts(log, clock) as account:
        bad, idle = [await issue(account, clock, "director", life_s=3600) for _ in range(2)]
        await hook(account, "idle", idle)
        await account.revoke(api.RevokeRequest(token_id=bad.token_id))
    then_ms, clock.now_ms = clock.now_ms, clock.now_ms + DAY_MS
    await sweep(log, clock, 2)
    assert await kinds_stored(log) == ["revocation", "tokens", "tokens", "webhook"]
    await sweep(log, clock)
    assert await kinds_stored(log) == []
    clock.now_ms = then_ms
    async with accounts(log, clock) as account:
        assert await ended(account, bad, await issue(account, clock, "director")) == [True, False]


@pytest.mark.usefixtures("_sure_after_three_sweeps")
async def test_one_wrong_reading_of_the_clock_deletes_nothing(log, clock):
    async with accounts(log, clock) as account:
        good = await issue(account, clock, "director")
    await sweep(log, clock, 2)
    clock.now_ms += STEPS_MS[-1]
    await sweep(log, clock)
    clock.now_ms -= STEPS_MS[-1]
    async with accounts(log, clock) as account:
        assert (await ended(account, good), await kinds_stored(log)) == ([False], ["tokens"])


@pytest.mark.usefixtures("_sure_after_three_sweeps")
async def test_a_renewal_made_while_the_clock_was_ahead_does_not_outlast_its_revocation(log, clock):
    async with accounts(log, clock) as account:
        first = await issue(account, clock, "spectator")
        clock.now_ms += STEPS_MS[-1]
        await account.renew(api.RenewRequest(claims=first.claims()))
        renewal, clock.now_ms = first.renewed(clock()), clock() - STEPS_MS[-1]
        await account.revoke(api.RevokeRequest(token=first.claims()))
    clock.now_ms += 400 * DAY_MS
    await sweep(log, clock, 3)
    async with accounts(log, clock) as account:
        assert await ended(account, renewal) == [True]


@pytest.mark.usefixtures("_sure_after_three_sweeps")
async def test_links_that_outlive_a_handover_by_years_still_end_with_the_successor(log, clock):
    async with accounts(log, clock) as account:
        director, successor = [await issue(account, clock, "director") for _ in range(2)]
        wanted = api.IssueLinksRequest(issuer=director.claims(), event_id="cup", players=[{"player_id": "p1"}])
        link = await Tokens(SECRET, clock).verify((await account.issue_links(wanted)).tokens[0])
        await account.revoke(api.RevokeRequest(token=director.claims(), successor=successor.claims()))
        clock.now_ms += 800 * DAY_MS
        await account.renew(api.RenewRequest(claims=link.claims()))
    await sweep(log, clock, 3)
    async with accounts(log, clock) as account:
        assert (await account.revoke(api.RevokeRequest(token_id=successor.token_id))).report.links == 1
        assert await ended(account, link.renewed(clock())) == [True]


@pytest.mark.parametrize("step_ms", [14 * HOUR_MS, -14 * HOUR_MS])
async def test_an_outside_subject_is_revoked_by_the_issuers_time_and_can_log_in_again(log, clock, step_ms):
    def login(at_ms):
        return Identity(token_id="o" + "a" * 24, role=1, issued_ms=at_ms, expires_ms=at_ms + DAY_MS, untraced=True)

    used, true_ms = login(clock()), clock()
    async with accounts(log, clock) as account:
        await account.note_tokens(api.NoteTokensRequest(tokens=[used.claims()]))
        clock.now_ms += step_ms
        await issue(account, clock, "spectator")
    clock.now_ms = min(clock(), true_ms)
    async with accounts(log, clock) as account:
        await account.revoke(api.RevokeRequest(token_id=used.token_id))
        assert await ended(account, used, login(true_ms + 1000)) == [True, False]
