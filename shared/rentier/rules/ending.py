"""The final ranking (R33, R34)."""

from rentier.rules.events import Ending, GameEnded
from rentier.rules.evolve import emit
from rentier.rules.state import State
from rentier.rules.wealth import worth


def end_game(state: State, reason: Ending) -> None:
    winner = state.rules.winner(state) if state.rules.winner else None
    for seat in state.rules.resigning(state):
        state.rules.forfeit(state, seat)
    latest_first = reversed(state.seats_from(state.starter))
    still_in = sorted(latest_first, key=lambda seat: (seat == winner, state.rules.standing(state, seat)), reverse=True)
    ranking = (*still_in, *reversed(state.gone))
    state.pending.clear()
    emit(state, GameEnded(reason if winner is None else "goal", ranking, tuple(worth(state, seat) for seat in ranking)))
