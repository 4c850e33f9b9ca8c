"""Every RPC, found in the generated modules. On a service, `OpenTournament` is the coroutine `open_tournament`."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pkgutil import iter_modules

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from rentier import v1

# Every process answers these two, whatever services it runs.
OPERATOR, BACKUP = "operator", "backup"
# An imported tournament is one message, so that it is one commit.
MOST_MESSAGE_BYTES = 64 << 20
_INTERNAL = "_service_pb2"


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


def _methods_in(module: str) -> list[Method]:
    return [
        Method(
            module.removesuffix("_pb2").removesuffix("_service"),
            re.sub(r"(?<=.)(?=[A-Z])", "_", rpc.name).lower(),
            described.full_name,
            f"/{described.full_name}/{rpc.name}",
            GetMessageClass(rpc.input_type),
            GetMessageClass(rpc.output_type),
            rpc.client_streaming,
            rpc.server_streaming,
        )
        for described in import_module(f"{v1.__name__}.{module}").DESCRIPTOR.services_by_name.values()
        for rpc in described.methods
    ]


_MODULES = [module.name for module in iter_modules(v1.__path__) if module.name.endswith("_pb2")]
METHODS = [method for name in _MODULES if name.endswith(_INTERNAL) for method in _methods_in(name)]
"""Between services, and for an operator's commands. Those of the service NAME are in NAME_service.proto."""
PUBLIC_METHODS = [method for name in _MODULES if not name.endswith(_INTERNAL) for method in _methods_in(name)]
"""Those in all other files, which the gateway answers."""
PUBLIC_METHOD_FOR = {method.request: method for method in PUBLIC_METHODS}
"""Each has a type of request to itself."""
INTERNAL_SERVICES = frozenset(method.service for method in METHODS)

Call = Callable[[Method, Message], Awaitable[Message]]


class Proxy:
    """Stands in for a service. It has a coroutine for each RPC, which passes the request to `call`."""

    def __init__(self, service: str, call: Call) -> None:
        vars(self).update({method.name: partial(call, method) for method in METHODS if method.service == service})
