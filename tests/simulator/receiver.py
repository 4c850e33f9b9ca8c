"""The product's `Courier`, and the receiver of every webhook."""

from rentier.notification.webhook_client import UndeliveredError
from tests.simulator.faults import Fault


class Receiver:
    def __init__(self, world):
        self._world, self.notice_ids = world, set()

    async def refusal(self, url):
        return ""

    async def post(self, url, headers, body):
        await self._world.travel()
        if self._world.strikes(Fault.POST_FAILED):
            raise UndeliveredError("The receiver does not answer.")
        self.notice_ids.add(headers["webhook-id"])
        await self._world.travel()
        return 200
