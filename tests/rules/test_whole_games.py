"""What holds in every position of a game of towers, sides or districts."""

import pickle
from copy import deepcopy
from itertools import product
from random import Random

import pytest

from rentier.bots import Erratic, Trader
from rentier.bots.table import BotTable
from rentier.records.codec import command_message
from rentier.reports.story.menu import menu_of
from rentier.rules import HOST, RandomChance, SetupError, engine, load_edition, preset
from rentier.rules import commands as c
from rentier.rules.assembly import new_state
from rentier.rules.defaults import default_command
from rentier.rules.invariants import violations
from rentier.rules.kinds import SIDES
from rentier.rules.legal import legal_actions
from tests.bots.playing import everything
from tests.rules.test_properties import ON_SQUARE, PLAIN
from tests.support.size import sized
from tests.support.whole_games import NAMES, edition_called

# The number of the last command that release 0.1.0 knew.
LAST_RELEASED_COMMAND = 26


def positions(name, seed):
    """The host fines now and then, and players resign."""
    edition, luck = edition_called(name), Random(seed)
    kinds = [Erratic, Trader, Erratic, Trader][: 2 + seed % 3]
    state = new_state(list("abcd")[: len(kinds)], edition, preset("classic", edition, max_rounds=20))
    chance, table = RandomChance(seed), BotTable(state, kinds, str(seed))
    engine.start(state, chance)
    while state.outcome is None:
        if state.waiting != "auction" and (not state.is_at_ease or luck.random() < 0.1):
            yield state
        seat = luck.randrange(len(kinds))
        [intrusion] = luck.choices([None, (HOST, c.Fine(seat)), (seat, c.Resign())], [500, 8, 1])
        is_open = intrusion and state.waiting != "auction" and engine.check(state, *intrusion) is None
        engine.decide(state, *(intrusion if is_open else table.next_move()), chance)
        assert not list(violations(state))


def every_command(state):
    seats, squares = range(-1, 5), range(-1, state.board.size + 1)
    pieces = [*state.board.pieces, "nothing"]
    yield from PLAIN
    yield from (kind(square) for kind, square in product(ON_SQUARE, squares))
    yield from map(c.Play, [*state.board.cards, *pieces])
    yield from map(c.Target, seats)
    yield from map(c.Join, SIDES)
    yield from (c.Swap(first, second) for first, second in product(seats, seats) if first <= second)
    yield from (c.Construct(piece, square) for piece, square in product(pieces, squares))


def check_a_game(name, seed):
    for state in positions(name, seed):
        seat, before = state.actor, everything(state)
        listed = legal_actions(state, seat).commands
        assert set(listed) == {command for command in every_command(state) if not engine.check(state, seat, command)}
        offered = {type(item.command) for item in menu_of(state, seat).items if not item.refusal}
        assert offered == set(map(type, listed)) - {c.Resign}
        assert (default := default_command(state)) in listed
        # A client built from an older contract may drop what it does not know when it sends the default back.
        assert command_message(default).ListFields()[0][0].number <= LAST_RELEASED_COMMAND
        for command in Random(seed).sample(listed, min(3, len(listed))):
            engine.decide(twin := state.copy(), seat, command, RandomChance(1))
            assert not list(violations(twin))
        assert everything(state) == before


@pytest.mark.parametrize("name", ["empire", "passport"])
def test_just_what_is_accepted_is_listed_and_offered(name):
    check_a_game(name, 1)


@pytest.mark.long
@pytest.mark.parametrize("name", [*NAMES, "squares"])
def test_that_holds_in_many_games(name):
    for seed in range(sized(usual=5, full=100)):
        check_a_game(name, seed)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_in_play_can_be_pickled_and_copied(name):
    *_, state = zip(range(30), positions(name, 2), strict=False)
    for twin in (pickle.loads(pickle.dumps(state[1])), deepcopy(state[1])):
        assert (twin.players, twin.city, twin.pending) == (state[1].players, state[1].city, state[1].pending)


@pytest.mark.parametrize(
    ("name", "change", "why"),
    [
        ("empire", {"salary": 200}, "salary .* only start_cash, jail_fine"),
        ("passport", {"bankruptcies_to_end": 1}, "bankruptcies_to_end .*G5"),
        ("city", {"ending": "last"}, 'ending .* needs the mechanic "sides"'),
        ("classic", {"ending": "last"}, 'ending .* needs the mechanic "sides"'),
        ("rivals", {"speed_die": True}, "speed_die .*G5"),
    ],
)
def test_an_option_that_the_edition_fixes_is_refused(name, change, why):
    edition = load_edition(name)
    with pytest.raises(SetupError, match=why):
        new_state(["ann", "bob"], edition, preset("classic", edition, **change))
