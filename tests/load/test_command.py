import signal
import socket
import time

import pytest

from rentier.cli.operating.load import target_of
from rentier.errors import InputError
from rentier.server.data_folder import DataFolder
from tests.client.hosts import host_on_a_thread
from tests.load.targets import target_for
from tests.support.certificates import make_certificate
from tests.support.command import answer, rentier, start

SMALL = ("load", "--games", 3, "--warm-up", 0, "--seconds", 1, "--verify")


def test_only_a_server_that_is_named_gets_a_load(monkeypatch):
    monkeypatch.setenv("RENTIER_SERVER", "127.0.0.1:1")
    monkeypatch.setenv("RENTIER_TOKEN", "secret")
    assert target_of(None, None, False, None, None) is None
    assert target_of("127.0.0.1:2", None, False, None, None).token == "secret"
    with pytest.raises(InputError, match="go with --server"):
        target_of(None, "secret", False, None, None)
    monkeypatch.delenv("RENTIER_TOKEN")
    with pytest.raises(InputError, match="operator's token"):
        target_of("127.0.0.1:2", None, False, None, None)


@pytest.mark.long
def test_its_own_server_heeds_no_setting_and_leaves_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        address = f"127.0.0.1:{decoy.getsockname()[1]}"
        env = {"TMPDIR": str(tmp_path), "RENTIER_SERVER": address, "RENTIER_KAFKA": address}
        report = answer(*SMALL, "--rate", 30, env=env, cwd=tmp_path)
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()
    assert (report["ok"], report["connections"], report["verified"]["faults"]) == (True, 12, [])
    assert report["verified"]["moves"] > report["moves"]
    assert list(report["acknowledgement_ms"].values()) == sorted(report["acknowledgement_ms"].values())
    assert not list(tmp_path.iterdir())


@pytest.mark.long
def test_its_own_server_ends_with_it(tmp_path):
    with start("load", "--games", 2, "--seconds", 600, env={"TMPDIR": str(tmp_path)}) as load:
        while not any(DataFolder(folder).served_at() for folder in tmp_path.iterdir() if folder.is_dir()):
            assert load.poll() is None
            time.sleep(0.1)
        load.send_signal(signal.SIGTERM)
        _, errors = load.communicate()  # the server shares this pipe, so it has ended too
    assert (load.returncode, errors, list(tmp_path.iterdir())) == (130, "", [])


@pytest.mark.long
def test_it_loads_a_named_server_over_tls(tmp_path):
    certificate, key = make_certificate(tmp_path / "server")
    with host_on_a_thread(tmp_path / "data", tls_cert_file=certificate, tls_key_file=key) as host:
        run = rentier(*SMALL, "--server", host.address, "--token", target_for(host).token, "--tls-ca-file", certificate)
    assert run.status == 0, run.err
    assert "each is in its log once" in run.out


@pytest.mark.long
def test_a_server_that_does_not_answer_is_one_sentence():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{closed.getsockname()[1]}"
        run = rentier("load", "--server", server, "--token", "x", "--patience", 0.1)
    assert run.refusal(1) == f"No rentier answers at {server}."
