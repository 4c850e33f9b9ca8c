from rentier.cli.hosting.outcome import Outcome, in_json
from rentier.cli.hosting.standings import say_standings
from rentier.v1.tournament_service_pb2 import StandingLine, TableLine


def line(rank, worth=0, decided_by="points"):
    placed = {"rank": rank, "points": 12, "wins": 1, "games": 2, "tie_breaks": [1, worth], "decided_by": decided_by}
    placed["rating"] = {"mu": 27.04, "sigma": 8}
    return StandingLine(name=f"n{rank}", placed=placed, win_rate_low=0.095, win_rate_high=0.91)


def test_a_tie_is_shown_with_both_values_that_decided_it(capsys):
    outcome = Outcome("t", "", ["wins", "worth"], [line(1, 3000, ""), line(2, 2500, "worth")])
    say_standings(outcome, "")
    assert (
        " ".join(capsys.readouterr().out.splitlines()[3].split()) == "2 n2 12 1/2 (10-91%) 27.0±8.0 worth 2500 v 3000"
    )
    second = in_json(outcome)["standings"][1]
    assert (second["decided_by"], second["tie_breaks"], second["win_rate"]) == (
        "worth",
        {"wins": 1, "worth": 2500},
        0.5,
    )


def test_a_pipe_gets_every_line_of_a_large_field(capsys):
    say_standings(Outcome("t", "", [], [line(rank) for rank in range(1, 10_001)]), "")
    assert capsys.readouterr().out.splitlines()[10_001].split()[:2] == ["10000", "n10000"]


def test_a_cancelled_tournament_has_no_winner(capsys):
    say_standings(Outcome("t", "the room flooded"), "")
    assert capsys.readouterr().out == "Tournament t was cancelled, and has no winner: the room flooded.\n"


def test_it_says_who_was_absent_from_how_many_games(capsys):
    tables = [TableLine(seats=["n1", "n2"], absent=absent) for absent in (["n2"], [], ["n2"])]
    outcome = Outcome("t", "", [], [line(1), line(2)], tables)
    say_standings(outcome, "")
    told = [each for each in capsys.readouterr().out.splitlines() if "absent" in each]
    assert told == ["n2 was absent from 2 of 3 games, and scored nothing there."]
    assert [each["absences"] for each in in_json(outcome)["standings"]] == [0, 2]
