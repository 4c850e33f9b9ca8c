"""Every RPC, read from the contract. On a service, `OpenTournament` is the coroutine `open_tournament`."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from rentier.v1 import (
    archive_service_pb2,
    auction_service_pb2,
    bank_service_pb2,
    game_service_pb2,
    notification_service_pb2,
    operator_service_pb2,
    tournament_service_pb2,
)

OPERATOR = "operator"
# An imported tournament is one message, so that it is one commit.
MOST_MESSAGE_BYTES = 64 << 20

_CONTRACTS = {
    "archive": archive_service_pb2,
    "auction": auction_service_pb2,
    "bank": bank_service_pb2,
    "game": game_service_pb2,
    "notification": notification_service_pb2,
    "tournament": tournament_service_pb2,
    OPERATOR: operator_service_pb2,
}


@dataclass(frozen=True)
class Method:
    service: str
    name: str
    full_service_name: str
    path: str
    request: type[Message]
    response: type[Message]


METHODS = [
    Method(
        service,
        re.sub(r"(?<=.)(?=[A-Z])", "_", rpc.name).lower(),
        described.full_name,
        f"/{described.full_name}/{rpc.name}",
        GetMessageClass(rpc.input_type),
        GetMessageClass(rpc.output_type),
    )
    for service, module in _CONTRACTS.items()
    for described in module.DESCRIPTOR.services_by_name.values()
    for rpc in described.methods
]

Call = Callable[[Method, Any], Awaitable[Any]]


class Proxy:
    """Stands in for a service, with the same coroutines."""

    def __init__(self, service: str, call: Call) -> None:
        vars(self).update({method.name: partial(call, method) for method in METHODS if method.service == service})
