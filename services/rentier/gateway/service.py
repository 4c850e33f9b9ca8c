"""The gateway: admits each public call, and hands it to the class that answers it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Any

from rentier.errors import UnavailableError
from rentier.gateway.action_batcher import ActionBatcher
from rentier.gateway.call_checks import AdmissionControl
from rentier.gateway.director import DirectorCalls
from rentier.gateway.identity import IdentityCalls
from rentier.gateway.ladders import LadderCalls
from rentier.gateway.limits import Limits
from rentier.gateway.lobby import LobbyCalls
from rentier.gateway.notices import NoticeCalls
from rentier.gateway.play import PlayCalls
from rentier.gateway.revocations import Revocations
from rentier.gateway.subscriptions import Subscriptions
from rentier.gateway.token_reports import TokenReports
from rentier.gateway.visibility import EventVisibility
from rentier.gateway.watch import WatchCalls
from rentier.platform import peers
from rentier.platform.clock import Clock
from rentier.platform.log import Log
from rentier.platform.tokens import Tokens
from rentier.platform.tokens.codes import Codes
from rentier.platform.waits import wait_at_most

_START_S = 2


class GatewayService:
    """The log only tells it which partition a game is in."""

    writers = ()
    projectors = ()

    def __init__(
        self,
        log: Log,
        tokens: Tokens,
        limits: Limits,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
        *,
        account: peers.Accounts,
        archive: peers.Archive,
        bank: peers.Bank,
        game: peers.Games,
        ladder: peers.Ladders,
        notification: peers.Notifications,
        tournament: peers.Tournaments,
    ) -> None:
        def new_id() -> str:
            return random_bytes(9).hex()

        events, revocations = EventVisibility(tournament, ladder), Revocations(account)
        reports, codes = TokenReports(account), Codes(tokens, revocations.codes_withdrawn)
        subscriptions = Subscriptions(log, game, archive, tournament, new_id)
        self._admission = AdmissionControl(tokens, revocations, reports, limits, clock)
        notices = NoticeCalls(events, notification, account, clock, random_bytes)
        batcher = ActionBatcher(log, subscriptions.perform, self._admission.actions, limits, new_id)
        self._new_streams = batcher.new_streams
        self._jobs = [subscriptions.run, revocations.run, reports.run, self._admission.run, notices.run]
        self._is_running = asyncio.Event()
        self._calls = {
            "director": DirectorCalls(events, revocations, account, game, tournament, new_id, codes.code_of),
            "identity": IdentityCalls(tokens, codes, events, revocations, account, ladder, clock, random_bytes),
            "ladder": LadderCalls(events, ladder, account, game, new_id, codes.code_of),
            "lobby": LobbyCalls(events, codes, game, tournament, limits, new_id, self._admission.calls),
            "notice": notices,
            "play": PlayCalls(subscriptions, batcher, events),
            "watch": WatchCalls(subscriptions, events, archive, bank, notification, game, tournament),
        }

    async def run(self) -> None:
        self._is_running.set()
        async with asyncio.TaskGroup() as group:
            for job in self._jobs:
                group.create_task(job())

    @asynccontextmanager
    async def admitted(
        self, service: str, name: str, token: str, address: str, *, stream: bool
    ) -> AsyncIterator[Callable[[Any], Any]]:
        """Yields what answers the call's request. A stream is cancelled inside this when its token ends."""
        if not (self._is_running.is_set() or await wait_at_most(_START_S, self._is_running.wait())):
            raise UnavailableError("This gateway is standing by until the other services are upgraded.")
        call = getattr(self._calls[service], name)
        if not call.roles:
            self._admission.registrations.take(address)
            yield call
            return
        who = await self._admission.identify(token, call.roles)
        if call.counted:
            self._admission.calls.take(who.holder)
        async with self._admission.stream(who) if stream else nullcontext():
            if stream:
                self._new_streams.note_one()
            yield partial(call, who)
