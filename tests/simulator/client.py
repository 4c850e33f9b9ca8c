"""Somebody outside the cluster, who repeats each call until it is answered."""

from rentier.errors import LimitError, StorageError
from rentier.platform.retry import Retry
from rentier.platform.rpc.methods import METHODS, PUBLIC_METHODS
from tests.simulator.faults import Fault
from tests.simulator.loop import Process
from tests.simulator.network import Stream

_PUBLIC = {method.name: method for method in PUBLIC_METHODS}
_INTERNAL = {method.name: method for method in METHODS}
DEADLINE_S = 5


class Client(Process):
    def __init__(self, cluster, name):
        super().__init__(cluster.world.loop, name)
        self.world, self.random = cluster.world, cluster.world.random_for(name)
        self.token = self.player_id = ""
        self._cluster, self._router = cluster, cluster.router()

    async def get_token(self, role):
        issued = await self.operate("issue_token", role=role, name=self.name)
        self.token, self.player_id = issued.token, issued.grant.player_id

    async def operate(self, call, /, **fields):
        """A call to a service itself, as an operator's command makes it."""
        method = _INTERNAL[call]
        return await self.with_retries(call, lambda: self._router.call(method, method.request(**fields)))

    async def call(self, call, /, at="", **fields):
        return await self.with_retries(call, lambda: self.call_once(call, at, **fields))

    async def call_once(self, call, /, at="", **fields):
        method = _PUBLIC[call]
        request = method.request(**fields)
        return await self._cluster.network.call(at or self._gateway(), method, request, DEADLINE_S, token=self.token)

    def open(self, call, /, **fields):
        method = _PUBLIC[call]
        return Stream(self._cluster.network, self._gateway(), method, method.request(**fields), self.token)

    async def with_retries(self, what, attempt):
        retry = Retry(0.05, 1)
        while True:
            try:
                return await attempt()
            except LimitError as error:
                if error.reason == "RATE_LIMIT":
                    self.world.find("rate", f"{self.name} is refused {what}: {error}")
                raise
            except StorageError as error:
                await retry.pause()
                self.world.note(Fault.CLIENT_RETRIED, f"{what}, after: {error}")

    def _gateway(self):
        return self.world.random.choice(self._cluster.gateways)
