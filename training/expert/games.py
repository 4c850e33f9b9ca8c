"""Plays the games that the weights are fitted to, and records their positions."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from rentier.bots import Bot, Buyer, Expert, Trader, View
from rentier.bots.expert.evaluation import FEATURES, Evaluation
from rentier.bots.expert.finance import improvement
from rentier.bots.table import BotTable
from rentier.rules import Command, DeedMoved, Position, RandomChance, engine, load_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.debt import pay
from rentier.rules.evolve import emit
from rentier.rules.state import State
from rentier.rules.trade import is_tradable

STYLES = ("expert", "silent", "trader", "buyer")
MOST_SEATS = 5
_TURNS_BETWEEN_RECORDS = 7
# Bots choose their own deeds and cash, so what merely goes with winning would look like its cause. Forced gifts
# between players at random show what a deed or a sum does by itself.
_GIFT_CHANCE = 0.2
_GIFT_ROUNDS = 30


class Record(NamedTuple):
    styles: list[int]  # by seat
    positions: list[dict[int, Sequence[float]]]  # the features of each seat that is still in
    winner: int


def play(seed: str, weights: Mapping[str, float]) -> Record:
    random = Random(seed)
    seats = random.choice((2, 3, 4, 4, 4, 4, 4, MOST_SEATS))
    styles = random.choices(range(len(STYLES)), (8, 2, 9, 1), k=seats)
    options = preset("arena", max_rounds=random.choice((25, 50, 80, 80, 80, 200)))
    state, chance = new_state([f"p{seat}" for seat in range(seats)], load_edition(), options), RandomChance(seed)
    kinds = _kinds(weights)
    table, positions = BotTable(state, [kinds[style] for style in styles], seed), []
    engine.start(state, chance)
    recorded = 0
    while state.outcome is None:
        if state.waiting == "roll" and state.turns >= recorded + _TURNS_BETWEEN_RECORDS:
            recorded = state.turns
            is_forced = state.round < _GIFT_ROUNDS and random.random() < _GIFT_CHANCE
            if is_forced:
                _force_gift(state, random)
            evaluation = Evaluation(Position(state), dict.fromkeys(FEATURES, 0))
            positions.append(dict(zip(evaluation.holdings, evaluation.features(evaluation.holdings), strict=True)))
        engine.enact(state, *table.next_move(), chance)
    if table.lapses:
        raise RuntimeError(f"Game {seed}: {table.lapses[0]}")
    return Record(styles, positions, state.outcome.ranking[0])


def _force_gift(state: State, random: Random) -> None:
    giver, taker = random.sample(state.seats_from(0), 2)
    deeds = [deed for deed in state.players[giver].deeds if is_tradable(state, deed)]
    if deeds and random.random() < 0.6:
        emit(state, DeedMoved(random.choice(deeds), giver, taker))
    else:
        pay(state, giver, taker, random.randint(0, min(state.players[giver].cash, 600)), "trade")


def _kinds(weights: Mapping[str, float]) -> list[type[Bot]]:
    """In the order of `STYLES`."""

    class Learner(Expert):
        _weights = weights

    class Silent(Learner):
        """Makes no offers, as many people do not, but answers them."""

        def on_end(self, view: View) -> Command | None:
            return improvement(view, self._yields(view))

    return [Learner, Silent, Trader, Buyer]
