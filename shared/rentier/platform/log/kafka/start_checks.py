"""Checks at start-up that Kafka can be used, and names the cause if it cannot."""

import asyncio
import re
import ssl
from contextlib import suppress

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.client import CoordinationType

from rentier.errors import InputError, UnavailableError
from rentier.platform.log import GAMES
from rentier.platform.log.kafka.broker_watch import connect
from rentier.platform.log.kafka.connection import KafkaConfig

_COORDINATORS = (
    (CoordinationType.TRANSACTION, "transaction", "transaction.state.log.replication.factor"),
    (CoordinationType.GROUP, "group", "offsets.topic.replication.factor"),
)


async def check_credentials(config: KafkaConfig) -> None:
    """A client reports any failure to connect alike. This tells a wrong setting from a broker that is away."""
    for host, port in config.addresses():
        try:
            async with asyncio.timeout(config.timeout_s):
                (await connect(host, port, **config.security())).close()
        except ssl.SSLCertVerificationError as error:
            raise InputError(f"The certificate of Kafka at {host}:{port} is refused: {error.verify_message}.") from None
        except (errors.SaslAuthenticationFailed, errors.UnsupportedSaslMechanismError, errors.IllegalSaslStateError):
            raise InputError(f"Kafka at {host}:{port} refuses the SASL mechanism, user name or password.") from None
        except (errors.KafkaError, OSError) as error:
            # The broker's alert comes during the handshake, or in TLS 1.3 as the answer to the first request.
            if re.search("ALERT.*(CERTIFICATE|UNKNOWN_CA)", f"{error} {error.__cause__}"):
                raise InputError(
                    f"Kafka at {host}:{port} wants a client certificate that it trusts; give one as "
                    "RENTIER_KAFKA_CERT_FILE and RENTIER_KAFKA_KEY_FILE."
                ) from None
            continue
        return
    raise UnavailableError(f"Kafka at {config.servers} does not answer, or expects another security protocol.")


async def wait_for_coordinators(admin: AIOKafkaAdminClient, config: KafkaConfig) -> None:
    """Kafka makes its own topics when it is first asked for a coordinator, if it has the brokers for them."""
    clock = asyncio.get_running_loop().time
    give_up = clock() + config.timeout_s
    for kind, word, setting in _COORDINATORS:
        while not await _has_coordinator(admin, config, kind):
            if clock() > give_up:
                up = len((await admin.describe_cluster())["brokers"])
                raise UnavailableError(
                    f"Kafka at {config.servers} has no {word} coordinator. It needs as many brokers as its {setting}, "
                    f"and has {up} up; start the others, or on a lone broker set that to 1."
                )
            await asyncio.sleep(0.1)


async def _has_coordinator(admin: AIOKafkaAdminClient, config: KafkaConfig, kind: int) -> bool:
    # A gateway needs neither permission. A service that lacks its own never gets ready.
    with suppress(errors.TransactionalIdAuthorizationFailed, errors.GroupAuthorizationFailedError):
        try:
            await admin.find_coordinator(config.name(f"{GAMES}.0"), kind)
        except errors.CoordinatorNotAvailableError:
            return False
    return True
