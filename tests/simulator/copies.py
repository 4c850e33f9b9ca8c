"""A cluster of any size that has no random faults, for counting calls and for staging one failure at a time."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import count
from unittest.mock import patch

from rentier.errors import UnavailableError
from rentier.platform.log import GAMES, partition_of
from rentier.server.service_registry import GATEWAY
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_PLAYER
from rentier.v1.play_pb2 import Action, PlayRequest
from tests.simulator import clocks, loop
from tests.simulator.broker import Broker
from tests.simulator.client import Client
from tests.simulator.cluster import Cluster
from tests.simulator.groups import Groups
from tests.simulator.log import SimulatedLog
from tests.simulator.network import Network
from tests.simulator.run import _isolated
from tests.simulator.world import World

PATIENT = {"decision_ms": 3_600_000, "no_show_ms": 3_600_000}


def run_on(copies, story):
    """Returns what `story` does, given a running cluster with so many gateways, game services and partitions."""
    event_loop = loop.VirtualLoop(lambda message, error: world.find("errors", f"{message}: {error!r}", error))
    world = World(1, event_loop)

    async def run():
        for address in cluster.machines:
            cluster.start(address)
        await asyncio.sleep(3)
        return await story(cluster)

    # Each process stands for a machine of its own, so their steps must not add up to a delay.
    with _isolated(world), patch.object(loop, "_STEP_S", 1e-7):
        cluster = Copies(world, copies)
        try:
            with patch.dict(clocks._BOOTED_MS, dict.fromkeys(cluster.machines, 1000)):
                try:
                    result, findings = event_loop.run_until_complete(run()), world.findings[:]
                finally:
                    for process in cluster.processes:
                        process.release()
                    event_loop.close()
        finally:
            cluster.database.close()
    assert not findings, findings
    return result


class Copies(Cluster):
    """The process `gameN` owns partition N of the games. `calls` and `entries` count by the name of the RPC."""

    def __init__(self, world, copies):
        super().__init__(world)
        self.calls, self.entries, self._names = Counter(), Counter(), count()
        self.broker = Broker(world, copies, commit_gap_s=0.025)
        self.log, self.projector_lag_s = SimulatedLog(world, self.broker), 0
        self.network, self.groups = _CountingNetwork(self), _FixedGroups(self, copies)
        self.gateways = [f"{GATEWAY}{number}" for number in range(copies)]
        self.machines = {f"game{number}": ["game"] for number in range(copies)}
        self.machines |= {address: [GATEWAY] for address in self.gateways}
        self.machines["others"] = ["account", "archive", "auction", "tournament"]

    def number_of(self, key):
        """A game's partition, or a player's home."""
        return partition_of(self.log, GAMES, key).number

    def records(self, game_id):
        return [GameRecord.FromString(entry) for entry in self.broker.streams(GAMES).get(game_id, ())]

    async def new_player(self, gateway, homes=None):
        while True:
            player = SteadyPlayer(self, f"player{next(self._names)}", self.gateways[gateway % len(self.gateways)])
            await player.get_token(ROLE_PLAYER)
            if homes is None or self.number_of(player.player_id) in homes:
                return player

    async def new_game(self, seats, clock=PATIENT, partitions=None):
        """It begins when `seat` has filled it."""
        director = Client(self, f"director{next(self._names)}")
        await director.get_token(ROLE_DIRECTOR)
        while True:
            attempt = next(self._names)
            setup = {"clock": clock, "max_rounds": 100, "seed": f"{director.name} {attempt}"}
            made = await director.call("create_game", request_id=str(attempt), setup=setup, seats=seats)
            if partitions is None or self.number_of(made.game_id) in partitions:
                return made

    async def seat(self, game, players):
        for player in players:
            await player.call("join_game", code=game.code, nonce=b"1")


class SteadyPlayer(Client):
    """Keeps to one gateway. While `is_playing`, they buy what they can, and give each answer after a short thought."""

    def __init__(self, cluster, name, gateway):
        super().__init__(cluster, name)
        self.gateway, self.is_playing, self.frames, self.moves = gateway, False, [], 0
        self._stream = self._prompt = None

    @property
    def prompts(self):
        return [prompt for frame in self.frames for prompt in frame.prompts]

    def connect(self):
        self._stream = self.open("play", follow={})
        self.spawn(self._read())

    def play(self):
        self.is_playing = True
        self.answer()

    def answer(self):
        if prompt := self._prompt:
            buys = [command for command in prompt.legal.commands if command.HasField("buy")]
            action = Action(game_id=prompt.game_id, prompt_id=prompt.id, command=[*buys, prompt.default_command][0])
            self._stream.send(PlayRequest(actions=[action]))
            self._prompt, self.moves = None, self.moves + 1

    async def _read(self):
        with suppress(UnavailableError):
            while frame := await self._stream.receive():
                self.frames.append(frame)
                for self._prompt in frame.prompts:
                    self.world.later(self.random.uniform(0.2, 0.6), lambda: self.is_playing and self.answer())

    def _gateway(self):
        return self.gateway


class _CountingNetwork(Network):
    """An entry is an item of a list in a request or an answer, such as a player, a piece of news or a record."""

    def __init__(self, cluster):
        super().__init__(cluster.world)
        self._cluster = cluster

    async def call(self, address, method, request, deadline_s, *, routed=False, token=None):
        if token is None:
            self._cluster.calls[method.name] += 1
            self._cluster.entries[method.name] += _entries_in(request)
        response = await super().call(address, method, request, deadline_s, routed=routed, token=token)
        if token is None:
            self._cluster.entries[method.name] += _entries_in(response)
        return response


def _entries_in(message):
    lists = [value for field, value in message.ListFields() if field.is_repeated]
    return sum(map(len, lists)) + sum(len(news.entries) for news in getattr(message, "tables", ()))


class _FixedGroups(Groups):
    def __init__(self, cluster, copies):
        super().__init__(cluster.world, copies)
        self._cluster = cluster

    def join(self, node):
        for service in node.names:
            is_shared = service in ("game", GATEWAY)
            numbers = [int(node.address.removeprefix(service))] if is_shared else range(self._partition_count)
            self._assign(service, node, list(numbers))

    def hand_over(self, former, heir):
        """The former owner of these games is not told."""
        shares, nodes = self._shares["game"], self._cluster.network.nodes
        self._assign("game", nodes[heir], shares[nodes[heir]] + shares.pop(nodes[former]))

    def _assign(self, service, node, numbers):
        self._shares[service][node] = numbers
        self._world.later(0.01, node.assign, service, set(numbers))

    async def copies(self, service):
        found = await super().copies(service)
        self._cluster.calls["directory"] += 1
        self._cluster.entries["directory"] += len(found)
        return found
