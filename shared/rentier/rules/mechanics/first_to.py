"""A race to a sum of cash (R59)."""

from rentier.rules.chance import Chance
from rentier.rules.ending import end_game
from rentier.rules.rulebook import Awaited, Rulebook, TakeStep
from rentier.rules.state import State
from rentier.rules.steps import Debt


def install(book: Rulebook) -> None:
    """Looks for a winner after a command, before a square is dealt with, and after each thing that follows."""
    usual_advance, usual_land = book.advance, book.land

    def advance(state: State, chance: Chance) -> None:
        _is_over(state)
        usual_advance(state, chance)

    def land(state: State, seat: int, square: int, chance: Chance) -> None:
        if not _is_over(state):
            usual_land(state, seat, square, chance)

    book.advance, book.land, book.winner = advance, land, _winner
    book.steps = {kind: _watched(take) for kind, take in book.steps.items()}
    book.wording.rules.append(
        lambda edition, _: f"The first to hold {edition.amount(edition.winning_cash)} in cash wins."
    )


def _watched(take: TakeStep) -> TakeStep:
    def watched(state: State, step: object, chance: Chance) -> Awaited:
        decision = take(state, step, chance)
        return None if _is_over(state) else decision

    return watched


def _is_over(state: State) -> bool:
    if state.outcome is None and _winner(state) is not None:
        end_game(state, "goal")
    return state.outcome is not None


def _winner(state: State) -> int | None:
    goal = state.edition.winning_cash
    if any(player.cash >= goal for player in state.players):
        resigning = state.rules.resigning(state)
        for seat in state.seats_from(state.turn):
            owed = sum(step.amount for step in state.pending if isinstance(step, Debt) and step.debtor == seat)
            if state.players[seat].cash - owed >= goal and seat not in resigning:
                return seat
    return None
