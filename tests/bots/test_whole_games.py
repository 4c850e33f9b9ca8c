"""The house bots at Empire, Here & Now, Anti-Monopoly and City."""

import pytest

from rentier.bots import Buyer, Cautious, Erratic, Trader
from rentier.rules import Buy, preset
from rentier.rules import commands as c
from tests.bots.playing import assert_replays, play_game
from tests.support.whole_games import NAMES, edition_called

OF_THE_EDITION = {
    "empire": {c.Play, c.Swap, c.BuyOffice, c.Choose},
    "passport": {c.Play, c.Swap, c.Choose},
    "rivals": {c.Build, c.Join},
    "city": {c.Press, c.Construct, c.Choose, c.Play},
}


def game_of(name, kinds, seed, rules="arena", **options):
    edition = edition_called(name)
    return play_game(kinds, preset(rules, edition, **{"max_rounds": 40} | options), seed, edition=edition)


@pytest.mark.parametrize("name", [*NAMES, "squares"])
def test_no_house_bot_fails_and_the_events_alone_give_the_same_position(name):
    game = game_of(name, [Trader, Buyer, Cautious, Erratic], 1, "classic", max_rounds=15)
    assert game.lapses == []
    assert_replays(game)


@pytest.mark.long
@pytest.mark.parametrize("kind", [Buyer, Cautious, Trader])
@pytest.mark.parametrize("name", NAMES)
def test_a_bot_that_tries_to_win_uses_what_the_edition_adds_and_beats_random(name, kind):
    games = [game_of(name, [kind, Erratic], seed, ("arena", "classic")[seed % 2]) for seed in range(20)]
    assert not any(game.lapses for game in games)
    assert {type(command) for game in games for seat, command in game.moves if seat == 0} >= OF_THE_EDITION[name]
    assert sum(game.state.outcome.ranking[0] == 0 for game in games) >= 16


def test_trader_does_not_wait_for_an_auction_where_there_are_none():
    game = game_of("classic", [Trader, Trader], 1, no_auctions=True, max_rounds=5)
    assert Buy() in [command for _, command in game.moves]
