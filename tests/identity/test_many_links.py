"""The record of tokens at the size of the largest field."""

import tracemalloc

import pytest

from rentier.account import handler
from rentier.v1 import account_service_pb2 as api
from tests.identity.parts import accounts, issue, reason_of


def page_of_links(director, start):
    players = [{"player_id": f"p{number}", "name": f"Player {number}"} for number in range(start, start + 500)]
    return api.IssueLinksRequest(issuer=director.claims(), event_id="cup", players=players)


@pytest.mark.long
async def test_200_000_links_take_little_memory_and_one_revocation(log, clock):
    async with accounts(log, clock) as account:
        director = await issue(account, clock, "director")
        [home] = [each for each in account.writers[0].handlers if each.lease.owns("accounts")]
        for start in range(0, 200_000, 500):
            home.issue_links(page_of_links(director, start))  # signing them would take most of the time
        await home.lease.durable()
    tracemalloc.start()
    try:
        async with accounts(log, clock) as account:
            await account.list_players(api.ListPlayersRequest())
            held_bytes, _ = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            assert (await account.revoke(api.RevokeRequest(token_id=director.token_id))).report.links == 200_000
            assert len((await account.list_revocations(api.ListRevocationsRequest())).revocations) == 1
    finally:
        tracemalloc.stop()
    assert held_bytes < 10 << 20


async def test_a_director_cannot_fill_the_record_without_end(log, clock, monkeypatch):
    monkeypatch.setattr(handler, "MOST_TOKENS_OF_AN_EVENT", 500)
    async with accounts(log, clock) as account:
        director, operator = [await issue(account, clock, role) for role in ("director", "operator")]
        await account.issue_links(page_of_links(director, 0))
        assert await reason_of(account.issue_links(page_of_links(director, 0))) == "TOKEN_LIMIT"
        assert len((await account.issue_links(page_of_links(operator, 0))).tokens) == 500
