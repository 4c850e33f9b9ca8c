"""The players' port answers no internal call and reads no large message, and commands find the port that does."""

from contextlib import asynccontextmanager

import pytest
from grpc import StatusCode, aio

from deploy.local.ports import free_port
from rentier.errors import InputError, UnavailableError
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS, PUBLIC_METHOD_FOR
from rentier.platform.rpc.referral import Referral, Target
from rentier.platform.settings import Settings
from rentier.server.cluster import Cluster
from rentier.server.data_folder import DataFolder
from rentier.v1.game_service_pb2 import ImportGameRequest, ListBotsRequest
from rentier.v1.identity_pb2 import RegisterRequest
from tests.support.gateway import channel_to, serving


async def assert_is_only_for_players(channel, secret_file):
    """Even for a holder of the secret."""
    header = Credentials(secret_file).header()
    for method in METHODS:
        for headers in ([], [header]):
            assert await channel.unary_unary(method.path)(b"", metadata=headers).code() == StatusCode.UNIMPLEMENTED
    call = channel.unary_unary(PUBLIC_METHOD_FOR[RegisterRequest].path)(bytes(2 << 20))
    # gRPC refuses the message by its stated length, so the gateway is never given it.
    assert await call.code() != StatusCode.OK
    assert "2,097,152" not in await call.details()


@asynccontextmanager
async def operating(address, folder):
    async with Cluster(address, Settings(data=folder)).hosting({}) as services:
        yield services


@pytest.mark.long
@pytest.mark.parametrize("has_a_fixed_port", [False, True])
async def test_neither_the_given_port_nor_the_folders_answers_an_internal_call(tmp_path, has_a_fixed_port):
    async with serving(tmp_path, internal_port=free_port() if has_a_fixed_port else None) as server:
        for address in (server.address, DataFolder(tmp_path).served_at()):
            async with channel_to(address) as channel, operating(address, tmp_path) as services:
                await assert_is_only_for_players(channel, tmp_path / "keys/cluster.secret")
                assert (await services.game.list_bots(ListBotsRequest())).bots


async def test_a_commands_first_call_may_be_large(tmp_path):
    async with serving(tmp_path) as server, operating(server.address, tmp_path) as services:
        with pytest.raises(InputError) as refusal:
            await services.game.import_game(ImportGameRequest(game_id="a-1-1", entries=[bytes(5 << 20)]))
    assert "limit of size" not in str(refusal.value)


async def test_a_command_follows_a_server_that_restarts_with_another_internal_port(tmp_path):
    port = free_port()
    async with serving(tmp_path):  # makes the secret
        pass
    async with operating(f"127.0.0.1:{port}", tmp_path) as services:
        for _ in range(2):
            async with serving(tmp_path, port=port):
                assert (await services.game.list_bots(ListBotsRequest())).bots


async def test_a_command_that_cannot_reach_the_internal_port_is_told_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(Referral, "target", lambda *_: Target(f"127.0.0.1:{free_port()}", uses_tls=False))
    async with serving(tmp_path) as server, operating(server.address, tmp_path) as services:
        with pytest.raises(UnavailableError, match=r"is for players.*RENTIER_INTERNAL_PORT"):
            await services.game.list_bots(ListBotsRequest())


async def test_only_a_holder_of_the_secret_is_told_the_port(tmp_path):
    async with serving(tmp_path) as server:
        notes = await server.channel.unary_unary(METHODS[0].path)(b"").trailing_metadata()
    assert notes == aio.Metadata(("rentier-wrong-secret", "1"))


@pytest.mark.parametrize(
    ("referral", "players", "internal"),
    [
        ((0, 5), ("example.org:1", True), ("127.0.0.1:5", False)),
        ((4, 0), ("127.0.0.1:1", False), ("127.0.0.1:4", False)),
        ((4, 5), ("[::1]:1", True), ("[::1]:4", True)),
        ((4, 5), ("127.0.0.1:1", False), ("127.0.0.1:5", False)),
    ],
)
def test_a_referral_stays_on_the_host_and_leaves_tls_only_for_loopback(referral, players, internal):
    assert Referral(*referral).target(Target(*players)) == internal
