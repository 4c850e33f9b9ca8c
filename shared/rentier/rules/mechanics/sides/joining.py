"""Choosing sides before the first throw (A1)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline, Join
from rentier.rules.events import SideChosen, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.kinds import SIDES, Side
from rentier.rules.rulebook import Awaited, MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import counted

_ABOUT: dict[Side, str] = {
    "competitor": "You build on any street of yours, charge low rents, and collect them in jail too.",
    "monopolist": "You build once you hold two streets of a colour, charge high rents, and collect nothing in jail.",
}


@dataclass(frozen=True, slots=True)
class _Joining(Step):
    seat: int


def install(book: Rulebook) -> None:
    usual = book.begin_turn

    def begin_turn(state: State, began: TurnBegan) -> None:
        usual(state, began)
        if state.turns == 1:
            state.pending += [_Joining(x) for x in reversed(state.seats_from(began.seat)) if not state.players[x].side]

    book.begin_turn = begin_turn
    book.steps[_Joining] = _ask
    book.answer("side", Join, None, _answer, lambda state, seat: map(Join, SIDES))
    book.answer("side", Decline, None, _answer)
    book.decisions["side"] = MechanicDecision("to choose a side", _menu, lambda state: Decline())
    book.apply[SideChosen] = _chosen

    wording = book.wording
    wording.rules.append(
        "Each player is a competitor or a monopolist, and earns, builds and pays by that side's rules."
    )
    wording.usage.append("join competitor, or join monopolist, when you are asked for a side")
    wording.tags.append(lambda state, seat: state.players[seat].side or "")
    wording.events[SideChosen] = "side", lambda names, event: f"{names.who(event.seat)} became a {event.side}"


def members(state: State, side: Side) -> int:
    """Those who are out count too."""
    return sum(player.side == side for player in state.players)


def most_on_a_side(state: State) -> int:
    return -(-len(state.players) // 2)


def _smaller_side(state: State) -> Side:
    return min(SIDES, key=lambda side: members(state, side))


def _ask(state: State, step: _Joining, chance: Chance) -> Awaited:
    if all(members(state, side) < most_on_a_side(state) for side in SIDES):
        return "side", step.seat
    _answer(state, step.seat, Decline(), chance)
    return None


def _answer(state: State, seat: int, command: Join | Decline, chance: Chance) -> None:
    state.take(_Joining)
    emit(state, SideChosen(seat, command.side if isinstance(command, Join) else _smaller_side(state)))


def _chosen(state: State, event: SideChosen) -> None:
    state.players[event.seat].side = event.side


def _menu(state: State, seat: int) -> Menu:
    usual, items = _smaller_side(state), []
    for side in SIDES:
        notes = [f"{counted(members(state, side), side)} so far"]
        items.append(MenuItem(Join(side), f"Be a {side}", notes=notes, detail=_ABOUT[side], usual=side == usual))
    items.append(MenuItem(Decline(), f"Leave it to the rules, which make you a {usual}", more="the default"))
    return Menu("Which side?", "You keep it for the whole game.", items)
