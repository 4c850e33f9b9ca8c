"""Hypothesis plays on from a crowded board, where debts, shortages and mortgaged trades are a few moves away."""

from dataclasses import MISSING, fields
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rentier.rules import (
    HOST,
    Answer,
    Bid,
    Bundle,
    CloseAuction,
    Fine,
    Offer,
    Play,
    RandomChance,
    Refusal,
    Resign,
    Roll,
    engine,
)
from rentier.rules.commands import VERBS, OnSquare
from rentier.rules.defaults import default_command
from rentier.rules.invariants import violations
from rentier.rules.legal import legal_actions
from tests.bots.playing import everything
from tests.rules.positions import position

SEATS = range(3)
repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=80)

squares = st.integers(-2, 41)
amounts = st.integers(-1, 2000)
bundles = st.builds(Bundle, st.sets(squares, max_size=2), st.integers(0, 1), st.just(0) | st.integers(0, 2000))
PLAIN = [kind() for kind in VERBS if all(field.default is not MISSING for field in fields(kind))]
ON_SQUARE = [kind for kind in VERBS if issubclass(kind, OnSquare)]
commands = st.one_of(
    st.sampled_from(PLAIN),
    *(st.builds(kind, squares) for kind in ON_SQUARE),
    st.builds(Bid, amounts),
    st.builds(Fine, st.integers(-2, 3)),
    st.builds(Play, st.sampled_from(["chest:free", "nothing"])),
    st.builds(Offer, st.integers(-1, 3), bundles, bundles),
    st.builds(CloseAuction, st.lists(st.builds(Answer, st.integers(-1, 3), st.none() | amounts)).map(tuple)),
)


@st.composite
def walks(draw):
    """Each state of a short game. It is one object, which moves on when the next is asked for."""
    cash = st.sampled_from([0, 150, 400, 1500])
    state = position(
        rules=draw(st.sampled_from(["classic", "arena", "strict", "championship"])),
        ann={"cash": draw(cash), "deeds": [5, 12, 16, 18, 19], "mortgaged": [5], "cards": ["chest:free"]},
        bob={"cash": draw(cash), "deeds": [15, 21, 23, 24, 39], "mortgaged": [39], "at": 10, "jailed": True},
        cy={
            "cash": draw(cash),
            "deeds": [1, 3, 6, 8, 9, 11, 13, 14],
            "houses": {1: 4, 3: 4, 6: 4, 8: 4, 9: 4, 11: 3, 13: 3, 14: 3},
        },
    )
    return _walk(state, Random(draw(st.integers(0, 10**6))))


def _walk(state, luck):
    chance = RandomChance(luck.random())
    for _ in range(30):
        yield state
        if state.outcome:
            return
        seat = luck.choice(state.auction.awaited()) if state.auction else state.actor
        legal = legal_actions(state, seat)
        choices = [command for command in legal.commands if command != Resign() or luck.random() < 0.05]
        for partner in legal.partners:
            wanted = luck.sample(state.players[partner].deeds, min(1, len(state.players[partner].deeds)))
            choices.append(Offer(partner, Bundle(cash=luck.choice([0, 100])), Bundle(wanted)))
        choices = [command for command in choices if engine.check(state, seat, command) is None]
        engine.decide(state, seat, default_command(state) if luck.random() < 0.3 else luck.choice(choices), chance)


@repeatable
@given(walks())
def test_every_listed_action_is_accepted_and_breaks_no_invariant(walk):
    for state in walk:
        for seat in (HOST, *SEATS):
            legal = legal_actions(state, seat)
            for command in (*legal.commands, *map(Bid, legal.bids[-1:])):
                twin = state.copy()
                engine.decide(twin, seat, command, RandomChance(1))
                assert not list(violations(twin))


@settings(repeatable, max_examples=25)
@given(walks())
def test_every_command_that_would_be_accepted_is_listed(walk):
    candidates = PLAIN + [kind(square) for kind in ON_SQUARE for square in range(40)]
    for state in walk:
        for seat in SEATS:
            listed = {command for command in legal_actions(state, seat).commands if not isinstance(command, Bid)}
            assert listed == {command for command in candidates if engine.check(state, seat, command) is None}


@repeatable
@given(walks(), st.lists(st.tuples(st.integers(-2, 3), commands), max_size=8))
def test_a_refused_command_changes_nothing(walk, attempts):
    for state in walk:
        before = everything(state)
        for seat, command in [*attempts, ((state.turn + 1) % 3, Roll())]:
            if engine.check(state, seat, command):
                with pytest.raises(Refusal):
                    engine.decide(state, seat, command, chance=None)  # nor may it use any luck
            assert everything(state) == before
