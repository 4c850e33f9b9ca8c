"""Remote players on a cluster whose parts are killed under them."""

import asyncio

import grpc

from rentier.audit.game import audit_entries
from rentier.platform.runtime.game_source import entries_of
from rentier.v1 import game_pb2 as g
from rentier.v1.identity_pb2 import IssueTokenRequest
from tests.support.games import records_of
from tests.support.gateway import Caller, answer_to, channel_to

# Shorter than any of the outages, with no bank to absorb them.
CLOCK = {"decision_ms": 4000, "bank_ms": 0}


class Player:
    """Reconnects for ever, and notes what it was told had been played."""

    def __init__(self, caller):
        self.caller, self.acknowledged, self.moved = caller, set(), asyncio.Event()

    async def play(self, event_id):
        while True:
            try:
                player_stream = await self.caller.sit(event_id=event_id)
                while await player_stream.read():
                    for outcome in player_stream.frames[-1].outcomes:
                        if not outcome.refusal_code:
                            self.acknowledged.add((outcome.game_id, player_stream.updates[0].seat, outcome.command_id))
                            self.moved.set()
                    for prompt in player_stream.frames[-1].prompts:
                        await player_stream.send(answer_to(prompt))
                return
            except (grpc.RpcError, asyncio.InvalidStateError):
                await asyncio.sleep(0.1)


async def test_no_move_is_lost_or_doubled_and_nobody_times_out_when_a_game_service_or_the_gateway_is_killed(rig):
    await asyncio.to_thread(
        rig.start, "gateway", "game", "game", "account archive auction bank notification tournament"
    )
    gateway, victim, *_ = rig.processes
    async with rig.services() as services, channel_to(gateway.address) as channel:

        async def caller(role, name=""):
            return Caller(channel, (await services.account.issue_token(IssueTokenRequest(role=role, name=name))).token)

        director = await caller("ROLE_DIRECTOR")
        setup = {"max_rounds": 3, "clock": CLOCK, "seed": "1"}
        event = await director.create_tournament(setup=setup, rounds=1, regulations={"table_size": 2})
        players = [Player(await caller("ROLE_PLAYER", f"player {n}")) for n in range(16)]
        for player in players:
            await player.caller.enter_tournament(code=event.code)
        async with asyncio.timeout(180), asyncio.TaskGroup() as group:
            for player in players:
                group.create_task(player.play(event.tournament_id))
            await director.start_tournament(tournament_id=event.tournament_id)
            await players[0].moved.wait()
            victim.kill()
            await asyncio.sleep(0.5)
            gateway.kill()
            await asyncio.sleep(1.5 * CLOCK["decision_ms"] / 1000)
            gateway.start()

        games = (await director.list_games()).games
        logs = {x.game_id: await entries_of(services.archive.read_game, x.game_id) for x in games}
    assert [audit_entries(entries, game_id).reason for game_id, entries in logs.items()] == [None] * 8
    records = [record for entries in logs.values() for record in records_of(entries)]
    assert not any(record.lapses for record in records)
    assert {x.game_id for x in records for remark in x.remarks if remark.kind == g.REMARK_KIND_OUTAGE} == set(logs)
    played = [(x.game_id, x.seat, x.command_id) for x in records if x.command_id]
    for record in records:
        answers = zip(record.command.close_auction.answers, record.answer_ids, strict=True)
        played += [(record.game_id, answer.seat, command_id) for answer, command_id in answers]
    assert len(played) == len(set(played))
    assert all(player.acknowledged and player.acknowledged <= set(played) for player in players)
