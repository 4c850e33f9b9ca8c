"""A choice of square in words: the question, and what each answer would mean."""

from rentier.bots import View
from rentier.reports.story.scene import condition_of
from rentier.rules.rent import rent
from rentier.rules.state import State
from rentier.rules.steps import Choice
from rentier.text.words import counted
from rentier.tools.terminal.board import holding_in_words

_MOST_OF_A_TRIPLE = 8


def question_of(view: View, choice: Choice) -> str:
    taken = "" if choice.taken is None else view.squares[choice.taken].name
    return {
        "bus": "The bus takes you as far as either white die, or both. Where do you get off?",
        "triple": "Three equal dice take you forwards to any square of the board. Where do you go?",
        "up_to": "Your card lets you choose how far to go.",
        "step_or_draw": "Your card lets you take one step, or another card.",
        "free_square": "Your card sends you to one of these. It is yours for nothing if nobody has it.",
        "seat_card": "In place of a throw, your card sends you to any street for sale. Which one?",
        "free_house": f"Where does your free {view.edition.piece_name('house')} go?",
        "swap_take": "Which deed do you take? You then pick one of yours to give for it.",
        "swap_give": f"Which of your deeds do you give for {taken}?",
    }[choice.topic]


def shortlist(view: View, choice: Choice) -> tuple[int, ...]:
    """A triple can go anywhere, so it lists its default, Go, and the nearest deeds for sale."""
    if choice.topic != "triple":
        return choice.squares
    for_sale = [square for square in choice.squares if view.group(square) and view.owner(square) is None]
    nearest = sorted(for_sale, key=lambda square: _steps(view, square))
    return tuple(dict.fromkeys((choice.default, 0, *nearest)))[:_MOST_OF_A_TRIPLE]


def answer_in_words(state: State, view: View, choice: Choice, square: int) -> str:
    name, owner = view.squares[square].name, view.owner(square)
    if choice.topic == "free_house":
        return f"Build it on {name} ({condition_of(view, square) or 'bare'})"
    if choice.topic == "swap_give":
        return f"Give {holding_in_words(view, square)}"
    if choice.topic == "swap_take" and owner is not None:
        return f"Take {holding_in_words(view, square)} from {view.players[owner].name}"
    steps = _steps(view, square)
    passing = [f"past {view.squares[0].name}"] * (view.me.at + steps > len(view.squares))
    notes = ", ".join([*_what_waits(state, view, choice, square), *passing])
    return f"Go {counted(steps, 'square')} to {name}{f' ({notes})' * bool(notes)}"


def _steps(view: View, square: int) -> int:
    return (square - view.me.at - 1) % len(view.squares) + 1


def _what_waits(state: State, view: View, choice: Choice, square: int) -> list[str]:
    printed, owner, amount = view.squares[square], view.owner(square), view.edition.amount
    if printed.kind == "tax":
        return [f"pay {amount(printed.tax)}"]
    if printed.kind == "parking" and view.pot:
        return [f"the pot holds {amount(view.pot)}"]
    if not view.group(square):
        return []
    group = [printed.group.replace("_", " ")] * bool(printed.group)
    if owner is None:
        return [*group, "free" if choice.topic == "free_square" else f"for sale at {amount(printed.price)}"]
    if owner == view.me.seat:
        return [*group, "yours"]
    is_due = state.rules.rent_is_due(state, view.me.seat, square)
    cost = f"rent {amount(rent(state, square, sum(state.throw)))}" if is_due else "no rent"
    return [*group, f"{view.players[owner].name}'s", cost]
