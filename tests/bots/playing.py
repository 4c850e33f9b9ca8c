"""Whole games between bots, with all that happened kept for a test to look at."""

from dataclasses import dataclass

from rentier.bots.simulation import SimulationPlan, simulate
from rentier.bots.table import BotTable
from rentier.rules import Position, RandomChance, engine, load_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.evolve import evolve
from rentier.rules.invariants import violations
from rentier.rules.state import _NAMES_IN_STATE, State


@dataclass
class Played:
    state: State
    seed: int
    moves: list
    events: list
    lapses: list

    def blank_state(self):
        return new_state([player.name for player in self.state.players], self.state.edition, self.state.options)


def play_game(kinds, options, seed=1, *, edition=None, names=None, watchful=False):
    """With `watchful`, the invariants are checked after every command."""
    state = new_state(names or [f"p{seat}" for seat in range(len(kinds))], edition or load_edition(), options)
    chance, table = RandomChance(seed), BotTable(state, kinds, str(seed))
    moves, events = [], engine.start(state, chance)
    while state.outcome is None:
        moves.append(table.next_move())
        events += engine.decide(state, *moves[-1], chance)
        if watchful:
            assert not list(violations(state)), f"seed {seed}, move {len(moves)}"
    return Played(state, seed, moves, events, table.lapses)


def everything(state):
    """All of a state, as a value that can be compared."""
    twin = state.copy()
    return {key: getattr(twin, key) for key in _NAMES_IN_STATE} | {
        "auction": twin.auction and twin.auction.__reduce__()
    }


def assert_replays(game):
    """Both from the commands and from the events alone."""
    decided, chance = game.blank_state(), RandomChance(game.seed)
    events = engine.start(decided, chance)
    for seat, command in game.moves:
        events += engine.decide(decided, seat, command, chance)
    assert events == game.events
    assert everything(decided) == everything(game.state)

    evolved = game.blank_state()
    for event in game.events:
        evolve(evolved, event)
    # No event describes the decision in hand, or how far the turn has got.
    for key in ("waiting", "actor", "stage", "throw", "doubles", "speed_face"):
        setattr(evolved, key, getattr(game.state, key))
    assert everything(evolved) == everything(game.state)
    assert Position(evolved).as_dict() == Position(game.state).as_dict()


def total(bots, games, *, rules="arena", seed=1, jobs=1, registrations=(), **changes):
    """The final tally of a simulation."""
    plan = SimulationPlan(tuple(bots), tuple(registrations), load_edition(), preset(rules, **changes), seed)
    *_, tally = simulate(plan, games, jobs)
    return tally
