"""Answering the public calls, which the gateway admits and serves."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, aclosing
from functools import partial
from typing import Any, Protocol
from urllib.parse import unquote

import grpc
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode, aio

from rentier.errors import InputError, LimitError, first_cause
from rentier.platform.metrics import CALLS
from rentier.platform.proxies import FORWARDED_FOR, TrustedProxies
from rentier.platform.rpc.encoding import encoded
from rentier.platform.rpc.methods import PUBLIC_METHODS, Method
from rentier.platform.rpc.public_failures import public_status

MOST_REQUEST_BYTES = 256 << 10
_REQUEST_S = 10


class Gateway(Protocol):
    def admitted(
        self, service: str, name: str, token: str, address: str, *, stream: bool
    ) -> AbstractAsyncContextManager[Callable[[Any], Any]]: ...


class PublicCalls(grpc.GenericRpcHandler):
    """To gRPC every request is a stream of bytes, so that none is read before its caller is known."""

    def __init__(self, gateway: Gateway, proxies: TrustedProxies) -> None:
        self._gateway, self._proxies = gateway, proxies
        self._handlers: dict[str, Any] = {
            method.path: (
                grpc.stream_stream_rpc_method_handler if method.sends_a_stream else grpc.stream_unary_rpc_method_handler
            )(partial(self._answer, method), None, encoded)
            for method in PUBLIC_METHODS
        }

    def service(self, handler_call_details: Any) -> Any:
        return self._handlers.get(handler_call_details.method)

    async def _answer(self, method: Method, unused: object, context: aio.ServicerContext[bytes, Any]) -> Any:
        headers = list(context.invocation_metadata() or ())
        header = str(dict(headers).get("authorization", ""))
        token = header[7:].strip() if header[:7].lower() == "bearer " else header.strip()
        peer = unquote(context.peer().partition(":")[2])  # it comes as ipv4:HOST:PORT or ipv6:%5BHOST%5D:PORT
        address = self._proxies.visitor(peer, (str(value) for name, value in headers if name == FORWARDED_FOR))
        response = None
        try:
            async with self._gateway.admitted(
                method.service, method.name, token, address, stream=method.sends_a_stream
            ) as call:
                request = _requests(method, context) if method.takes_a_stream else await _only_request(method, context)
                if method.sends_a_stream:
                    await _send(call(request), context)
                else:
                    response = await call(request)
        except Exception as failure:
            status = public_status(first_cause(failure), method)
        else:
            CALLS.labels(method.path, StatusCode.OK.name).inc()
            return response
        CALLS.labels(method.path, status.code.name).inc()
        return await context.abort(status.code, status.details, status.trailing_metadata)


async def _send(responses: Any, context: aio.ServicerContext[bytes, Any]) -> None:
    async with aclosing(responses):
        await context.send_initial_metadata(())  # some clients call a stream open only when this has come
        async for response in responses:
            try:
                await context.write(response)
            except (aio.InternalError, aio.UsageError, asyncio.InvalidStateError):
                return  # the client has gone


async def _requests(method: Method, context: aio.ServicerContext[bytes, Any]) -> AsyncIterator[Message]:
    while isinstance(data := await context.read(), bytes):
        if len(data) > MOST_REQUEST_BYTES:
            raise LimitError(f"A message has at most {MOST_REQUEST_BYTES:,} bytes, not {len(data):,}.", "SIZE_LIMIT")
        try:
            yield method.request.FromString(data)
        except DecodeError:
            raise InputError(f"The message is not a {method.request.DESCRIPTOR.name}.") from None


async def _only_request(method: Method, context: aio.ServicerContext[bytes, Any]) -> Message:
    try:
        async with asyncio.timeout(_REQUEST_S):
            return await anext(_requests(method, context))
    except (TimeoutError, StopAsyncIteration):
        raise InputError("The call came without its request.", "NO_REQUEST") from None
