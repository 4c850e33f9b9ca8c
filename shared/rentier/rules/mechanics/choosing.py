"""The decision `choose`, for the mechanics that let a player pick a square."""

from collections.abc import Callable
from functools import partial

from rentier.rules.chance import Chance
from rentier.rules.commands import Choose, Command, Decline
from rentier.rules.edition import Card
from rentier.rules.events import BANK
from rentier.rules.movement import distance, move
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Awaited, ChoiceRuling, MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Topic
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import counted

_SQUARES_NAMED = 12
_MOST_IN_SIGHT = 5
_DEEDS_IN_A_SHORT_LIST = 6


def add_topic(
    book: Rulebook,
    topic: Topic,
    follow: Callable[[State, Choice, int | None, Chance], None],
    menu: Callable[[State, Choice], Menu],
) -> None:
    """`follow` is given the square that was picked, or None if the player declined."""
    if not book.choices:
        book.steps[Choice] = _ask
        book.answer("choose", Choose, _refusal, _answer)
        book.answer("choose", Decline, _refusal, _answer)
        book.candidates[Choose] = lambda state, seat: map(Choose, state.peek(Choice).squares)
        book.decisions["choose"] = MechanicDecision("to choose a square", _menu, _default)
        book.wording.usage.append("choose NAME, or a square's number on the board, when you are asked for a square")
    book.choices[topic] = ChoiceRuling(menu, follow)


def menu_of_moves(title: str, text: str, state: State, choice: Choice, for_sale: str = "for sale at {}") -> Menu:
    """For a choice of where to go. Each item says what waits there."""
    at, items = state.players[choice.seat].at, []
    for steps, square in sorted((distance(state, choice.seat, each), each) for each in choice.squares):
        notes = _what_waits(state, choice.seat, square, for_sale)
        notes += [f"past {state.board.squares[0].name}"] * (at + steps > state.board.size)
        label = f"Go {counted(steps, 'square')} to {state.board.squares[square].name}"
        items.append(MenuItem(Choose(square), label, counted(steps, "step"), square=square, notes=notes))
    return Menu(title, text, items)


def shortened(state: State, choice: Choice, menu: Menu) -> Menu:
    """For a move to almost anywhere. A short list has the default, Go, and the nearest deeds for sale."""
    for_sale = {deed for deed in state.board.deeds if state.owner[deed] == BANK} - {choice.default}
    nearest = [item.square for item in menu.items if item.square in for_sale][:_DEEDS_IN_A_SHORT_LIST]
    shortlist = (choice.default, 0, *nearest)
    return menu._replace(items=[x._replace(more="" if x.square in shortlist else "every square") for x in menu.items])


def squares_ahead(state: State, seat: int, most: int) -> tuple[int, ...]:
    return tuple((state.players[seat].at + steps) % state.board.size for steps in range(1, most + 1))


def _offer_steps(state: State, seat: int, card: Card, chance: Chance) -> None:
    squares = squares_ahead(state, seat, card.amount)
    state.pending.append(Choice(seat, "up_to", squares, squares[-1]))


def add_up_to(book: Rulebook) -> None:
    """Adds the cards that move a player as far as they choose."""
    book.effects["up_to"] = _offer_steps
    add_topic(book, "up_to", go_there, partial(menu_of_moves, "How far?", "Your card lets you choose how far to go."))


def go_there(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        move(state, choice.seat, distance(state, choice.seat, square), chance)


def _ask(state: State, choice: Choice, chance: Chance) -> Awaited:
    is_in = not state.players[choice.seat].out
    if is_in and (len(choice.squares) > 1 or choice.may_decline):
        return "choose", choice.seat
    state.pending.pop()
    if is_in:
        state.rules.choices[choice.topic].follow(state, choice, choice.default, chance)
    return None


def _default(state: State) -> Command:
    square = state.peek(Choice).default
    return Decline() if square is None else Choose(square)


def _refusal(state: State, seat: int, command: Choose | Decline) -> Refusal | None:
    choice = state.top(Choice)
    if choice is None or (command.square in choice.squares if isinstance(command, Choose) else choice.may_decline):
        return None
    listed = ", ".join(map(str, choice.squares[:_SQUARES_NAMED])) + ", ..." * (len(choice.squares) > _SQUARES_NAMED)
    return Refusal(Code.NOT_A_CHOICE, f"You must choose one of the squares {listed}.")


def _answer(state: State, seat: int, command: Choose | Decline, chance: Chance) -> None:
    choice, square = state.take(Choice), command.square if isinstance(command, Choose) else None
    state.rules.choices[choice.topic].follow(state, choice, square, chance)


def _menu(state: State, seat: int) -> Menu:
    choice = state.peek(Choice)
    menu = state.rules.choices[choice.topic].menu(state, choice)
    items = [item._replace(usual=item.square == choice.default) for item in menu.items]
    return menu._replace(items=sorted(items, key=lambda item: len(items) > _MOST_IN_SIGHT and not item.usual))


def _what_waits(state: State, seat: int, square: int, for_sale: str) -> list[str]:
    printed, owner, amount = state.board.squares[square], state.owner[square], state.edition.amount
    if printed.kind == "tax":
        return [f"pay {amount(printed.tax)}"]
    if not state.board.group[square]:
        return [f"the pot holds {amount(state.pot)}"] if printed.kind == "parking" and state.pot else []
    group = [printed.group.replace("_", " ")] * bool(printed.group)
    if owner in (BANK, seat):
        return [*group, "yours" if owner == seat else for_sale.format(amount(printed.price))]
    is_due = state.rules.rent_is_due(state, seat, square)
    cost = f"rent {amount(state.rules.rent(state, square, sum(state.throw)))}" if is_due else "no rent"
    return [*group, f"{state.players[owner].name}'s", cost]
