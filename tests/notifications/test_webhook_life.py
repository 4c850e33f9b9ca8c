"""A webhook lasts as long as the token that made it."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from rentier.platform.clock import system_clock
from tests.identity.parts import AUDIENCE, ISSUER, announce, holder, outside_token, pem_of
from tests.notifications.reading import resigned_game
from tests.notifications.receiver import ALLOWED, receiving
from tests.support.gateway import Caller, serving
from tests.support.wall_clock import HOUR_MS, SteppedTime


async def is_told(server, receiver):
    """Whether an operator's webhook hears of a game as soon as one that is made later does."""
    before = len(receiver.posts)
    async with receiving() as witness:
        operator = await server.caller("operator")
        made = await operator.create_webhook(url=witness.url)
        await witness.until_taken(await resigned_game(server, await server.caller("player", "ann"), "1"))
        await operator.delete_webhook(webhook_id=made.webhook.webhook_id)
    return len(receiver.posts) > before


@pytest.mark.parametrize("renews", [False, True])
async def test_a_webhook_ends_with_its_token_unless_that_is_renewed(server, monkeypatch, renews):
    time, maker = SteppedTime(monkeypatch), await server.caller("operator", life_s=3 * 3600)
    async with receiving() as receiver:
        made = (await maker.create_webhook(url=receiver.url)).webhook
        assert (made.token_id, made.expires_ms) == (maker.grant.token_id, maker.grant.expires_ms)
        time.step(2 * HOUR_MS)
        if renews:
            await maker.renew_token()
        time.step(2 * HOUR_MS)
        assert await is_told(server, receiver) == renews
    assert len((await (await server.caller("operator")).list_webhooks()).webhooks) == renews


async def test_a_webhook_ends_with_the_director_who_issued_its_token_and_no_other_of_the_player(server):
    event, _ = await announce(server)
    director = await server.caller("director", event_id=event)
    link = await holder(server, director.issue_token(role="ROLE_PLAYER", name="ann"))
    own = await server.caller("player", "ann", event)
    async with receiving() as receiver:
        _, kept = [(await each.create_webhook(url=receiver.url)).webhook for each in (link, own)]
    assert (await director.revoke_token()).report.webhooks == 1
    assert [each.webhook.webhook_id for each in (await own.list_webhooks()).webhooks] == [kept.webhook_id]


async def test_the_same_request_with_a_later_token_moves_the_webhook_to_it(server):
    first, later = [await server.caller("player", "ann", life_s=life_s) for life_s in (3600, 7200)]
    async with receiving() as receiver:
        made = [(await each.create_webhook(request_id="r", url=receiver.url)).webhook for each in (first, later, first)]
    assert [each.token_id for each in made] == [each.grant.token_id for each in (first, later, later)]
    assert len({each.secret for each in made}) == 1


async def test_an_outside_issuers_next_token_carries_a_webhook_on(tmp_path, monkeypatch):
    key, time = ec.generate_private_key(ec.SECP256R1()), SteppedTime(monkeypatch)
    (keys := tmp_path / "issuer.pem").write_bytes(pem_of(key))
    settings = {"issuer": ISSUER, "issuer_audience": AUDIENCE, "issuer_keys": str(keys), "webhooks_allow": ALLOWED}

    def log_in():
        return Caller(server.channel, outside_token(key, system_clock(), rentier_role="operator"))

    async with serving(tmp_path, **settings) as server, receiving() as receiver:
        await log_in().create_webhook(url=receiver.url)
        time.step(2 * HOUR_MS)
        missed = await resigned_game(server, await server.caller("player", "bob"), "1")
        assert not await is_told(server, receiver)
        await log_in().get_grant()
        await receiver.until_taken(missed)
