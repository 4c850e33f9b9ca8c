"""What an operator sets, each as an environment variable that starts with RENTIER_. See docs/operations.md."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AliasChoices, Field, FilePath, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rentier.errors import InputError
from rentier.files import at_home
from rentier.platform.proxies import LOOPBACK, TrustedProxies

SECRET_FILE = "cluster.secret"
# Enough to keep the processors busy while some wait for their auctions. With all of a large round under way at once,
# each game would be scattered over the whole of the round's log, and a takeover would have them all to replay.
GAMES_AT_ONCE = 256


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="RENTIER_", env_ignore_empty=True)

    data: Path = Path("rentier-data")
    server: str | None = None
    keys: Path | None = None
    secret_file: Path | None = None
    advertise: str | None = None
    internal_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    deadline_s: Annotated[float, Field(ge=1, le=3600)] = 10
    games_at_once: Annotated[int, Field(ge=1)] = GAMES_AT_ONCE
    runner_cores: Annotated[int, Field(ge=0, le=1024)] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    database: SecretStr | None = None

    tls_cert_file: FilePath | None = None
    tls_key_file: FilePath | None = None
    tls_ca_file: FilePath | None = None
    tls_name: str | None = None

    issuer: str | None = None
    issuer_keys: str | None = None
    issuer_audience: str | None = None
    webhooks_allow: str | None = None
    guests: Literal["play", "watch", "nothing"] = "play"
    trusted_proxies: str = Field(
        default=LOOPBACK, validation_alias=AliasChoices("RENTIER_TRUSTED_PROXIES", "FORWARDED_ALLOW_IPS")
    )

    limit_calls_per_s: Annotated[int, Field(ge=1)] = 100
    limit_actions_per_s: Annotated[int, Field(ge=1)] = 5000
    limit_streams: Annotated[int, Field(ge=1)] = 32
    limit_games: Annotated[int, Field(ge=1, le=10**9)] = 100

    kafka: str | None = None
    kafka_prefix: Annotated[str, Field(pattern=r"^[A-Za-z0-9._-]{1,100}$")] = "rentier"
    kafka_partitions: Annotated[int, Field(ge=1, le=1024)] = 8
    kafka_replication: Annotated[int, Field(ge=1, le=15)] | None = None
    kafka_commit_gap_ms: Annotated[int, Field(ge=0, le=1000)] = 25
    kafka_session_s: Annotated[float, Field(ge=2, le=300)] = 6
    kafka_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] = "PLAINTEXT"
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = "SCRAM-SHA-512"
    kafka_username: str | None = None
    kafka_password: SecretStr | None = None
    kafka_ca_file: FilePath | None = None
    kafka_cert_file: FilePath | None = None
    kafka_key_file: FilePath | None = None

    @property
    def key_folder(self) -> Path:
        return at_home(self.keys or self.data / "keys")

    @property
    def secret_path(self) -> Path:
        return at_home(self.secret_file or self.key_folder / SECRET_FILE)

    @model_validator(mode="after")
    def _fit_together(self) -> "Settings":
        """A protection that is half set up is refused, and never silently left off."""
        sasl, tls = self.kafka_protocol.startswith("SASL"), self.kafka_protocol.endswith("SSL")
        if [bool(self.kafka_username), bool(self.kafka_password)] != [sasl, sasl]:
            raise InputError("RENTIER_KAFKA_USERNAME, _PASSWORD and a _PROTOCOL that starts with SASL go together.")
        if not tls and (self.kafka_ca_file or self.kafka_cert_file or self.kafka_key_file):
            raise InputError("A certificate for Kafka needs a RENTIER_KAFKA_PROTOCOL that ends with SSL.")
        if bool(self.tls_cert_file) != bool(self.tls_key_file):
            raise InputError("RENTIER_TLS_CERT_FILE and RENTIER_TLS_KEY_FILE go together.")
        if self.kafka and self.tls_cert_file and not self.tls_ca_file:
            raise InputError("In a cluster RENTIER_TLS_CERT_FILE needs RENTIER_TLS_CA_FILE, to call other instances.")
        if len({bool(self.issuer), bool(self.issuer_keys), bool(self.issuer_audience)}) > 1:
            raise InputError("RENTIER_ISSUER, RENTIER_ISSUER_KEYS and RENTIER_ISSUER_AUDIENCE go together.")
        TrustedProxies(self.trusted_proxies)
        return self


def load_settings(data: Path | None = None) -> Settings:
    try:
        return Settings(data=data) if data else Settings()
    except ValidationError as error:
        mistake = error.errors()[0]
        raise InputError(f"RENTIER_{str(mistake['loc'][0]).upper()} is wrong: {mistake['msg']}.") from None
