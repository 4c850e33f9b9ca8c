"""Building only before one's throw, and only so much in a turn (R41)."""

import sys

from rentier.rules.commands import Build
from rentier.rules.edition import Edition
from rentier.rules.engine import check
from rentier.rules.events import BuildingsMoved, TurnBegan
from rentier.rules.options import Options
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import CommandRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import counted, listed

_REFUSALS = (Code.NOT_BUILDING_TIME, Code.TOO_MANY_BUILDS)


def install(book: Rulebook) -> None:
    usual = book.rulings[Build]

    def refusal(state: State, seat: int, command: Build) -> Refusal | None:
        if _is_wrong_moment(state, seat):
            return Refusal(Code.NOT_BUILDING_TIME, "You may build only before the first throw of your turn (R41).")
        if not _pieces_allowed(state, seat):
            return Refusal(Code.TOO_MANY_BUILDS, f"You have built {state.players[seat].builds} in this turn (R41).")
        return usual.check(state, seat, command) if usual.check else None

    book.pieces_allowed = _pieces_allowed
    book.rulings[Build] = CommandRuling(refusal, usual.act)
    book.after(BuildingsMoved, _count)
    book.after(TurnBegan, _start_afresh)
    book.wording.rules.append(_rule)
    book.wording.menus.append(_say_why_not)


def _is_wrong_moment(state: State, seat: int) -> bool:
    return state.options.build_before_roll and (seat != state.turn or state.stage != "roll" or bool(state.throw))


def _pieces_allowed(state: State, seat: int) -> int:
    most = state.options.builds_per_turn or sys.maxsize
    return 0 if _is_wrong_moment(state, seat) else most - state.players[seat].builds


def _count(state: State, event: BuildingsMoved) -> None:
    if event.hotels > 0 or (event.houses > 0 and not event.hotels):
        state.players[event.seat].builds += 1


def _start_afresh(state: State, event: TurnBegan) -> None:
    for player in state.players:
        player.builds = 0


def _rule(edition: Edition, options: Options) -> str:
    limits = ["only before the first throw of their turn"] * options.build_before_roll
    limits += [f"at most {counted(most, 'building')} in a turn"] if (most := options.builds_per_turn) else []
    return f"A player builds {listed(limits)}."


def _say_why_not(state: State, seat: int, menu: Menu) -> Menu:
    """A player who has a whole group is shown a refused item, so that they do not look for one in vain."""
    for group in state.players[seat].groups[:1]:
        if (refusal := check(state, seat, Build(group[0]))) and refusal.code in _REFUSALS:
            return menu._replace(items=[*menu.items, MenuItem(Build(group[0]), "Build", section="deed")])
    return menu
