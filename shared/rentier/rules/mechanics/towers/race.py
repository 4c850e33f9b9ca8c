"""The end of a tower game, and leaving one (E13, P7)."""

from rentier.rules.bankruptcy import hand_over_estate
from rentier.rules.chance import Chance
from rentier.rules.ending import end_game
from rentier.rules.events import BANK
from rentier.rules.mechanics.towers.shops import award_offices
from rentier.rules.mechanics.towers.tiles import move_tile, value
from rentier.rules.pieces import slots_filled
from rentier.rules.rulebook import Awaited, Rulebook, TakeStep
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    """Gives out offices and looks for a full tower after each command, and after each thing that follows it."""
    usual = book.advance

    def advance(state: State, chance: Chance) -> None:
        _award_offices_and_end(state)
        usual(state, chance)

    book.advance, book.go_out, book.forfeit = advance, _go_out, _forfeit
    book.steps = {kind: watched(take) for kind, take in book.steps.items()}
    book.standing = lambda state, seat: (value(state, seat), state.players[seat].cash)
    book.wording.rules.append(
        lambda edition, _: f"The first to fill the {edition.tower_slots} slots of their {edition.tower_name} wins."
    )
    book.wording.endings["full_tower"] = "{winner} filled their {tower}"


def watched(take: TakeStep) -> TakeStep:
    def take_and_look(state: State, step: object, chance: Chance) -> Awaited:
        if (decision := take(state, step, chance)) is None:
            _award_offices_and_end(state)
        return decision

    return take_and_look


def _award_offices_and_end(state: State) -> None:
    if state.outcome is not None:
        return
    award_offices(state)
    full = [seat for seat in range(len(state.players)) if slots_filled(state, seat) >= state.edition.tower_slots]
    if full and set(full).difference(state.rules.resigning(state)):
        end_game(state, "full_tower")


def _go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
    _forfeit(state, seat)
    if len(state.gone) == len(state.players) - 1:
        end_game(state, "last_player")


def _forfeit(state: State, seat: int) -> None:
    for tile in reversed(state.players[seat].tower):
        move_tile(state, tile, seat, BANK)
    hand_over_estate(state, seat, BANK, resigned=True)
