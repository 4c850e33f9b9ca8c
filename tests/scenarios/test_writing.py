import pytest

from rentier.bots import Erratic
from rentier.rules import Position, preset
from rentier.scenario import write_scenario
from tests.bots.playing import play_game


@pytest.mark.parametrize("rules", ["classic", "arena"])
@pytest.mark.parametrize(
    "names", [["ann", "bob", "cy"], ["host", "Мария К.", '! "x"', "give"], ["ann", "ann end", "ann roll"]], ids=str
)
def test_a_written_game_plays_to_the_same_end(play, rules, names):
    game = play_game([Erratic] * len(names), preset(rules, start_cash=700, max_rounds=20), seed=3, names=names)
    end = Position(game.state)
    verdict = play(write_scenario("A game", rules, game.moves, game.events, end))
    assert (verdict.error, verdict.differences, verdict.position) == (None, (), end.as_dict())
