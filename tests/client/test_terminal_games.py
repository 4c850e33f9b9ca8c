"""A whole game of each edition with pieces of its own, played at a terminal by picking numbers."""

from random import Random

import pytest

from tests.support.command import rentier

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    ("edition", "seed", "asked", "shown"),
    [
        ("empire", 2, "Swap, or move?", "Tower: [#"),
        ("passport", 2, "Swap, or move?", "Passport: [#"),
        ("rivals", 3, "Which side?", "Monopolist"),
        ("city", 1, "Press the building unit", "residential block"),
    ],
)
def test_a_person_plays_a_game_to_its_end_and_looks_at_its_board(tmp_path, edition, seed, asked, shown):
    numbers = Random(1).choices("123", [4, 2, 1], k=3000)
    lines = [number + "\nboard" * (count % 10 == 9) for count, number in enumerate(numbers)]
    setup = ("--edition", edition, "--rules", "arena", "--against", "buyer", "--max-rounds", 8, "--seed", seed)
    run = rentier("play", "--data", tmp_path, "--name", "ann", *setup, input="\n".join(lines))
    assert (run.status, run.err) == (0, "")
    assert asked in run.out
    assert shown in run.out
    assert "not played" not in run.out
    game = run.out.rpartition(": ann came")[0].rpartition("Game ")[2]
    board = rentier("show", game, "--data", tmp_path)
    assert shown in board.out
    assert "The game is over" in board.out
