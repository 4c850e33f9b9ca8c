"""A backup that is taken while the players of `rentier load` play, and what its restored server must then do."""

import asyncio
from contextlib import closing
from dataclasses import dataclass

from rentier.platform.runtime.game_source import entries_of
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.tools.load.choice import choose, resign
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import connected_players
from rentier.tools.load.run import LoadRun
from rentier.tools.load.verification import differences
from rentier.v1.archive_service_pb2 import ListGamesRequest
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_BUY
from tests.support.command import answer
from tests.support.gateway import Caller, answer_to, channel_to
from tests.support.hosting import in_background, until

SHAPE, MOVES_PER_S = Shape(6, 3, 6, 4), 150


@dataclass
class Played:
    operator_token: str
    player_tokens: list
    acknowledged: dict  # by game: the moves that were acknowledged before the backup began


def choose_with_auctions(prompt):
    return Command(decline={}) if prompt.kind == DECISION_KIND_BUY and prompt.id % 2 else choose(prompt)


async def back_up_under_load(address, operator_token, back_up):
    """The players go on until `back_up` has returned."""
    with closing(MoveLog()) as move_log:
        run = LoadRun(move_log=move_log, choose=choose_with_auctions)
        async with connected_players(Target(address, operator_token), SHAPE.connections, run, 120) as pool:
            await pool.seat(SHAPE)
            async with in_background(run.pace.run(MOVES_PER_S)):
                assert await pool.until(lambda: run.counts.games_over > 2 and run.counts.bids)
                acknowledged = {game_id: move_log.moves_of(game_id) for game_id in move_log.games}
                moves = run.counts.moves
                await asyncio.to_thread(back_up)
                assert run.counts.moves > moves
            tokens = [player.channel._headers[0][1].removeprefix("Bearer ") for player in pool._players]
    return Played(operator_token, tokens, acknowledged)


async def assert_it_goes_on(address, played, report):
    """`report` is the restore's. The players resign, with the tokens that they had."""
    operator = RetryingChannel(Target(address, played.operator_token), played.operator_token, 120)

    async def leave(token):
        stream = await Caller(channel, token).sit()
        while await stream.read():
            for prompt in stream.frames[-1].prompts:
                await stream.send(answer_to(prompt, resign(prompt)))

    async def all_are_over():
        return not (await operator.call(ListGamesRequest(in_play_only=True))).games

    try:
        async with channel_to(address) as channel, in_background(*map(leave, played.player_tokens)):
            await until(all_are_over)
        for game_id, moves in played.acknowledged.items():
            assert not list(differences(moves, await entries_of(operator.call, game_id), settled=False))
    finally:
        await operator.close()
    audit = await asyncio.to_thread(answer, "audit", "--all", "--server", address, "--token", played.operator_token)
    marked = [game for game in audit["games"] if any("The game was restored" in note for note in game["notes"])]
    assert (audit["ok"], audit["unfinished"], report["damaged"]) == (True, [], [])
    assert len(marked) == report["unfinished_games"] > 0
    assert not any("halted" in note for game in audit["games"] for note in game["notes"])
