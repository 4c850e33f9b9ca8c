"""`rentier serve` on the embedded log, which is enough to try its gRPC side."""

import json
import socket
import time
from contextlib import contextmanager
from pathlib import Path

import grpc
import jwt
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from deploy.local.ports import free_port
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS
from tests.support.certificates import make_certificate
from tests.support.command import answer, rentier, start

pytestmark = pytest.mark.long  # these start processes

SECRET = Path("rentier-data/keys/cluster.secret")


@contextmanager
def serving(*options, env=None):
    with start("serve", "--listen", "127.0.0.1:0", *options, env={"RENTIER_LOG_LEVEL": "info"} | (env or {})) as server:
        try:
            lines = map(json.loads, server.stderr)
            address = next(line["address"] for line in lines if line["event"] == "Listening.")
            next(line for line in lines if line["event"] == "Ready.")
            yield address
        finally:
            server.terminate()
            rest = server.communicate()[1]
    assert (server.returncode, json.loads(rest.splitlines()[-1])["event"]) == (0, "Stopped.")
    assert "Traceback" not in rest


def code_of(channel, method, headers):
    try:
        channel.unary_unary(method.path)(b"", timeout=30, metadata=headers)
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


def test_every_call_needs_a_live_token_made_with_the_secret_but_health_needs_none():
    internal = free_port()
    with (
        serving(env={"RENTIER_INTERNAL_PORT": str(internal)}) as address,
        grpc.insecure_channel(f"127.0.0.1:{internal}", [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        secret, claims = SECRET.read_text().strip(), {"aud": "rentier-cluster", "exp": time.time() + 60}
        tokens = [
            secret,
            jwt.encode(claims, "another secret of over thirty-two characters"),
            jwt.encode(claims, None, "none"),
            jwt.encode(claims | {"exp": time.time() - 600}, secret),
            jwt.encode({"aud": "rentier-cluster"}, secret),
            jwt.encode(claims | {"aud": "another"}, secret),
        ]
        for method in METHODS:
            for headers in ([], *([("authorization", f"Bearer {token}")] for token in tokens)):
                assert code_of(channel, method, headers) == grpc.StatusCode.UNAUTHENTICATED
            answered = code_of(channel, method, [Credentials(SECRET).header()]).name
            assert answered in ("OK", "NOT_FOUND", "INVALID_ARGUMENT", "FAILED_PRECONDITION"), method
        for name in ("", "liveness", "rentier.v1.GameService"):
            status = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=name)).status
            assert status == health_pb2.HealthCheckResponse.SERVING

        with socket.create_server(("127.0.0.1", 0)) as frozen:  # it takes connections, and never answers
            assert answer("status", "--server", f"127.0.0.1:{frozen.getsockname()[1]},{address}")["ok"]
        Path("other.secret").write_text("x" * 40)
        run = rentier("games", "--server", address, env={"RENTIER_SECRET_FILE": "other.secret"})
        assert "has another cluster secret" in run.refusal()
        assert "it is in use" in rentier("serve", "--listen", address, "--data", "second").refusal()
    assert f"No rentier answers at {address}" in rentier("games", "--server", address).refusal(1)


def test_over_tls_it_takes_an_import_and_gives_the_same_answers(hosted):
    certificate, key = map(str, make_certificate(Path("ours")))
    client = {"RENTIER_TLS_CA_FILE": certificate, "RENTIER_SECRET_FILE": "served/keys/cluster.secret"}
    with serving(
        "--data", "served", env=client | {"RENTIER_TLS_CERT_FILE": certificate, "RENTIER_TLS_KEY_FILE": key}
    ) as address:
        client["RENTIER_SERVER"] = address
        assert answer("import", env=client)["games"] == 6
        assert answer(*hosted.call, env=client) == hosted.result
        assert answer("statement", hosted.game, env=client) == answer("statement", hosted.game)
        assert answer("status", env=client)["ok"]
        assert "speaks only TLS" in rentier("games", env=client | {"RENTIER_TLS_CA_FILE": ""}).refusal(1)


@pytest.mark.parametrize(
    ("call", "settings", "cause"),
    [
        ("serve gaem", {}, "no service 'gaem'"),
        ("serve game", {}, "set RENTIER_KAFKA"),
        ("serve --listen 7600", {}, "--listen takes HOST:PORT"),
        ("serve", {"KAFKA_PARTITIONS": "many"}, "RENTIER_KAFKA_PARTITIONS is wrong"),
        ("serve", {"KAFKA_USERNAME": "ann", "KAFKA_PASSWORD": "pw"}, "a _PROTOCOL that starts with SASL"),
        ("serve bank", {"KAFKA": "127.0.0.1:1"}, "cluster.secret cannot be read"),
        ("games --server 127.0.0.1:1 --data d", {}, "not both"),
        ("status", {}, "Name the cluster"),
    ],
)
def test_a_wrong_setting_is_named(call, settings, cause):
    env = {f"RENTIER_{name}": value for name, value in settings.items()}
    assert cause in rentier(*call.split(), env=env, timeout=60).refusal()


def test_keys_are_made_once_and_rotated_on_request():
    first = answer("keys")
    secret = SECRET.read_text()
    assert answer("keys") == first
    assert answer("keys", "--rotate")["older"] == [first["current"]]
    assert (SECRET.read_text(), SECRET.stat().st_mode & 0o077) == (secret, 0)
