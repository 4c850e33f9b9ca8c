"""What a live game remembers to save time must never differ from what it would work out afresh."""

from random import Random

import pytest

from rentier.game.positions import Positions
from rentier.records.replay import Replay, state_from
from rentier.rules import load_edition
from rentier.rules.invariants import InvariantCheck, violations
from tests.support.games import fixture, play, records_of


@pytest.mark.parametrize(
    "terms",
    [
        {"no_rent_in_jail": True, "dealt_deeds": 4, "speed_die": True},
        {"edition": load_edition("millionaire")},
        {"edition": load_edition("junior")},
    ],
)
def test_a_position_is_the_same_as_one_made_afresh(terms):
    records = records_of(play(("trader", "random", "buyer"), max_rounds=25, **terms))
    replay, positions, random = Replay(records[0].opening), Positions(), Random(1)
    for record in records:
        replay.apply(record)
        clocks = [random.choice((5, 5, 5, 4)) for _ in range(3)], random.choice(((), (), (), (1,)))
        assert positions.encoded(replay.state, *clocks) == Positions().encoded(replay.state, *clocks)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.owner.__setitem__(1, 0),
        lambda state: state.mortgaged.__setitem__(1, True),
        lambda state: state.level.__setitem__(1, 1),
        lambda state: state.unseen.update(chance=()),
        lambda state: state.bottom.update(chance=state.unseen["chance"]),
        lambda state: setattr(state, "houses", 1),
        lambda state: setattr(state, "hotels", 1),
        lambda state: setattr(state.players[0], "deeds", (1,)),
        lambda state: setattr(state.players[0], "cards", ("extra",)),
        lambda state: setattr(state.players[0], "kept", ("extra",)),
        lambda state: setattr(state.players[0], "cash", -1),
        lambda state: setattr(state, "pot", -1),
    ],
)
def test_damage_is_found_after_a_check_has_passed(damage):
    state, check = state_from(fixture().opening), InvariantCheck()
    assert check.first_violation(state) is None
    damage(state)
    assert check.first_violation(state) == check.first_violation(state) == next(violations(state))
