"""A copy of the coordinator's list of running gateways and partition owners, kept up to date by checking in.

Each member makes this one short poll, and learns from it of any other's failure. So the calls between members need not
look out for failures, and can wait long.
"""

import asyncio
from collections.abc import Callable, Collection

from rentier.errors import RentierError
from rentier.platform.clock import steady_clock
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.peers import Games
from rentier.platform.retry import Retry
from rentier.v1.game_service_pb2 import CheckInRequest, CheckInResponse, Member

SHORT_POLL_MS = 500
SILENCE_MS = 1500
"""A member that has not checked in for this long is taken off the list."""

# When many members start together, this gathers them into few answers.
_GAP_S = 0.05


def home_of(log: Log, player_id: str) -> int:
    """The partition whose owner knows all of the player's games."""
    return partition_of(log, GAMES, player_id).number


class Members:
    """Its times are by the steady clock."""

    def __init__(self, me: Member) -> None:
        self.me = me
        self.gateways: Collection[str] = ()
        self._members: dict[str, Member] = {}  # in the order in which they joined
        self._owners: dict[int, str] = {}
        self._last_heard_ms: dict[int, int] = {}  # of the partitions that have lost their owner
        self._answered_ms = steady_clock()

    def owner_of(self, number: int) -> str:
        """The latest to have joined. Empty if there is none, or the coordinator is silent."""
        return self._owners.get(number, "") if self._is_current() else ""

    def has_gateway(self, gateway: str) -> bool:
        return gateway in self.gateways and self._is_current()

    def silent_since_ms(self, number: int) -> int:
        """When the partition's owner was last known to be running. If nothing says otherwise, that is now."""
        return self._last_heard_ms.get(number, steady_clock() if self._is_current() else self._answered_ms)

    async def run(self, games: Games, on_change: Callable[[], None]) -> None:
        request, retry = CheckInRequest(member=self.me), Retry(0.02, 0.5)
        while True:
            try:
                response = await games.check_in(request)
            except RentierError:
                await retry.pause()
                continue
            retry.reset()
            was_current, self._answered_ms = self._is_current(), steady_clock()
            request.coordinator, request.version = response.coordinator, response.version
            if response.whole or response.joined or response.left or not was_current:
                self._apply(response)
                on_change()
                await asyncio.sleep(_GAP_S)

    def _is_current(self) -> bool:
        return steady_clock() - self._answered_ms <= SILENCE_MS

    def _apply(self, changes: CheckInResponse) -> None:
        if changes.whole:
            self._members.clear()
        for id_ in changes.left:
            if (member := self._members.pop(id_, None)) and member.HasField("owned_partition"):
                self._last_heard_ms[member.owned_partition] = self._answered_ms - SILENCE_MS
        self._members |= {member.id: member for member in changes.joined}
        members = self._members.values()
        self.gateways = {each.id for each in members if not each.HasField("owned_partition")}
        self._owners = {each.owned_partition: each.id for each in members if each.HasField("owned_partition")}
        self._last_heard_ms = {n: time_ms for n, time_ms in self._last_heard_ms.items() if n not in self._owners}
