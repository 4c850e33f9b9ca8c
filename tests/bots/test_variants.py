"""The house bots under rules that classic lacks."""

from collections import Counter

import pytest

from rentier.bots import Bot, Buyer, Cautious, Erratic, Trader
from rentier.rules import BuildingsMoved, ClaimArose, ClaimLapsed, ClaimMade, load_edition, preset
from tests.bots.playing import assert_replays, play_game
from tests.support.size import sized


def kinds_in(game):
    return Counter(map(type, game.events))


@pytest.mark.parametrize("kind", [Buyer, Cautious, Trader])
def test_a_house_bot_builds_before_its_throw_where_it_must(kind):
    game = play_game([kind, Trader], preset("strict", dealt_deeds=9, start_cash=6000, max_rounds=25), seed=2)
    assert game.lapses == []
    assert any(isinstance(event, BuildingsMoved) and event.seat == 0 for event in game.events)


def test_a_bot_claims_its_rents_unless_it_says_otherwise():
    class Generous(Bot):
        def on_claim(self, view):
            return None

    options = preset("strict", dealt_deeds=4, max_rounds=15)
    keen, generous = (kinds_in(play_game([kind, kind], options)) for kind in (Bot, Generous))
    assert (keen[ClaimMade], keen[ClaimLapsed]) == (keen[ClaimArose], 0)
    assert (generous[ClaimMade], generous[ClaimArose]) == (0, keen[ClaimArose])
    assert generous[ClaimLapsed]


@pytest.mark.parametrize(("name", "rules"), [("junior", "strict"), ("millionaire", "championship")])
def test_a_game_with_mechanics_replays_from_its_events_alone(name, rules):
    edition = load_edition(name)
    options = preset(rules, edition, parking_pot=True, max_rounds=40)
    game = play_game([Erratic, Buyer, Cautious, Trader], options, edition=edition, watchful=True)
    assert game.lapses == []
    assert_replays(game)


@pytest.mark.long
@pytest.mark.parametrize("kind", [Buyer, Cautious, Trader])
@pytest.mark.parametrize(
    ("name", "games", "least"),
    [("junior", sized(usual=600, full=2000), 0.52), ("millionaire", sized(usual=100, full=300), 0.6)],
)
def test_a_house_bot_beats_one_that_plays_at_random(kind, name, games, least):
    edition, wins = load_edition(name), 0
    for seed in range(games):
        kinds = [kind, Erratic] if seed % 2 else [Erratic, kind]
        game = play_game(kinds, preset("arena", edition), seed, edition=edition)
        wins += kinds[game.state.outcome.ranking[0]] is kind
    print(f"{kind.__name__} wins {wins} of {games} games of {name}")
    assert wins / games > least
