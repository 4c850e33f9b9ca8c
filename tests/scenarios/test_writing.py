import tomllib

import pytest

from rentier.bots import Erratic
from rentier.rules import Position, parse_edition, preset
from rentier.rules.edition_file import packaged_names
from rentier.tools.scenario.write import write_scenario
from tests.bots.playing import play_game
from tests.rules.mixes import mixed_game
from tests.support.fuzzing import seeds


@pytest.mark.parametrize("rules", ["classic", "arena"])
@pytest.mark.parametrize(
    "names", [["ann", "bob", "cy"], ["host", "Мария К.", '! "x"', "give"], ["ann", "ann end", "ann roll"]], ids=str
)
def test_a_written_game_plays_to_the_same_end(play, rules, names):
    game = play_game([Erratic] * len(names), preset(rules, start_cash=700, max_rounds=20), seed=3, names=names)
    end = Position(game.state)
    verdict = play(write_scenario("A game", rules, game.moves, game.events, end))
    assert (verdict.error, verdict.differences, verdict.position) == (None, (), end.as_dict())


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("edition", [*packaged_names(), None], ids=lambda name: name or "own")
def test_a_game_of_any_edition_and_options_is_written_whole(play, edition, seed):
    games = 5 if seed else 1
    for number in range(games if edition else 4 * games):
        rules, game = mixed_game(f"{edition} {seed} {number}", edition)
        end = Position(game.state)
        verdict = play(write_scenario("A game", rules, game.moves, game.events, end))
        assert (verdict.error, verdict.differences, verdict.position) == (None, (), end.as_dict())


def test_an_edition_that_borrows_a_packaged_name_is_written_out_and_an_option_can_be_unset(play):
    edition = parse_edition("extends = 'junior'\nname = 'junior'\nsalary = 1")
    game = play_game([Erratic] * 3, preset("arena", edition, max_rounds=None), edition=edition)
    text = write_scenario("A game", "arena", game.moves, game.events, Position(game.state))
    written = tomllib.loads(text)
    assert (written["edition"]["salary"], written["options"]) == (1, {"max_rounds": "none"})
    assert play(text).position == Position(game.state).as_dict()
