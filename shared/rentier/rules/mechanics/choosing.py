"""The decision `choose`, for the mechanics that let a player pick a square."""

from collections.abc import Callable

from rentier.rules.chance import Chance
from rentier.rules.commands import Choose, Decline
from rentier.rules.movement import distance, move
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Awaited, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Topic

_SQUARES_NAMED = 12


def add_topic(book: Rulebook, topic: Topic, follow: Callable[[State, Choice, int | None, Chance], None]) -> None:
    """`follow` is given the square that was picked, or None if the player declined."""
    if not book.choices:
        book.steps[Choice] = _put
        book.answer("choose", Choose, _refusal, _answer)
        book.answer("choose", Decline, _refusal, _answer)
    book.choices[topic] = follow


def go_there(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        move(state, choice.seat, distance(state, choice.seat, square), chance)


def _put(state: State, choice: Choice, chance: Chance) -> Awaited:
    is_in = not state.players[choice.seat].out
    if is_in and (len(choice.squares) > 1 or choice.may_decline):
        return "choose", choice.seat
    state.pending.pop()
    if is_in:
        state.rules.choices[choice.topic](state, choice, choice.default, chance)
    return None


def _refusal(state: State, seat: int, command: Choose | Decline) -> Refusal | None:
    choice = state.top(Choice)
    if choice is None or (command.square in choice.squares if isinstance(command, Choose) else choice.may_decline):
        return None
    listed = ", ".join(map(str, choice.squares[:_SQUARES_NAMED])) + ", ..." * (len(choice.squares) > _SQUARES_NAMED)
    return Refusal(Code.NOT_A_CHOICE, f"You must choose one of the squares {listed}.")


def _answer(state: State, seat: int, command: Choose | Decline, chance: Chance) -> None:
    choice = state.take(Choice)
    state.rules.choices[choice.topic](state, choice, command.square if isinstance(command, Choose) else None, chance)
