"""Calls and streams between processes. Messages cross as bytes, and errors as the statuses that gRPC would carry."""

import asyncio
from contextlib import aclosing

from grpc import aio

from rentier.errors import RentierError, UnavailableError, first_cause
from rentier.platform.rpc.encoding import encoded
from rentier.platform.rpc.failures import error_of, status_of
from rentier.platform.rpc.public_failures import fit_to_tell
from tests.simulator.faults import Fault
from tests.simulator.loop import current_process
from tests.simulator.world import settle


def _copy(message):
    return type(message).FromString(message.SerializeToString())


def _broken(address):
    return UnavailableError(f"No rentier answers at {address}.")


def _as_received(error, address):
    code, details, notes = status_of(error)
    return error_of(aio.AioRpcError(code, aio.Metadata(), aio.Metadata(*notes), details), address)


class _Connection:
    """One call or stream. `tell` is given what reaches the caller: a response, an error, or None at a stream's end."""

    def __init__(self, network, address, tell):
        self.caller, self.node, self.handler = current_process(), network.nodes.get(address), None
        self._network, self._address, self._tell = network, address, tell
        network.connections[self] = None

    def serve(self, job, *args):
        if self in self._network.connections:
            if self.node and self.node.is_alive:
                self.handler = self.node.spawn(job(self.node, *args))
            else:
                self.cut()

    def cut(self):
        self._tell(_broken(self._address))
        self.close()

    def close(self):
        """As in gRPC, a handler is cancelled when its caller has gone."""
        self._network.connections.pop(self, None)
        if self.handler and not self.handler.done():
            self._network.world.later(self._network.world.latency(), self.node.call_soon, self.handler.cancel)


class Network:
    def __init__(self, world):
        self.world, self.nodes, self.connections = world, {}, {}

    def note_death(self, process):
        """A killed process's sockets are closed at once. Of a machine that has lost power, nobody is told."""
        noticed_s = self.world.random.choice((self.world.latency(), self.world.latency(), 5))
        for connection in self.connections:
            if process in (connection.caller, connection.node):
                self.world.later(noticed_s, connection.cut)

    async def call(self, address, method, request, deadline_s, *, routed=False, token=None):
        """Stands in for the product's `Caller`. With a token, it is a public call."""
        world, answer, request = self.world, self.world.loop.create_future(), _copy(request)
        connection, what = _Connection(self, address, lambda outcome: settle(answer, outcome)), method.name

        async def handle(node, is_awaited):
            outcome = await self._answer(node, method, _copy(request), deadline_s, token)
            if is_awaited and world.strikes(Fault.CALL_UNANSWERED, what):
                outcome = _broken(address)
            if is_awaited:
                world.later(self._latency(what), settle, answer, outcome)

        def duplicate():
            if (node := self.nodes.get(address)) and node.is_alive:
                node.spawn(handle(node, False))

        if world.strikes(Fault.CALL_LOST, what):
            world.later(world.delay(), connection.cut)
        else:
            world.later(self._latency(what), connection.serve, handle, True)
        if world.strikes(Fault.CALL_DUPLICATED, what):
            world.later(world.random.choice((world.latency, world.delay))(), duplicate)
        deadline = world.later(deadline_s, connection.cut)
        try:
            return await answer
        finally:
            deadline.cancel()
            connection.close()

    def _latency(self, what):
        return self.world.delay() if self.world.strikes(Fault.CALL_DELAYED, what) else self.world.latency()

    async def _answer(self, node, method, request, deadline_s, token):
        try:
            if token is None:
                async with asyncio.timeout(deadline_s - min(deadline_s / 5, 0.5)):
                    return _copy(await node.router.call_here(method, request))
            async with node.services.gateway.admitted(method.service, method.name, token, "", stream=False) as call:
                return _copy(await call(request))
        except Exception as failure:
            cause = first_cause(failure)
            if token is None and isinstance(cause, RentierError):
                return _as_received(cause, node.address)
            return _as_received(fit_to_tell(cause, method), node.address)


class Stream:
    """A public stream, as its client holds it. Each way, messages keep their order."""

    def __init__(self, network, address, method, request, token):
        self._world, self._requests, self._responses = network.world, asyncio.Queue(), asyncio.Queue()
        self._last_s = {self._requests: 0, self._responses: 0}
        self._connection = _Connection(network, address, self._responses.put_nowait)
        self._world.later(self._world.latency(), self._connection.serve, self._handle, method, token)
        self.send(request)

    def send(self, request):
        self._carry(self._requests, _copy(request))

    async def receive(self):
        """None at its end."""
        outcome = await self._responses.get()
        if isinstance(outcome, Exception):
            raise outcome
        if self._world.strikes(Fault.STREAM_CUT):
            raise _broken("the stream's other end")
        return outcome

    def close(self, noticed_s=0):
        self._world.later(noticed_s, self._connection.close)

    def _carry(self, queue, message):
        world = self._world
        latency = world.delay() if world.strikes(Fault.CALL_DELAYED, "a frame") else world.latency()
        self._last_s[queue] = max(self._last_s[queue] + 1e-6, world.loop.time() + latency)
        world.later(self._last_s[queue] - world.loop.time(), queue.put_nowait, message)

    async def _read_requests(self):
        while True:
            yield await self._requests.get()

    async def _handle(self, node, method, token):
        ending = None
        try:
            async with node.services.gateway.admitted(method.service, method.name, token, "", stream=True) as call:
                request = self._read_requests() if method.takes_a_stream else await self._requests.get()
                async with aclosing(call(request)) as responses:
                    async for response in responses:
                        self._carry(self._responses, method.response.FromString(encoded(response)))
        except Exception as failure:
            ending = _as_received(fit_to_tell(first_cause(failure), method), node.address)
        self._carry(self._responses, ending)
