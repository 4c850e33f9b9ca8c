"""A policy as a bot, and the manual's examples."""

import doctest
import re
from copy import deepcopy

import pytest

from rentier.bots import Bot, next_move
from rentier.bots.roster import DECISIONS, load_roster, overridden
from rentier.env import Encoding, PolicyBot, env
from rentier.errors import InputError
from rentier.rules import Game, load_edition, preset
from tests.env.playing import MECHANICS, quick_only
from tests.support.command import ROOT

PAGE = ROOT / "docs/environment.md"
MANUAL = PAGE.read_text(encoding="utf-8")


@pytest.fixture
def mine(tmp_path):
    [source] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "mine.py").write_text(source)
    return load_roster([f"mine={tmp_path / 'mine.py'}:Mine"])["mine"].kind


def played(bots, game):
    while game.outcome is None:
        game.play(*next_move(bots, game))
    return game.history


@pytest.mark.parametrize("edition", quick_only("empire", MECHANICS))
def test_the_manuals_bot_plays_at_a_smaller_table_and_repeats(mine, edition):
    def history(kind):
        rules = preset("classic", load_edition(edition), max_rounds=10)
        return played([kind(), kind(), Bot()], Game(["ann", "bob", "cy"], rules, edition=edition, seed=1))

    assert history(mine) == history(mine) != history(Bot)


def test_a_bot_is_shown_what_the_environment_shows():
    def choice(observation, mask):
        legal = mask.nonzero()[0]
        return legal[int(observation.sum() * 1000) % len(legal)]

    class Fixed(PolicyBot):
        def act(self, observation, mask, view):
            return choice(observation, mask)

    environment = env(rules=preset("arena", max_rounds=5))
    environment.reset(seed=1)
    twin = deepcopy(environment.game)
    while environment.game.outcome is None:
        seen, _, terminated, _, _ = environment.last()
        environment.step(None if terminated else choice(seen["observation"], seen["action_mask"]))
    assert played([Fixed() for _ in range(4)], twin) == environment.game.history


def test_it_answers_every_decision(mine):
    assert set(DECISIONS) - set(overridden(mine)) == {"on_claim", "on_between_turns"}


def test_a_bot_without_act_is_refused_at_the_start(tmp_path):
    (tmp_path / "bot.py").write_text("from rentier.env import PolicyBot\nclass Mine(PolicyBot): pass\n")
    with pytest.raises(InputError, match=r"abstract method '?act"):
        load_roster([f"mine={tmp_path / 'bot.py'}:Mine"])


@pytest.mark.long
def test_the_manuals_loops_print_what_they_show():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.attempted > 0, result.failed) == (True, 0)


@pytest.mark.long
def test_the_manual_has_every_field_and_kind_of_action():
    for encoding in map(Encoding, MECHANICS):
        assert [field for field in encoding.fields if f"`{field}`" not in MANUAL] == []
        assert {name for name in encoding.actions if not re.search(f"`{name.split()[0]}[ `]", MANUAL)} == set()
