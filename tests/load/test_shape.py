from collections import Counter

import pytest

from rentier.errors import InputError
from rentier.tools.load.plan import Shape


@pytest.mark.parametrize(("games", "seats", "connections"), [(50, 4, 200), (400, 4, 20), (600, 4, 6), (70, 3, 7)])
def test_players_share_the_seats_and_the_making_of_games(games, seats, connections):
    tables = [Shape.of(games, seats, connections, 100).players_at(table) for table in range(games)]
    assert all(len(set(players)) == seats for players in tables)
    seated = Counter(player for players in tables for player in players)
    assert set(seated) == set(range(connections))
    assert max(seated.values()) - min(seated.values()) <= 1
    assert max(Counter(players[0] for players in tables).values()) <= games // connections + 1


@pytest.mark.parametrize("connections", [3, 9])
def test_connections_must_fill_a_game_and_each_have_a_seat(connections):
    with pytest.raises(InputError, match="from 4, one game's seats, to 8"):
        Shape.of(2, 4, connections, 100)


def test_the_first_games_end_one_after_another():
    assert [Shape.of(4, 2, None, 10).first_rounds_at(table) for table in range(4)] == [3, 5, 8, 10]
