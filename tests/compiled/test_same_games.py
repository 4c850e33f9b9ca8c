"""`make test-compiled` puts the compiled package on PYTHONPATH. Without that, a process gets the checkout's source."""

import pickle
import subprocess
import sys

import pytest

from rentier.rules import Game, engine
from tests.compiled.games import lines
from tests.support.command import ENVIRONMENT, ROOT, rentier

pytestmark = pytest.mark.compiled

PURE = {"PYTHONPATH": ""}


def in_pure_python(*arguments, given=b""):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, env=ENVIRONMENT | PURE, cwd=ROOT, check=True)


def test_both_play_the_same_games_record_for_record():
    source, *pure = in_pure_python("-m", "tests.compiled.games").stdout.decode().splitlines()
    assert source.endswith(".py")
    assert not engine.__file__.endswith(".py")
    assert list(lines()) == pure


def test_each_goes_on_with_the_others_pickled_game():
    def play_on(game):
        for _ in range(100):
            game.play(game.awaited[0], game.default())
        return game

    program = """
import pickle, sys
game = pickle.load(sys.stdin.buffer)
for _ in range(100):
    game.play(game.awaited[0], game.default())
pickle.dump(game, sys.stdout.buffer)
"""
    game = play_on(Game(["ann", "bob", "cy"], seed=1))
    returned = pickle.loads(in_pure_python("-c", program, given=pickle.dumps(game)).stdout)
    assert play_on(returned).history == play_on(play_on(game)).history
    assert returned.as_dict() == game.as_dict()


def test_the_version_says_which_one_runs():
    assert rentier("--version").out.endswith(" (compiled)\n")
    assert rentier("--version", env=PURE).out.endswith(" (pure Python)\n")
