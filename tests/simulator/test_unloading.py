"""A game that leaves memory again and again is, to the byte, the game that it would have been had it stayed.

The real services run on the simulator's loop without faults, and on clocks that move only when the script says so.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from rentier.game import heartbeat
from rentier.platform.log import AUCTIONS, AUDITS, GAMES, TOURNAMENTS
from rentier.platform.members import Members
from rentier.platform.runtime import idle
from rentier.platform.runtime.live import LiveIndex
from rentier.records.chain import is_unsigned_end
from rentier.records.keys import Keyring
from rentier.server.service_registry import SERVICES
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, DECISION_KIND_BUY
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_PLAYER
from tests.simulator.client import Client
from tests.simulator.clocks import Clocks
from tests.simulator.cluster import Cluster
from tests.simulator.loop import VirtualLoop
from tests.simulator.run import _isolated
from tests.simulator.unloading import LOADED, LOADED_AFTER_A_TAKEOVER, counting_loads
from tests.simulator.world import World
from tests.support.games import KEY
from tests.support.size import sized
from tests.support.wall_clock import HOUR_MS, MINUTE_MS

_NEVER_MS = 10**15
# Time passes in leaps here, and only a longer one than this counts as an outage.
_OUTAGE_MS = 12 * HOUR_MS


class _StoppedClocks(Clocks):
    passed_ms = stepped_ms = 0

    def time_ns(self):
        return (1_800_000_000_000 + self.passed_ms + self.stepped_ms) * 1_000_000

    def monotonic_ns(self):
        return self.passed_ms * 1_000_000


class _SlowGame:
    """Two people and two bots, with days to move. `told` has all that the people are told."""

    def __init__(self, cluster, rules):
        cluster.machines, cluster.gateways = {"a": list(SERVICES)}, ["a"]
        self.cluster, self.clocks, self.rules = cluster, cluster.world.clocks, rules
        self.director, self.people = Client(cluster, "director"), [Client(cluster, name) for name in ("ann", "bob")]
        self.random, self.told, self.actions = Random(cluster.world.seed), [], []

    async def begin(self):
        self.cluster.start("a")
        await self.director.get_token(ROLE_DIRECTOR)
        for person in self.people:
            await person.get_token(ROLE_PLAYER)
        setup = {"rules": self.rules, "clock": {"preset": "days"}, "bots": ["random", "random"]}
        made = await self.director.call("create_game", request_id="1", setup=setup, seats=4)
        self.event_id, self.game_id = made.event_id, made.game_id
        for person in self.people:
            await self.wait()
            await person.call("join_game", code=made.code, nonce=b"12345678")
        await asyncio.sleep(2)

    async def leap(self, span_ms):
        self.clocks.passed_ms += span_ms
        await asyncio.sleep(3)

    async def wait(self):
        for _ in range(2):
            await self.leap(5 * MINUTE_MS)

    async def visit(self, person, most_moves=4):
        stream = person.open("follow", event_id=self.event_id)
        for _ in range(min(most_moves, self.random.randint(1, 4))):
            if (prompt := await self._latest_prompt(stream)) is None:
                break
            self.told.append(prompt)
            command = prompt.default_command
            if prompt.kind == DECISION_KIND_BUY and prompt.legal.commands:
                command = self.random.choice(prompt.legal.commands)
            elif prompt.kind == DECISION_KIND_AUCTION and prompt.legal.least_bid and self.random.random() < 0.5:
                command = {"bid": {"amount": prompt.legal.least_bid + 40}}
            ids = {"game_id": prompt.game_id, "prompt_id": prompt.id, "command_id": prompt.command_id}
            self.actions.append((person, ids | {"command": command}))
            await self.act(*self.actions[-1])
        await asyncio.sleep(1)
        stream.close(noticed_s=0)
        await asyncio.sleep(1)

    async def _latest_prompt(self, stream):
        prompt = None
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while frame := await stream.receive():
                    prompt = next(iter(frame.prompts), prompt)
        return prompt

    async def act(self, person, action):
        self.told.append((await person.call("act", action=action)).outcome)

    async def repeat(self):
        person, action = self.random.choice(self.actions)
        self.told.append(await person.call("act", action=action))

    async def look(self):
        self.told.append(await self.director.call("get_game", game_id=self.game_id))

    async def direct(self, **act):
        act |= {"why": "The script says so.", "request_id": str(self.clocks.passed_ms)}
        await self.director.call("direct", tournament_id=self.event_id, act=act)
        await self.leap(0)

    async def pause(self):
        await self.direct(pause={})
        await self.wait()
        await self.outage()
        await self.direct(resume={})

    async def add_time(self):
        await self.direct(add_time={"span_ms": HOUR_MS})

    async def outage(self):
        await self.leap(_OUTAGE_MS + HOUR_MS)

    async def step_the_wall_clock(self):
        self.clocks.stepped_ms += self.random.choice((-HOUR_MS, HOUR_MS))
        await self.leap(0)

    async def pass_a_tick(self):
        await self.leap(7 * HOUR_MS)

    async def pass_a_deadline(self):
        for _ in range(10):
            await self.leap(11 * HOUR_MS)

    async def restart(self):
        node = self.cluster.network.nodes["a"]
        await node.spawn(node.stop())
        node.die()
        self.clocks.passed_ms += HOUR_MS
        self.cluster.start("a")
        await self.leap(0)

    async def play(self):
        await self.begin()
        happenings = [self.repeat, self.look, self.pause, self.add_time, self.outage, self.step_the_wall_clock]
        happenings += [self.pass_a_tick, self.pass_a_deadline, self.restart, self.restart]
        for happening in [self.look, *self.random.sample(happenings, len(happenings))]:
            for person in self.people:
                await self.visit(person)
                await self.wait()
            await happening()
            await self.wait()
        await self.direct(cancel={})

    async def restart_just_after_a_load_in_an_auction(self):
        """The game has a record since it was unloaded, and its auction has none."""
        await self.begin()
        while not any(
            AuctionRecord.FromString(entries[-1]).HasField("taken")
            for entries in self.cluster.broker.streams(AUCTIONS).values()
        ):
            await self.visit(self.random.choice(self.people), 1)
        await self.wait()
        await self.visit(self.people[0], 0)
        await self.restart()
        for person in self.people * 2:
            await self.visit(person)

    async def cancel_on_a_host_without_the_key(self):
        await self.begin()
        await self.wait()
        self.cluster.keys = Keyring([KEY])
        await self.restart()
        await self.direct(cancel={})

    async def play_with_no_break(self):
        await self.begin()
        await self.visit(self.people[0])
        [writer] = self.cluster.network.nodes["a"].services.tournament.writers
        self.told = [id_ for handler in writer.handlers for id_ in handler._aggregates]

    async def restart_while_it_waits(self):
        await self.begin()
        await self.visit(self.people[0])
        await self.wait()
        with patch.object(LiveIndex, "_bounds_of", side_effect=AssertionError("A stream is read.")):
            await self.restart()
            await self.wait()
        await self.visit(self.people[1])


def _run(script, seed, rules, idle_ms):
    loop = VirtualLoop(lambda message, error: world.find("errors", f"{message}: {error!r}", error))
    world, loads = World(seed, loop), Counter()
    world.clocks = _StoppedClocks(loop)
    with (
        _isolated(world),
        counting_loads(world, loads),
        patch.object(idle, "IDLE_MS", idle_ms),
        patch.object(heartbeat, "OUTAGE_MS", _OUTAGE_MS),
        patch.object(Members, "_is_current", lambda members: True),
    ):
        game = _SlowGame(cluster := Cluster(world), rules)
        try:
            loop.run_until_complete(script(game))
            assert not [finding for finding in world.findings if "needs the host key" not in finding.text]
        finally:
            for process in cluster.processes:
                process.release()
            loop.close()
            cluster.database.close()
    return {topic: cluster.broker.streams(topic) for topic in (GAMES, TOURNAMENTS, AUDITS)}, game.told, loads


@pytest.mark.long
@pytest.mark.parametrize(("seed", "rules"), [(1, "classic"), (2, "arena"), *sized(usual=[], full=[(3, "classic")])])
def test_a_game_goes_exactly_as_if_it_had_stayed_in_memory(seed, rules):
    *stayed, no_loads = _run(_SlowGame.play, seed, rules, _NEVER_MS)
    *unloaded, loads = _run(_SlowGame.play, seed, rules, idle.IDLE_MS)
    assert unloaded == stayed
    assert not no_loads
    assert loads[LOADED] > 15
    assert loads[LOADED_AFTER_A_TAKEOVER] == 2
    [[certificate]] = unloaded[0][AUDITS].values()
    assert Certificate.FromString(certificate).refusal == "the game was halted: its tournament was called off"


def test_no_service_reads_a_waiting_game_at_a_restart():
    *_, loads = _run(_SlowGame.restart_while_it_waits, 1, "classic", idle.IDLE_MS)
    assert loads[LOADED_AFTER_A_TAKEOVER] == 1


def test_a_restart_finds_the_bids_of_a_game_that_was_loaded_again():
    script = _SlowGame.restart_just_after_a_load_in_an_auction
    assert _run(script, 1, "classic", idle.IDLE_MS)[:2] == _run(script, 1, "classic", _NEVER_MS)[:2]


def test_an_unloaded_game_ends_when_it_is_called_off_by_a_host_that_has_lost_its_key():
    streams, _, loads = _run(_SlowGame.cancel_on_a_host_without_the_key, 1, "classic", idle.IDLE_MS)
    [entries] = streams[GAMES].values()
    assert is_unsigned_end(entries[-1])
    assert loads == {LOADED_AFTER_A_TAKEOVER: 1}


def test_a_lone_game_in_play_keeps_no_tournament_in_memory():
    assert _run(_SlowGame.play_with_no_break, 1, "classic", idle.IDLE_MS)[1] == []
