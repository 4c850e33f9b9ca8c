"""Planning squares, which give a bonus for one's own district or a hazard for a rival's (C8)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Construct, Decline
from rentier.rules.edition import one
from rentier.rules.events import BANK, PiecesPlaced
from rentier.rules.evolve import emit
from rentier.rules.mechanics.districts.sites import fit_refusal, in_words
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import listed

_ABOUT = "A bonus keeps hazards off a district. Under a hazard, residential blocks earn nothing. Both take up room."


@dataclass(frozen=True, slots=True)
class _Plan(Step):
    """The player on turn may place a piece of the planning square that they stand on."""


def install(book: Rulebook) -> None:
    book.on_landing("planning", _offer)
    book.steps[_Plan] = lambda state, step, chance: ("plan", state.turn)
    book.answer("plan", Construct, _refusal, _answer, _plans)
    book.answer("plan", Decline, None, _answer)
    book.decisions["plan"] = MechanicDecision("to place a bonus or a hazard", _menu, lambda state: Decline())
    book.wording.rules.append(f"A planning square gives a bonus or a hazard. {_ABOUT}")


def _offered(state: State, seat: int) -> tuple[str, ...]:
    return state.board.squares[state.players[seat].at].pieces


def _plans(state: State, seat: int) -> list[Construct]:
    plans = (Construct(id_, deed) for id_ in _offered(state, seat) for deed in state.board.deeds)
    return [plan for plan in plans if _refusal(state, seat, plan) is None]


def _offer(state: State, seat: int, square: int, chance: Chance) -> None:
    if _plans(state, seat):
        state.pending.append(_Plan())


def _refusal(state: State, seat: int, command: Construct) -> Refusal | None:
    if command.piece not in _offered(state, seat):
        names = [one(state.board.pieces[id_].name) for id_ in _offered(state, seat)]
        return Refusal(Code.NOT_A_CHOICE, f"This square offers only {listed(names)} (C8).")
    piece = state.board.pieces[command.piece]
    if refusal := fit_refusal(state, piece, command.square):
        return refusal
    owner = state.owner[command.square]
    if owner == BANK or (owner == seat) == (piece.kind == "bonus"):
        return None
    whose = "yours" if piece.kind == "bonus" else "a rival's"
    return Refusal(Code.WRONG_SITE, f"A {piece.kind} goes on a district of {whose}, or of the bank's (C8).")


def _answer(state: State, seat: int, command: Construct | Decline, chance: Chance) -> None:
    state.take(_Plan)
    if isinstance(command, Construct):
        emit(state, PiecesPlaced(seat, command.square, command.piece, 1))


def _menu(state: State, seat: int) -> Menu:
    items = [MenuItem(Decline(), "Place nothing", usual=True)]
    for plan in _plans(state, seat):
        piece, owner = state.board.pieces[plan.piece], state.owner[plan.square]
        whose = "the bank's" if owner == BANK else "yours" if owner == seat else f"{state.players[owner].name}'s"
        label = f"Put {one(piece.name)} on {state.board.squares[plan.square].name}"
        notes, more = (
            [f"{piece.kind} of size {piece.size}", whose, *in_words(state, plan.square)],
            "the bank's districts" * (owner == BANK),
        )
        items.append(MenuItem(plan, label, piece.name, square=plan.square, notes=notes, more=more))
    return Menu("Place a bonus or a hazard?", f"It is free. {_ABOUT}", items)
