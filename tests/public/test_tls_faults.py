"""An operator's command and a player's client both say when TLS is why nobody answers."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

from deploy.local.ports import free_port
from rentier.client import Client
from rentier.errors import RentierError
from rentier.platform.key_folder import ensure_secret
from rentier.platform.settings import Settings
from rentier.server.cluster import Cluster
from rentier.v1.operator_service_pb2 import GetStatusRequest
from tests.support.certificates import make_certificate
from tests.support.command import rentier


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """The address of each kind of server, and the file of each certificate."""
    folder = tmp_path_factory.mktemp("tls")
    kinds = {"good": {}, "misnamed": {"host_name": "other.test"}, "expired": {"days_left": -1}}
    files = {name: make_certificate(folder / name, **terms) for name, terms in kinds.items()}
    pairs = {name: [(key.read_bytes(), certificate.read_bytes())] for name, (certificate, key) in files.items()}
    credentials = {name: grpc.ssl_server_credentials(pair) for name, pair in pairs.items()}
    credentials["mutual"] = grpc.ssl_server_credentials(pairs["good"], pairs["good"][0][1], require_client_auth=True)
    server = grpc.server(ThreadPoolExecutor(1))
    ports = {name: server.add_secure_port("127.0.0.1:0", each) for name, each in credentials.items()}
    ports |= {"plain": server.add_insecure_port("127.0.0.1:0"), "absent": free_port()}
    server.start()
    yield {name: f"127.0.0.1:{port}" for name, port in ports.items()}, {name: each[0] for name, each in files.items()}
    server.stop(0).wait()


@pytest.mark.parametrize(
    ("server", "trusted", "cause"),
    [
        ("good", None, "speaks only TLS; "),
        ("plain", "good", "does not speak TLS; "),
        ("good", "misnamed", "certificate that is not trusted; "),
        ("misnamed", "misnamed", "certificate for another name; "),
        ("expired", "expired", "certificate that has expired"),
        ("mutual", "good", "asks for a TLS client certificate"),
        ("absent", "good", "No rentier answers"),
    ],
)
def test_the_cause_is_named(servers, server, trusted, cause):
    address, ca_file = servers[0][server], servers[1].get(trusted)
    ensure_secret(secret := Path("secret"))
    with pytest.raises(RentierError, match=cause):
        Cluster(address, Settings(secret_file=secret, tls_ca_file=ca_file)).ask(
            lambda services: services.operator.get_status(GetStatusRequest())
        )
    with pytest.raises(RentierError, match=cause):
        Client(address, token="any", ca_file=ca_file, patience_s=0)


@pytest.mark.long
def test_the_commands_say_it_in_one_sentence(servers):
    address = servers[0]["good"]
    ensure_secret(Path("secret"))
    status = rentier("status", "--server", address, env={"RENTIER_SECRET_FILE": "secret"}).refusal(1)
    assert status == f"{address} speaks only TLS; name its authority's certificate in RENTIER_TLS_CA_FILE."
    assert "speaks only TLS" in rentier("load", "--server", address, "--token", "any", "--patience", 0.1).refusal(1)
