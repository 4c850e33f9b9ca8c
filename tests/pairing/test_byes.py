"""A bye neither helps nor harms in the tie-breaks."""

from tests.pairing.playing import entered, play, seat

CHAIN = ("wins", "opposition", "worth", "best_worth")


def play_out(competition, bye, *results):
    """Each result is a winner, a loser and the winner's worth."""
    seat(competition, [result[:2] for result in results], [bye])
    for number, (winner, loser, worth) in enumerate(results, start=1):
        competition.decide(competition.round, number, 0, [winner, loser], [worth, 0])


def values(competition):
    return {line.entrant: line.tie_breaks[:-1] for line in competition.standings()}


def test_after_one_round_the_holder_stands_as_an_average_winner():
    competition = entered(5, size=2, tie_breaks=CHAIN)
    play_out(competition, 4, (0, 1, 3000), (2, 3, 1000))
    assert values(competition)[4] == (1, 0, 2000, 2000)
    assert [line.entrant for line in competition.standings()][:3] == [0, 4, 2]


def test_the_holder_is_level_with_one_who_won_as_often_against_the_same_strength():
    competition = entered(7, size=2, tie_breaks=CHAIN)
    play_out(competition, 6, (0, 1, 900), (2, 3, 500), (4, 5, 500))
    play_out(competition, 5, (0, 2, 900), (6, 4, 900), (1, 3, 500))
    assert values(competition)[6] == values(competition)[0] == (2, 24, 1800, 900)
    [holder] = [line for line in competition.standings() if line.entrant == 6]
    assert (holder.wins, holder.games) == (1, 1)  # the win rate counts only games


def test_a_bye_at_duplicate_counts_as_winning_both_games():
    competition = entered(3, "duplicate", size=2, rounds=1)
    [paired] = play(competition)
    assert values(competition)[paired.byes[0]] == values(competition)[0] == (2, 0, 0)
