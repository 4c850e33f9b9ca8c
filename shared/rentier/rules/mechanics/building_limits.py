"""Building only before one's throw, and only so much in a turn (R41)."""

import sys

from rentier.rules.commands import Build
from rentier.rules.events import BuildingsMoved, TurnBegan
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Rulebook, Ruling
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    usual = book.rulings[Build]

    def refusal(state: State, seat: int, command: Build) -> Refusal | None:
        if _is_wrong_moment(state, seat):
            return Refusal(Code.NOT_BUILDING_TIME, "You may build only before the first throw of your turn (R41).")
        if not _pieces_allowed(state, seat):
            return Refusal(Code.TOO_MANY_BUILDS, f"You have built {state.players[seat].builds} in this turn (R41).")
        return usual.check(state, seat, command) if usual.check else None

    book.pieces_allowed = _pieces_allowed
    book.rulings[Build] = Ruling(refusal, usual.act)
    book.after(BuildingsMoved, _count)
    book.after(TurnBegan, _start_afresh)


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
