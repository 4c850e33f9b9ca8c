"""Sets the machines' wall clocks back and forward, and revokes tokens meanwhile."""

import asyncio

from rentier.errors import UnauthenticatedError
from rentier.v1.identity_pb2 import ROLE_OPERATOR, ROLE_PLAYER, ROLE_SPECTATOR
from tests.simulator.client import Client
from tests.simulator.faults import Fault

_MINUTE_MS, _HOUR_MS = 60_000, 3_600_000
# By then every gateway has heard of each revocation, and anything that a step sets off has happened.
_SETTLING_S = 6


class Steps:
    """One run in four has none. A step is often undone, and otherwise stays until all has ended."""

    def __init__(self, cluster):
        self._cluster, self._world = cluster, cluster.world
        self._random = random = cluster.world.random_for("steps")
        self._count = random.choice((0, 1, 2, 3))
        self._operator, self._revoked = Client(cluster, "operator"), []

    def start(self):
        random, machines = self._random, list(self._cluster.machines)
        for _ in range(self._count):
            # The shortest is longer than a run waits for its games to end.
            span_ms = random.choice((random.randint(10, 30) * _MINUTE_MS, random.randint(1, 14) * _HOUR_MS))
            span_ms, at_s = span_ms * random.choice((-1, 1)), random.uniform(0, 3)
            chosen = random.choice((machines, [random.choice(machines)]))
            self._world.later(at_s, self._step, chosen, span_ms)
            if random.random() < 0.5:
                self._world.later(at_s + random.uniform(0.1, 3), self._step, chosen, -span_ms)
        self._revoking = self._operator.spawn(self._revoke_tokens())

    def _step(self, machines, span_ms):
        fault = Fault.CLOCK_FORWARD if span_ms > 0 else Fault.CLOCK_BACK
        self._world.note(fault, f"{' '.join(machines)} by {abs(span_ms) // _MINUTE_MS} min")
        for address in machines:
            self._world.clocks.steps_ms[address] += span_ms

    async def _revoke_tokens(self):
        """One lives for so short a time that a step forward makes it look spent."""
        if not self._count:
            return
        operator, random = self._operator, self._random
        await operator.get_token(ROLE_OPERATOR)
        brief = await operator.operate("issue_token", role=ROLE_SPECTATOR, life_s=1800)
        await asyncio.sleep(random.uniform(0, 1))
        await operator.call("revoke_token", token=brief.token)
        banned = await operator.operate("issue_token", role=ROLE_PLAYER, name="banned")
        await asyncio.sleep(random.uniform(0, 2))
        await operator.call("revoke_token", player_id=banned.grant.player_id)
        self._revoked = [brief, banned]

    async def check_revocations(self):
        """Puts every clock right. Then no gateway may take a token that was revoked."""
        if not self._count:
            return
        async with asyncio.timeout(60):
            await self._revoking
        for address, step_ms in list(self._world.clocks.steps_ms.items()):
            if step_ms:
                self._step([address], -step_ms)
        await asyncio.sleep(_SETTLING_S)
        for issued in self._revoked:
            self._operator.token = issued.token
            for gateway in self._cluster.gateways:
                try:
                    await self._operator.call("get_grant", at=gateway)
                except UnauthenticatedError:
                    continue
                self._world.find("revoked", f"The gateway {gateway} takes the revoked token {issued.grant.token_id}.")
