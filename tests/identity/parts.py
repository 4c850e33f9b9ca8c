"""The real services behind identity, on a clock that the test moves."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from typer.testing import CliRunner

from rentier.account.service import AccountService
from rentier.cli.app import app
from rentier.errors import RentierError, first_cause
from rentier.gateway.revocations import Revocations
from rentier.platform.tokens import Tokens
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import IssueTokenRequest
from tests.support.gateway import Caller, failure_of
from tests.support.hosting import in_background

SECRET = b"s" * 64
HOUR_MS, DAY_MS = 3600_000, 24 * 3600_000
REVOKED = ("UNAUTHENTICATED", "TOKEN_REVOKED")
ISSUER, AUDIENCE = "https://login.example.org/", "rentier"


class Clock:
    def __init__(self):
        self.now_ms = 1_700_000_000_000

    def __call__(self):
        return self.now_ms


@asynccontextmanager
async def accounts(log, clock, secret=SECRET):
    service = AccountService(log, clock, Tokens(secret, clock), secrets.token_bytes)
    async with in_background(*(service.writers[0].own(number) for number in range(log.partition_count))):
        yield service


async def issue(account, clock, role, name="", event_id="", **more):
    request = IssueTokenRequest(role=f"ROLE_{role.upper()}", name=name, event_id=event_id, **more)
    return await Tokens(SECRET, clock).verify((await account.issue_token(request)).token)


async def ended(account, *holders):
    await (copy := Revocations(account)).catch_up()
    return [copy.ends(who) for who in holders]


async def hook(account, id_, who, **more):
    request = api.SaveWebhookRequest(webhook={"webhook_id": id_, "owner": who.holder, **more}, maker=who.claims())
    return (await account.save_webhook(request)).webhook


async def hooks(account, owner=""):
    return [each.webhook_id for each in (await account.find_webhooks(api.FindWebhooksRequest(owner=owner))).webhooks]


async def announce(served, **setup):
    made = await (await served.caller("director")).create_tournament(setup=setup)
    return made.tournament_id, made.code


async def with_links(served, *names):
    """A private event's id, its director, and the links that they have exported for these entrants."""
    event, _ = await announce(served, private=True)
    director = await served.caller("director", "Dee", event)
    await director.direct(tournament_id=event, act={"enter": {"signups": [{"name": name} for name in names]}})
    links = (await director.export_links(tournament_id=event)).links
    return event, director, *(Caller(served.channel, link.token) for link in links)


async def rentier(*arguments, **options):
    """Runs a command in a thread of the test's own process, which saves starting an interpreter."""
    run = await asyncio.to_thread(CliRunner().invoke, app, [*map(str, arguments)], **options)
    if run.exception:
        raise first_cause(run.exception)
    assert (run.exit_code, run.stderr) == (0, "")
    return json.loads(run.stdout) if "--json" in arguments else run.stdout


async def holder(served, call):
    issued = await call
    return Caller(served.channel, issued.token, issued.grant)


async def revoked(*callers):
    return [await failure_of(caller.get_grant()) == REVOKED for caller in callers]


async def reason_of(call):
    with pytest.raises(RentierError) as refusal:
        await call
    assert str(refusal.value).endswith(".")
    return refusal.value.reason


def outside_token(key, now_ms, algorithm="ES256", kid=None, **claims):
    usual = {"iss": ISSUER, "aud": AUDIENCE, "sub": "ada@example.org", "iat": now_ms // 1000}
    claims = usual | {"exp": now_ms // 1000 + 3600} | claims
    given = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(given, key, algorithm, {"kid": kid} if kid else None)


def pem_of(key):
    return key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


def bytes_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
