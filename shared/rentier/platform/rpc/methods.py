"""Every RPC, read from the contract. On a service, `OpenTournament` is the coroutine `open_tournament`."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from rentier.v1 import (
    account_service_pb2,
    archive_service_pb2,
    auction_service_pb2,
    bank_service_pb2,
    director_pb2,
    game_service_pb2,
    identity_pb2,
    lobby_pb2,
    notice_pb2,
    notification_service_pb2,
    operator_service_pb2,
    play_pb2,
    tournament_service_pb2,
    watch_pb2,
)

OPERATOR = "operator"
# An imported tournament is one message, so that it is one commit.
MOST_MESSAGE_BYTES = 64 << 20

_CONTRACTS = {
    "account": account_service_pb2,
    "archive": archive_service_pb2,
    "auction": auction_service_pb2,
    "bank": bank_service_pb2,
    "game": game_service_pb2,
    "notification": notification_service_pb2,
    "tournament": tournament_service_pb2,
    OPERATOR: operator_service_pb2,
}
_PUBLIC_CONTRACTS = {
    "director": director_pb2,
    "identity": identity_pb2,
    "lobby": lobby_pb2,
    "notice": notice_pb2,
    "play": play_pb2,
    "watch": watch_pb2,
}


@dataclass(frozen=True)
class Method:
    service: str
    name: str
    full_service_name: str
    path: str
    request: type[Message]
    response: type[Message]
    takes_a_stream: bool
    sends_a_stream: bool


def _methods_of(contracts: Mapping[str, ModuleType]) -> list[Method]:
    return [
        Method(
            service,
            re.sub(r"(?<=.)(?=[A-Z])", "_", rpc.name).lower(),
            described.full_name,
            f"/{described.full_name}/{rpc.name}",
            GetMessageClass(rpc.input_type),
            GetMessageClass(rpc.output_type),
            rpc.client_streaming,
            rpc.server_streaming,
        )
        for service, module in contracts.items()
        for described in module.DESCRIPTOR.services_by_name.values()
        for rpc in described.methods
    ]


INTERNAL_SERVICES = tuple(_CONTRACTS)
METHODS = _methods_of(_CONTRACTS)
"""Between services, and for an operator's commands."""
PUBLIC_METHODS = _methods_of(_PUBLIC_CONTRACTS)

Call = Callable[[Method, Any], Awaitable[Any]]


class Proxy:
    """Stands in for a service, with the same coroutines."""

    def __init__(self, service: str, call: Call) -> None:
        vars(self).update({method.name: partial(call, method) for method in METHODS if method.service == service})
