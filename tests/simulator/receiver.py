"""The product's `WebhookClient`, and the receiver of every webhook."""

from rentier.notification.webhook_client import Answer, UndeliveredError
from tests.simulator.faults import Fault


class Receiver:
    def __init__(self, world):
        self._world, self.notice_ids, self._failed = world, set(), set()

    async def refusal(self, url):
        return ""

    async def post(self, url, headers, body):
        await self._world.travel()
        if self._world.strikes(Fault.POST_FAILED):
            # Waits that doubled at every failure could outlast the run.
            if headers["webhook-id"] in self._failed:
                return Answer(503, retry_after_ms=1000)
            self._failed.add(headers["webhook-id"])
            raise UndeliveredError("The receiver does not answer.")
        self.notice_ids.add(headers["webhook-id"])
        await self._world.travel()
        return Answer(200)
