"""Keeps the list of running gateways and partition owners. The owner of partition 0 does this, in memory only."""

import asyncio
from collections import OrderedDict, deque
from itertools import islice

from rentier.platform.clock import steady_clock
from rentier.platform.members import SHORT_POLL_MS, SILENCE_MS
from rentier.platform.waits import wait_at_most
from rentier.v1.game_service_pb2 import CheckInRequest, CheckInResponse, Member

# A member that is further behind is sent the whole list.
_CHANGES_KEPT = 1000


class Coordinator:
    def __init__(self, id_: str) -> None:
        self._id, self._version = id_, 0
        self._members: dict[str, Member] = {}
        self._heard_ms: OrderedDict[str, int] = OrderedDict()  # the longest silent first
        self._changes: deque[str] = deque(maxlen=_CHANGES_KEPT)  # the ids of those that joined or left, latest first
        self._changed = asyncio.Event()
        self._called_ms = steady_clock()

    async def check_in(self, request: CheckInRequest) -> CheckInResponse:
        self._note_heard(request.member)
        if (request.coordinator, request.version) == (self._id, self._version):
            await wait_at_most(SHORT_POLL_MS / 1000, self._changed.wait())
        response, behind = CheckInResponse(coordinator=self._id, version=self._version), self._version - request.version
        if request.coordinator != self._id or not 0 <= behind <= len(self._changes):
            response.whole = True
            response.joined.extend(self._members.values())
        else:
            changed = list(dict.fromkeys(islice(self._changes, behind)))[::-1]
            response.joined.extend(self._members[id_] for id_ in changed if id_ in self._members)
            response.left.extend(id_ for id_ in changed if id_ not in self._members)
        return response

    def _note_heard(self, member: Member) -> None:
        now_ms, heard_ms = steady_clock(), self._heard_ms
        if now_ms - self._called_ms > SILENCE_MS - SHORT_POLL_MS:  # it is this process that has been held up
            heard_ms.update(dict.fromkeys(heard_ms, now_ms))
        self._called_ms = now_ms
        if member.id:
            if member.id not in self._members:
                self._members[member.id] = member
                self._note_change(member.id)
            heard_ms[member.id] = now_ms
            heard_ms.move_to_end(member.id)
        while heard_ms and now_ms - heard_ms[silent := next(iter(heard_ms))] > SILENCE_MS:
            del heard_ms[silent], self._members[silent]
            self._note_change(silent)

    def _note_change(self, id_: str) -> None:
        self._version += 1
        self._changes.appendleft(id_)
        self._changed.set()
        self._changed = asyncio.Event()
