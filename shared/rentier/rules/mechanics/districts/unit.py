"""The building unit: a die that says how many blocks may be bought, or gives a railroad (C2, C10)."""

from dataclasses import replace

from rentier.rules.chance import Chance
from rentier.rules.commands import Press
from rentier.rules.events import Jailed, PiecesPlaced, Thrown, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.legal import can_give
from rentier.rules.mechanics.districts.railroads import offer_railroad, railroad_sites
from rentier.rules.pieces import BLOCK_KINDS
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Menu, MenuItem, Names
from rentier.text.words import counted

RAILROAD_FACE = 4


def install(book: Rulebook) -> None:
    book.allow_at_ease(Press, _refusal, _press)
    book.after(Thrown, _thrown)
    book.after(PiecesPlaced, _count_block)
    book.after(Jailed, _lapse)
    book.after(TurnBegan, _lapse)

    wording = book.wording
    wording.rules.append("After each throw a player may press the building unit, and buy as many blocks as it shows.")
    wording.usage.append("press, after a throw, for the building unit")
    wording.purposes["unit"] = " on the building unit"
    wording.throws.append(_tell)
    wording.menus.append(_offer)


def blocks_for(state: State, face: int) -> int:
    if face != RAILROAD_FACE:
        return face
    return 0 if railroad_sites(state) else 1


def _refusal(state: State, seat: int, command: Press) -> Refusal | None:
    if state.city.may_press:
        return None
    return Refusal(
        Code.NOT_BUILDING_TIME, "The unit is pressed once after each throw that does not send you to jail (C2)."
    )


def _press(state: State, seat: int, command: Press, chance: Chance) -> None:
    emit(state, Thrown(seat, chance.throw(seat, (RAILROAD_FACE,)), "unit"))
    if not state.city.blocks:
        offer_railroad(state, seat)


def _thrown(state: State, event: Thrown) -> None:
    if event.purpose == "unit":
        state.city = replace(state.city, may_press=False, blocks=blocks_for(state, event.dice[0]))
    elif event.purpose in ("move", "jail"):
        state.city = replace(state.city, may_press=True, blocks=0)


def _count_block(state: State, event: PiecesPlaced) -> None:
    """A card's free block comes before the unit is pressed, so it uses up none."""
    if state.city.blocks and event.count > 0 and state.board.pieces[event.piece].kind in BLOCK_KINDS:
        state.city = replace(state.city, blocks=state.city.blocks - 1)


def _lapse(state: State, event: Jailed | TurnBegan) -> None:
    if state.city.may_press or state.city.blocks:
        state.city = replace(state.city, may_press=False, blocks=0)


def _tell(names: Names, thrown: Thrown) -> str:
    if thrown.purpose != "unit" or len(thrown.dice) != 1:
        return ""
    shown = "a railroad" if thrown.dice[0] == RAILROAD_FACE else counted(thrown.dice[0], "block")
    return f"{names.who(thrown.seat)} pressed the building unit, which showed {shown}"


def _offer(state: State, seat: int, menu: Menu) -> Menu:
    if can_give(state, seat, [Press]):
        detail = "It shows how many blocks you may buy, or gives you a railroad."
        item = MenuItem(Press(), "Press the building unit", detail=detail, section="extra")
        return menu._replace(items=[*menu.items, item])
    if state.city.blocks and seat == state.actor and state.is_at_ease:
        return menu._replace(text=f"{menu.text} You may buy {counted(state.city.blocks, 'block')}.")
    return menu
