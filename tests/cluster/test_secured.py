import secrets

from deploy.local.kafka import LocalKafka
from deploy.local.ports import free_port
from tests.cluster.rig import Rig
from tests.support.certificates import make_certificate
from tests.support.command import answer, rentier, write_sheet


def test_a_tournament_over_tls_and_sasl_and_what_wrong_credentials_say(servers, tmp_path):
    certificate, key = make_certificate(tmp_path / "ours")
    (tmp_path / "store.pem").write_bytes(key.read_bytes() + certificate.read_bytes())
    address, password = f"127.0.0.1:{free_port()}", secrets.token_hex(8)
    login = f'org.apache.kafka.common.security.plain.PlainLoginModule required user_rentier="{password}";'
    broker = LocalKafka(
        tmp_path / "kafka",
        extra={
            "listeners": f"SASL_SSL://{address}",
            "sasl.enabled.mechanisms": "PLAIN",
            "listener.name.sasl_ssl.plain.sasl.jaas.config": login,
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": str(tmp_path / "store.pem"),
        },
    )
    try:
        with Rig(broker, servers[1], tmp_path / "cluster") as rig:
            settings = {"KAFKA": address, "KAFKA_PROTOCOL": "SASL_SSL", "KAFKA_SASL_MECHANISM": "PLAIN"}
            settings |= {"KAFKA_USERNAME": "rentier", "KAFKA_PASSWORD": password, "KAFKA_CA_FILE": str(certificate)}
            rig.env |= {f"RENTIER_{name}": value for name, value in settings.items()}
            rig.start("game tournament", "archive auction bank notification")
            call = ["tournament", "run", write_sheet(tmp_path / "sheet.csv", 4), "--rounds", 1, "--seed", 1]
            assert rig.answer(*call) == answer(*call, "--data", tmp_path / "embedded")
            assert all(password not in process.log_file.read_text() for process in rig.processes)

            stranger, _ = make_certificate(tmp_path / "theirs")
            for change, cause in (
                ({"RENTIER_KAFKA_PASSWORD": "wrong"}, "refuses the SASL mechanism, user name or password"),
                ({"RENTIER_KAFKA_SASL_MECHANISM": "SCRAM-SHA-512"}, "refuses the SASL mechanism"),
                ({"RENTIER_KAFKA_CA_FILE": str(stranger)}, "The certificate of Kafka"),
            ):
                assert cause in rentier("serve", "auction", env=rig.env | change, timeout=90).refusal()
    finally:
        broker.kill()
