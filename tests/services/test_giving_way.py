import asyncio

import pytest

from rentier.game import scheduler
from rentier.game.live_game import LiveGame
from rentier.platform import slices
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.tournament_service_pb2 import OpenTournamentRequest
from tests.support.hosting import application, result_of, until


@pytest.mark.long
async def test_beside_outside_players_games_of_bots_begin_and_move_only_a_slice_in_a_dozen_passes(
    services, monkeypatch
):
    work_ms = begun = 0

    def count(name, cost_ms):
        method = getattr(LiveGame, name)

        def counting(game, *arguments):
            nonlocal work_ms, begun
            work_ms, begun = work_ms + cost_ms, begun + (name == "start")
            return method(game, *arguments)

        monkeypatch.setattr(LiveGame, name, counting)

    async def has_begun():
        return begun

    count("start", 1)
    count("_move", 0.1)
    for module in (scheduler, slices):
        monkeypatch.setattr(module, "steady_clock", lambda: work_ms)
    people = OpenTournamentRequest(terms=application().terms)
    people.terms.clock.preset = "days"
    for name in ("ann", "bob"):
        people.entrants.add(name=name, control=CONTROL_OUTSIDE)
    async with services.running():
        await services.tournament.open_tournament(people)
        await until(has_begun)
        bots, most_ms = asyncio.create_task(result_of(services.tournament, application(480, 1, max_rounds=1))), 0
        while not bots.done():
            before_ms = work_ms
            for _ in range(12):
                await asyncio.sleep(0)
            most_ms = max(most_ms, work_ms - before_ms)
    assert len(bots.result()[1]) == 120
    assert work_ms > 20 * slices.SLICE_MS
    assert most_ms <= 4 * slices.SLICE_MS
