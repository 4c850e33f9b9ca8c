"""Notices on a real broker and database."""

import asyncio
import secrets

import pytest

from rentier.platform.runtime.postgres import PostgresDatabase
from rentier.v1.identity_pb2 import IssueTokenRequest
from tests.notifications.projection_contract import Contract
from tests.notifications.reading import LASTING, heard, ids, inbox_of, resigned_game
from tests.notifications.receiver import ALLOWED, receiving
from tests.public.test_ports import assert_is_only_for_players
from tests.support.gateway import Caller, channel_to


@pytest.fixture
async def database(servers):
    database = PostgresDatabase(f"{servers[1].url.rpartition('/')[0]}/test_{secrets.token_hex(4)}")
    yield database
    await database.close()


class TestOnPostgres(Contract):
    pass


class Front:
    def __init__(self, accounts, channel):
        self._accounts, self._channel = accounts, channel

    async def caller(self, role, name=""):
        issued = await self._accounts.issue_token(IssueTokenRequest(role=f"ROLE_{role.upper()}", name=name))
        return Caller(self._channel, issued.token, issued.grant)


async def test_a_stream_and_webhooks_carry_on_when_a_copy_of_the_service_goes(rig):
    rig.env["RENTIER_WEBHOOKS_ALLOW"] = ALLOWED
    groups = "account archive auction bank game gateway tournament", "notification", "notification"
    await asyncio.to_thread(rig.start, *groups)
    async with rig.services() as services, channel_to(rig.processes[0].address) as channel, receiving() as receiver:
        await assert_is_only_for_players(channel, rig.folder / "keys/cluster.secret")
        server = Front(services.account, channel)
        ann = await server.caller("player", "ann")
        # With these, each copy is all but sure to serve some.
        paths = [f"/{number}" for number in range(8)]
        hooks = {path: (await ann.create_webhook(url=receiver.url + path, filter=LASTING)).webhook for path in paths}
        stream = ann.watch_notices(filter=LASTING)
        first = await resigned_game(server, ann, "1")
        streamed, _ = await heard(stream, lambda notices: len(notices) >= len(first))
        await receiver.until(lambda: len(receiver.taken) == len(first) * len(hooks))

        receiver.answer = lambda post: 500
        await resigned_game(server, ann, "2")
        await receiver.until(lambda: len({post.path for post in receiver.posts if post.status == 500}) == len(hooks))
        await asyncio.to_thread(rig.copies("notification")[0].stop)
        receiver.answer = lambda post: 204
        await asyncio.to_thread(rig.answer, "rebuild")
        await resigned_game(server, ann, "3")

        notices = await inbox_of(ann)
        streamed += (await heard(stream, lambda more: len(streamed) + len(more) >= len(notices)))[0]
        await receiver.until(lambda: len(receiver.taken) >= len(notices) * len(hooks))
    assert ids(streamed) == ids(notices)
    for path, webhook in hooks.items():
        posts = [post for post in receiver.taken if post.path == path]
        assert sorted(post.id for post in posts) == ids(notices)
        assert all(post.verified(webhook.secret) for post in posts)
