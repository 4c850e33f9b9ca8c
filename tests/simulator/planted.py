"""Bugs that the simulator must catch. Each is a context in which the product's real code has one."""

from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import partial
from unittest.mock import patch

from rentier.game import actions, handler, heartbeat, remote_play
from rentier.game.game_clock import GameClock
from rentier.game.service import GameService
from rentier.gateway import call_checks
from rentier.gateway.revocations import Revocations
from rentier.platform.clock import system_clock
from rentier.platform.log import FencedError
from rentier.platform.runtime import countdown, writer
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.offsets import Offsets
from rentier.platform.runtime.projector import Projector
from rentier.records.orders import OrdersInForce


@contextmanager
def acknowledging_before_the_append():
    """A player's move is answered as soon as it is decided. Bids, which wait for another service, are as they were."""
    is_hasty, perform, durable = ContextVar("is_hasty", default=False), GameService.perform, PartitionLease.durable

    async def perform_hastily(self, request):
        is_hasty.set(all(action.command.WhichOneof("kind") not in ("bid", "pass") for action in request.actions))
        return await perform(self, request)

    async def durable_unless_hasty(self):
        if not is_hasty.get():
            await durable(self)

    with (
        patch.object(GameService, "perform", perform_hastily),
        patch.object(PartitionLease, "durable", durable_unless_hasty),
    ):
        yield


def no_fencing():
    """An owner that has been replaced gets its append into the log all the same."""

    class Unfenced:
        def __init__(self, claim, appender):
            self._claim, self._appender = claim, appender

        def __getattr__(self, name):
            return getattr(self._appender, name)

        async def append(self, entries, bookmark):
            while True:
                try:
                    return await self._appender.append(entries, bookmark)
                except FencedError:
                    self._appender = await self._claim()

    @asynccontextmanager
    async def owning(log, partition):
        yield Unfenced(partial(log.claim, partition), await log.claim(partition))

    return patch.object(writer, "owning", owning)


def no_check_of_command_ids():
    return patch.object(actions, "first_outcome", lambda game, seat, action: None)


def playing_orders_that_were_withdrawn():
    note = OrdersInForce.note

    def note_unless_withdrawn(self, record):
        if record.orders_given.orders.orders or not record.HasField("orders_given"):
            note(self, record)

    return patch.object(OrdersInForce, "note", note_unless_withdrawn)


@contextmanager
def offsets_apart_from_rows():
    """A page's rows are one transaction, and its offset is the next."""
    store, move = Projector._store, Offsets.move

    async def store_in_two(self, which, page):
        if stored := await store(self, which, page):
            await self._database.write(self.name, partial(advance, self, which, page))
        return stored

    def advance(projector, which, page, connection):
        offsets = projector._offsets
        if projector._use(which, connection) and offsets.position(connection, page.partition) in range(
            page.start, page.stop
        ):
            move(offsets, connection, page.partition, page.stop)

    with patch.object(Offsets, "move", lambda *arguments: None), patch.object(Projector, "_store", store_in_two):
        yield


def rates_on_the_wall_clock():
    return patch.object(call_checks, "steady_clock", system_clock)


@contextmanager
def deadlines_on_the_wall_clock():
    with (
        patch.object(handler, "GameClock", lambda wall: GameClock(wall, wall)),
        patch.object(remote_play, "steady_clock", system_clock),
    ):
        yield


@contextmanager
def charging_for_a_step_forward():
    with deadlines_on_the_wall_clock(), patch.object(heartbeat, "OUTAGE_MS", 2**40):
        yield


def protest_time_on_the_wall_clock():
    return patch.object(countdown, "steady_clock", system_clock)


def revocations_forgotten_by_the_wall_clock():
    """A gateway forgets a revocation as soon as its own clock says that the tokens have expired."""
    catch_up = Revocations.catch_up

    async def catch_up_and_forget(self, *arguments, **options):
        await catch_up(self, *arguments, **options)
        for revocation in self.spent(system_clock()):
            self.forget(revocation)

    return patch.object(Revocations, "catch_up", catch_up_and_forget)
