"""The die whose 1 is a swap face: of any two towers' top tiles, or under `own_swap_die` of one's own (E4, P4)."""

from dataclasses import dataclass
from itertools import combinations

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline, Swap
from rentier.rules.edition import Edition
from rentier.rules.events import Event, Freed, Moved, Thrown
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.jail import fail_throw
from rentier.rules.mechanics.towers.race import watched
from rentier.rules.mechanics.towers.tiles import swap_tops, top_in_words
from rentier.rules.movement import move
from rentier.rules.options import Options
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import LeaveJailAndMove, Step
from rentier.rules.wording import Menu, MenuItem, Names, Why
from rentier.text.words import counted, spelled

SWAP_FACE = 1


@dataclass(frozen=True, slots=True)
class _SwapOrMove(Step):
    """The player on turn has thrown the swap face."""


def install(book: Rulebook) -> None:
    usual = book.follow_throw

    def follow_throw(state: State, seat: int, dice: tuple[int, ...], chance: Chance) -> None:
        if dice[1] != SWAP_FACE:
            usual(state, seat, dice, chance)
        elif state.players[seat].jailed:
            fail_throw(state, seat)
        elif _swaps(state, seat):
            state.pending.append(_SwapOrMove())
        else:
            move(state, seat, dice[0], chance)

    book.follow_throw = follow_throw
    book.steps[LeaveJailAndMove] = watched(at_once(_leave_jail_and_move))
    book.steps[_SwapOrMove] = lambda state, step, chance: ("swap", state.turn)
    book.answer("swap", Swap, _refusal, _answer, _swaps)
    book.answer("swap", Decline, None, _answer)
    book.decisions["swap"] = MechanicDecision("to swap or move", _menu, lambda state: Decline())
    book.wording.rules.append(_rule)
    book.wording.usage.append("swap NAME, or swap NAME NAME, when you have thrown the swap face")
    book.wording.throws.append(_tell)
    book.wording.explanations.append(_explain)


def _swaps(state: State, seat: int) -> list[Swap]:
    pairs = combinations([each for each, player in enumerate(state.players) if player.tower], 2)
    return [Swap(*pair) for pair in pairs if seat in pair or "swap_die" in state.edition.mechanics]


def _refusal(state: State, seat: int, command: Swap) -> Refusal | None:
    if Swap(*sorted((command.first, command.second))) in _swaps(state, seat):
        return None
    tower, tile = state.edition.tower_name, state.edition.tile_name
    yours = " (E4)" if "swap_die" in state.edition.mechanics else ", and one of them yours (P4)"
    return Refusal(Code.NOT_A_CHOICE, f"A swap needs two {tower}s that each have a {tile}{yours}.")


def _answer(state: State, seat: int, command: Swap | Decline, chance: Chance) -> None:
    state.take(_SwapOrMove)
    if isinstance(command, Swap):
        swap_tops(state, seat, command.first, command.second)
    else:
        move(state, seat, state.throw[0], chance)


def _leave_jail_and_move(state: State, step: LeaveJailAndMove, chance: Chance) -> None:
    emit(state, Freed(state.turn, "fine"))
    move(state, state.turn, state.throw[0] if state.throw[1] == SWAP_FACE else sum(state.throw), chance)


def _rule(edition: Edition, options: Options) -> str:
    whose = f"any two {edition.tower_name}s" if "swap_die" in edition.mechanics else "their own and a rival's"
    return (
        f"A 1 on the second die is the swap face. The player swaps the top {edition.tile_name}s of {whose}, "
        "or moves by the other die."
    )


def _menu(state: State, seat: int) -> Menu:
    players, items = state.players, []
    for swap in _swaps(state, seat):
        pair = sorted((swap.first, swap.second), key=lambda each: each != seat)
        names = [players[each].name for each in pair]
        label = f"Swap with {names[1]}" if seat in pair else f"Swap between {names[0]} and {names[1]}"
        items.append(
            MenuItem(swap, label, notes=[f"{players[each].name}: {top_in_words(state, each)}" for each in pair])
        )
    end = state.board.squares[(players[seat].at + state.throw[0]) % state.board.size]
    items.append(MenuItem(Decline(), f"Move {counted(state.throw[0], 'square')} to {end.name}", usual=True))
    return Menu("Swap, or move?", f"If you swap two top {state.edition.tile_name}s, you stay where you are.", items)


def _tell(names: Names, thrown: Thrown) -> str:
    has_the_face = "swap_die" in names.edition.mechanics or "own_swap_die" in names.edition.mechanics
    if not (has_the_face and thrown.purpose in ("move", "jail") and thrown.dice[1:] == (SWAP_FACE,)):
        return ""
    return f"{names.who(thrown.seat)} threw {thrown.dice[0]} and the swap face{' in jail' * (thrown.purpose == 'jail')}"


def _explain(state: State, event: Event, usual: Why) -> Why:
    match event:
        case Thrown(_, (_, 1), "move"):
            return "it is the second die's 1, and makes no double", "E4"
        case Thrown(_, (_, 1), "jail"):
            return "there it is a failed throw", "E4"
        case Moved() if usual[1] == 3 and (thrown := state.latest(Thrown)) and thrown.dice[1] == SWAP_FACE:
            return f"{spelled(thrown.dice[0], 'square')} on, as the swap face adds nothing", "E4"
    return usual
