"""Three real brokers, set up as the manual says. During play the controller is frozen, or at full size each in turn."""

import asyncio
import os
import signal
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from zlib import crc32

import grpc
import pytest

from deploy.local.three_brokers import ThreeBrokers
from rentier.audit.game import audit_entries
from rentier.platform.runtime.game_source import entries_of
from rentier.v1.identity_pb2 import IssueTokenRequest
from rentier.v1.play_pb2 import Action
from tests.cluster.faults.brokers import controller_known_to, once_in_sync, partitions
from tests.cluster.rig import Rig, assert_ends_as_if_undisturbed
from tests.support.games import records_of
from tests.support.gateway import PATIENT, Caller, answer_to, channel_to
from tests.support.hosting import application, until
from tests.support.size import sized

PROMISED_S = 30
GAMES = 8


class Players:
    """They give the default to each prompt, and note what they were told had been played, and when."""

    def __init__(self):
        self.acknowledged, self.times, self.resigning = set(), defaultdict(list), False

    async def play(self, caller, event_id):
        while True:
            with suppress(grpc.RpcError, asyncio.InvalidStateError):
                player_stream = await caller.sit(event_id=event_id)
                while await player_stream.read():
                    for outcome in player_stream.frames[-1].outcomes:
                        if not outcome.refusal_code:
                            self.acknowledged.add((outcome.game_id, player_stream.updates[0].seat, outcome.command_id))
                            self.times[outcome.game_id].append(time.monotonic())
                    for prompt in player_stream.frames[-1].prompts:
                        await asyncio.sleep(0.3)
                        await player_stream.send(answer_to(prompt))
                        if self.resigning:
                            resign = Action(
                                game_id=prompt.game_id, command_id=f"end{prompt.id}", command={"resign": {}}
                            )
                            await player_stream.send(resign)
                return
            await asyncio.sleep(0.1)

    def longest_wait_s(self, since):
        """Between two moves of one game."""
        gaps = (pairwise([*times, time.monotonic()]) for times in self.times.values())
        return max(later - earlier for game in gaps for earlier, later in game if later > since)

    async def until_every_game_has_moved(self):
        since = time.monotonic()

        async def all_have():
            assert not self.times or self.longest_wait_s(since) < 2 * PROMISED_S
            return sum(len(times) > 3 and times[-3] > since for times in self.times.values()) == GAMES

        await until(all_have)


@pytest.fixture
def brokers(tmp_path):
    brokers = ThreeBrokers(tmp_path / "kafka")
    try:
        brokers.start()
        yield brokers
    finally:
        brokers.kill()


async def freeze(brokers, number, rig, players):
    """Returns what the broker led when it was frozen."""
    node, other = brokers.nodes[number], brokers.nodes[number % 3 + 1]
    led = {name for name, each in (await once_in_sync(other)).items() if each["leader"] == number}
    led |= {"controller"} if controller_known_to(other) == number else set()
    bots = application(8, rounds=1, seed=str(number), bots=("buyer", "random"), max_rounds=10)
    async with rig.services() as services:
        await services.tournament.open_tournament(bots)
    frozen_at = time.monotonic()
    node.child.send(signal.SIGSTOP)
    # It needs every service, and this process has to open the log with one of its three addresses silent.
    await assert_ends_as_if_undisturbed(rig, bots)
    await players.until_every_game_has_moved()
    node.child.send(signal.SIGCONT)
    await once_in_sync(other)
    await players.until_every_game_has_moved()
    waited_s = players.longest_wait_s(frozen_at)
    role = ", the controller" if "controller" in led else ""
    print(
        f"Broker {number}{role}: the longest wait was {waited_s:.1f} s, at a load of {os.getloadavg()[0]:.1f}.",
        flush=True,
    )
    assert waited_s < PROMISED_S
    return led


async def test_with_any_one_broker_frozen_play_resumes_within_30_s_and_nothing_is_lost(
    brokers, servers, tmp_path, monkeypatch
):
    with Rig(brokers, servers[1], tmp_path / "cluster") as rig:
        monkeypatch.setenv("RENTIER_KEYS", rig.env["RENTIER_KEYS"])
        await asyncio.to_thread(
            rig.start, "gateway", "game auction", "game account archive bank notification tournament"
        )
        async with rig.services() as services, channel_to(rig.processes[0].address) as channel:

            async def caller(role, name=""):
                issued = await services.account.issue_token(IssueTokenRequest(role=role, name=name))
                return Caller(channel, issued.token)

            director, players, led = await caller("ROLE_DIRECTOR"), Players(), set()
            setup = {"max_rounds": 500, "clock": PATIENT, "seed": "1"}
            event = await director.create_tournament(setup=setup, rounds=1, regulations={"table_size": 2})
            async with asyncio.timeout(400), asyncio.TaskGroup() as group:
                for number in range(2 * GAMES):
                    player = await caller("ROLE_PLAYER", f"player {number}")
                    await player.enter_tournament(code=event.code)
                    group.create_task(players.play(player, event.tournament_id))
                await director.start_tournament(tournament_id=event.tournament_id)
                await players.until_every_game_has_moved()
                for number in sized(usual=[controller_known_to(brokers.nodes[1])], full=brokers.nodes):
                    led |= await freeze(brokers, number, rig, players)
                players.resigning = True
            logs = {game: await entries_of(services.archive.read_game, game) for game in players.times}
        assert all(process.running for process in rig.processes)

    assert "controller" in led
    topics = {topic for topic, _ in led - {"controller"}}
    assert topics >= {"__consumer_offsets", "__transaction_state", f"{rig.name}.games", f"{rig.name}.auctions"}
    assert led >= sized(usual=set(), full=set(await partitions(brokers.nodes[1])))
    assert {crc32(game.encode()) % 4 for game in logs} == {0, 1, 2, 3}
    assert [audit_entries(entries, game).reason for game, entries in logs.items()] == [None] * GAMES
    records = [record for entries in logs.values() for record in records_of(entries)]
    assert not any(record.lapses for record in records)
    played = [(record.game_id, record.seat, record.command_id) for record in records if record.command_id]
    for record in records:
        answers = zip(record.command.close_auction.answers, record.answer_ids, strict=True)
        played += [(record.game_id, answer.seat, command_id) for answer, command_id in answers]
    assert len(played) == len(set(played))
    assert players.acknowledged <= set(played)
