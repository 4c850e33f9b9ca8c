"""One seed, from its first process to its last check."""

import asyncio
import gc
import logging
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from unittest.mock import patch

from rentier.platform.log import GAMES, TOURNAMENTS
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.offsets import Offsets
from rentier.records.chain import is_seal
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameRecord
from tests.simulator.cluster import Cluster
from tests.simulator.events import events_of
from tests.simulator.faults import chances
from tests.simulator.loop import VirtualLoop
from tests.simulator.nemesis import Nemesis
from tests.simulator.outcome import check_games, check_projections
from tests.simulator.promises import check_promises
from tests.simulator.spans import check_spans
from tests.simulator.steps import Steps
from tests.simulator.unloading import counting_loads, short_idle_time
from tests.simulator.worker import simulated_workers
from tests.simulator.world import World

_STORM_S, _PATIENCE_S, _LOOK_S = 8, 300, 0.25
_OFFSETS = {}


@dataclass(frozen=True)
class Result:
    """`digest` covers every byte of the log and of the trace."""

    seed: int
    findings: list
    faults: Counter
    played: Counter
    trace: list
    digest: str
    virtual_s: float
    cpu_s: float

    def __str__(self):
        lines = [f"  {check}: {text}" for check, text in self.findings[:5]]
        repeat = f"  Repeat it with: python -m tests.simulator --seed {self.seed}"
        return "\n".join([f"Seed {self.seed} fails.", *lines, repeat]) if lines else f"Seed {self.seed} passes."


def simulate(seed):
    began = time.process_time()
    loop = VirtualLoop(lambda message, error: world.find("errors", f"{message}: {error!r}", error))
    world = World(seed, loop)
    loads = Counter()
    with _isolated(world), short_idle_time(world), counting_loads(world, loads):
        cluster = Cluster(world)
        try:
            loop.run_until_complete(_run(cluster))
            findings, faults, trace, virtual_s = world.findings[:], world.counts.copy(), world.trace[:], loop.time()
            log = [store.entries for store in cluster.broker.stores.values()]
            digest, played = sha256(repr((log, trace)).encode()).hexdigest(), _played(cluster.broker) + loads
        finally:
            world.chances = {}
            for process in cluster.processes:
                process.release()
            loop.close()
            cluster.database.close()
    return Result(seed, findings, faults, played, trace, digest, virtual_s, time.process_time() - began)


async def _run(cluster):
    world, nemesis, steps, events = cluster.world, Nemesis(cluster), Steps(cluster), events_of(cluster)
    for address in cluster.machines:
        cluster.start(address)
    await asyncio.sleep(0.6)
    world.chances = chances(world.random_for("faults"))
    storm, clients = asyncio.create_task(nemesis.run()), [event.start() for event in events]
    steps.start()

    def unfinished():
        for event, client in zip(events, clients, strict=True):
            if client.done() and (error := client.exception()):
                world.find("errors", f"A client of {event.director.name} fails with {error!r}", error)
        streams = cluster.broker.streams(TOURNAMENTS) | cluster.broker.streams(GAMES)
        waiting = [f"the clients of {e.director.name}" for e, c in zip(events, clients, strict=True) if not c.done()]
        return waiting + [key for key, entries in streams.items() if not is_seal(entries[-1])]

    await _wait_for(world, unfinished, _STORM_S)
    world.say("The faults stop.")
    world.chances = {}
    storm.cancel()
    nemesis.relent()
    if left := await _wait_for(world, lambda: unfinished() or ([] if nemesis.is_done else ["a restart"]), _PATIENCE_S):
        world.find("ends", f"{_PATIENCE_S} s after the last fault, these have not ended: {', '.join(left)}.")
    has_ended = not world.findings
    for finding in (*check_promises(cluster.broker, events), *check_spans(cluster.broker, events, world.written_ms)):
        world.find(*finding)
    if has_ended:
        try:
            await _check_the_end(cluster, events, steps)
        except Exception as error:
            world.find("errors", f"The last checks fail with {error!r}", error)


async def _check_the_end(cluster, events, steps):
    world = cluster.world
    for event in events:
        if event.webhook:
            await _check_deliveries(cluster, event)
    await steps.check_revocations()
    for process in cluster.processes:
        process.hold()
    for finding in check_games(cluster.broker, events):
        world.find(*finding)
    async for finding in check_projections(cluster):
        world.find(*finding)


async def _check_deliveries(cluster, event):
    wanted = {"event_id": event.id}
    page = await event.director.operate("read_notices", filter=wanted, cursor=event.webhook.cursor)
    owed = {notice.notice_id for notice in page.notices}
    if left := await _wait_for(cluster.world, lambda: sorted(owed - cluster.receiver.notice_ids), _PATIENCE_S):
        cluster.world.find("webhooks", f"The notice {left[0]} of {event.id} is never delivered.")


async def _wait_for(world, unfinished, patience_s):
    """Returns what is unfinished when the time is up. It gives up at once if anything is found wrong."""
    give_up = world.loop.time() + patience_s
    while not world.findings and (left := unfinished()):
        if world.loop.time() > give_up:
            return left
        await asyncio.sleep(_LOOK_S)
    return []


def _played(broker):
    played = Counter()
    for entries in broker.streams(GAMES).values():
        records = list(map(GameRecord.FromString, entries))
        opening = records[0].opening
        has_people = any(seat.control == CONTROL_OUTSIDE for seat in opening.seats)
        played["games with outside players" if has_people else "games of bots"] += 1
        played[f"games of the edition {opening.edition.name}"] += 1
        played[f"games by the rules {opening.rules}"] += 1
        for record in records:
            played["moves of outside players"] += bool(record.command_id) + sum(map(bool, record.answer_ids))
            played["defaults and forfeits"] += len(record.lapses)
            for event in record.events:
                if event.HasField("auction_opened"):
                    played["sealed auctions" if event.auction_opened.sealed else "open auctions"] += 1
    return played


class _Listener(logging.Handler):
    """No fault that is simulated excuses an error in a server's log."""

    def __init__(self, world):
        super().__init__()
        self._world = world

    def emit(self, record):
        if record.levelno >= logging.ERROR:
            self._world.find("errors", record.getMessage(), record.exc_info and record.exc_info[1])
        else:
            self._world.say(f"warns: {record.getMessage()}")


def _offsets(name, source, partitions):
    """They hold no state, and SQLAlchemy would compile the statements of each new one afresh."""
    key = name, source, *partitions
    return _OFFSETS.get(key) or _OFFSETS.setdefault(key, Offsets(name, source, partitions))


@contextmanager
def _isolated(world):
    """Takes over what the product is not handed, and holds back the garbage collector, whose timing no seed picks."""
    logger, random = logging.getLogger("rentier"), world.random_for("settings")
    add = PartitionLease.add

    def add_and_note_the_time(lease, key, value):
        world.written_ms[value] = world.clocks.true_ms()
        add(lease, key, value)

    with ExitStack() as stack:
        stack.enter_context(patch.object(PartitionLease, "add", add_and_note_the_time))
        stack.enter_context(patch("rentier.platform.rpc.router.random", world.random))
        stack.enter_context(patch("rentier.platform.clock.time", world.clocks))
        # Games this short would otherwise seldom meet a checkpoint.
        stack.enter_context(
            patch("rentier.platform.runtime.committer.CHECKPOINT_ENTRIES", random.choice((8, 30, 300, 10_000)))
        )
        stack.enter_context(patch("rentier.platform.runtime.projector.Offsets", _offsets))
        stack.enter_context(simulated_workers(world))
        stack.enter_context(patch.multiple(logger, handlers=[_Listener(world)], propagate=False))
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.WARNING)
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        yield
