"""Tokens and webhooks as they were stored before tokens named their issuer; and an outside issuer's tokens."""

from dataclasses import replace

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from rentier.account.store import PARTITION_KEY
from rentier.platform.clock import system_clock
from rentier.platform.log import ACCOUNTS, partition_of
from rentier.platform.tokens import Tokens
from rentier.platform.tokens.codes import Codes
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import ListTokensRequest
from tests.identity import parts
from tests.identity.parts import DAY_MS, SECRET, accounts, ended, holder, hooks, issue, revoked
from tests.support.gateway import Caller, serving
from tests.support.hosting import until
from tests.support.log_contract import owning

DEE, SAM, ADA = ("t" + letter * 16 for letter in "dsb")


async def old_token(clock, id_, role, **more):
    tokens, now_s = Tokens(SECRET, clock), clock() / 1000
    claims = {"aud": "rentier-gateway", "jti": id_, "role": role, "event": "cup", "renewable": True, **more}
    return await tokens.verify(jwt.encode(claims | {"iat": now_s, "exp": now_s + 86400}, tokens.derive("tokens")))


async def store(log, **records):
    async with owning(log, partition_of(log, ACCOUNTS, PARTITION_KEY)) as appender:
        await appender.append([(key, api.AccountRecord(**x).SerializeToString()) for key, x in records.items()], b"")


def test_an_events_first_code_is_what_it_always_was(clock):
    assert Codes(Tokens(SECRET, clock), lambda event_id: 0).code_of("phpce5fm") == "phpce5fm-jfx6-nytx-szen"


async def test_an_old_revocation_ends_a_director_and_their_deputy_and_leaves_their_links(log, clock):
    revocation = {"token_id": DEE, "before_ms": 2**63 - 1, "until_ms": clock() + DAY_MS, "made_ms": clock()}
    await store(log, **{f"revocation/{DEE}//": {"revocation": revocation}})
    holders = [await old_token(clock, id_, "director") for id_ in (DEE, f"{DEE}.{SAM}")]
    async with accounts(log, clock) as account:
        assert await ended(account, *holders, await old_token(clock, ADA, "player", sub="p1")) == [True, True, False]


async def test_an_old_director_takes_along_what_they_issue_from_now_on_and_the_rest_is_pointed_out(log, clock):
    director, deputy = [await old_token(clock, id_, "director") for id_ in (DEE, f"{DEE}.{SAM}")]
    async with accounts(log, clock) as account:
        wanted = api.DelegateTokenRequest(issuer=deputy.claims(), wanted={"role": 1, "event_id": "cup"})
        new = await Tokens(SECRET, clock).verify((await account.delegate_token(wanted)).token)
        report = (await account.revoke(api.RevokeRequest(token_id=DEE))).report
        assert (report.other_tokens, report.may_have_untraced) == (2, True)
        assert await ended(account, director, deputy, new) == [True] * 3


async def test_an_events_untraced_links_are_revoked_together_with_their_renewals_and_webhooks(log, clock):
    owners = {"here": "cup/p1", "there": "open/p1", "directors": DEE}
    await store(log, **{f"webhook/{id_}": {"webhook": {"webhook_id": id_, "owner": x}} for id_, x in owners.items()})
    link, spectator = await old_token(clock, ADA, "player", sub="p1"), await old_token(clock, SAM, "spectator")
    kept = [
        await old_token(clock, DEE, "director"),
        await old_token(clock, "tada", "player", sub="ada"),  # from the event's code
        replace(link, token_id="t" + "e" * 16, event_id="open"),
    ]
    async with accounts(log, clock) as account:
        renewed = (await account.renew(api.RenewRequest(claims=link.claims()))).token
        kept.append(await issue(account, clock, "player", "", "cup", player_id="p1"))
        report = (await account.revoke(api.RevokeRequest(untraced=True, event_id="cup"))).report
        assert (report.links, report.webhooks, await hooks(account)) == (1, 1, ["directors", "there"])
        assert await ended(account, link, await Tokens(SECRET, clock).verify(renewed), spectator) == [True] * 3
        assert not any(await ended(account, *kept))


async def test_an_old_webhook_gets_the_longest_life_of_a_token_once_and_then_follows_its_owners_renewals(log, clock):
    await store(log, **{"webhook/w": {"webhook": {"webhook_id": "w", "owner": DEE}}})

    async def days_left(account):
        return ((await account.find_webhooks(api.FindWebhooksRequest())).webhooks[0].expires_ms - clock()) / DAY_MS

    async with accounts(log, clock) as account:
        assert await days_left(account) == 366
    clock.now_ms += 365 * DAY_MS + DAY_MS // 2
    async with accounts(log, clock) as account:
        assert await days_left(account) == 0.5
        await account.renew(api.RenewRequest(claims=(await old_token(clock, DEE, "director")).claims()))
        assert await days_left(account) == 1


async def test_a_link_that_a_restored_backup_lacks_is_put_on_record_when_it_is_renewed(log, clock):
    link = replace(await old_token(clock, f"{ADA}_2", "player", sub="p3"), issuer_id=DEE, untraced=False)
    async with accounts(log, clock) as account:
        for each in (link, replace(link, token_id=f"{ADA}_4", player_id="p5")):
            await account.renew(api.RenewRequest(claims=each.claims()))
        listed = (await account.list_tokens(ListTokensRequest(include_ended=True))).tokens
        assert [(each.grant.token_id, each.grant.player_id) for each in listed] == [
            (f"{ADA}_2", "p3"),
            (f"{ADA}_4", "p5"),
        ]
        assert (await account.revoke(api.RevokeRequest(token_id=DEE))).report.links == 2


async def test_an_outside_director_is_listed_once_seen_and_takes_along_only_what_they_issued_before(tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    (keys := tmp_path / "issuer.pem").write_bytes(parts.pem_of(key))

    def log_in(ahead_s):
        claims = {"iat": system_clock() // 1000 + ahead_s, "rentier_role": "director", "name": "Deirdre"}
        return Caller(served.channel, parts.outside_token(key, system_clock(), **claims))

    async def outsiders():
        return [each.grant.token_id for each in (await operator.list_tokens()).tokens if each.untraced]

    async with serving(tmp_path, issuer=parts.ISSUER, issuer_audience=parts.AUDIENCE, issuer_keys=str(keys)) as served:
        (event, _), operator = await parts.announce(served), await served.caller("operator")
        first = log_in(30)  # the issuer's clock is ahead
        assert [(await first.get_grant()).grant.token_id] == await until(outsiders)
        before = await holder(served, first.issue_token(role="ROLE_SPECTATOR", event_id=event))
        await operator.revoke_token(token_id=(await outsiders())[0])
        after = await holder(served, log_in(50).issue_token(role="ROLE_SPECTATOR", event_id=event))
        assert await revoked(first, before, after) == [True, True, False]
    assert b"Deirdre" not in parts.bytes_in(tmp_path)
