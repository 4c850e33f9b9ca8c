"""Going out, the end when a side is out, and what players are worth (A12 to A14)."""

from rentier.rules.bankruptcy import hand_over_estate
from rentier.rules.edition import Edition
from rentier.rules.ending import end_game
from rentier.rules.events import BANK
from rentier.rules.mechanics.sides.buildings import clear
from rentier.rules.mechanics.sides.deeds import rent
from rentier.rules.mechanics.sides.squares import cash_percent
from rentier.rules.options import Options
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    book.go_out, book.standing = _go_out, _standing
    book.forfeit = lambda state, seat: _leave(state, seat, BANK, True)
    book.wording.rules.append(_rule)
    book.wording.endings["side_out"] = "one side was out"


def is_played_out(state: State) -> bool:
    """Whether those who have gone out end the game by themselves, with no limit of rounds, time or bankruptcies."""
    sides = [player.side for player in state.players if not player.out]
    return len(sides) == 1 or (state.options.ending == "side" and bool(state.gone) and len(set(sides)) == 1)


def counts_all_cash(state: State) -> bool:
    return is_played_out(state) and not state.options.minutes


def _standing(state: State, seat: int) -> tuple[int, int]:
    player, dice = state.players[seat], state.edition.dice
    average = (sum(dice) + len(dice)) // 2
    income = sum(rent(state, deed, average) for deed in player.deeds if not state.mortgaged[deed])
    return income + player.cash * (100 if counts_all_cash(state) else cash_percent(state, seat)) // 100, player.cash


def _go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
    _leave(state, seat, creditor, resigned)
    if is_played_out(state):
        end_game(state, "last_player" if len(state.gone) == len(state.players) - 1 else "side_out")
    elif len(state.gone) == state.options.bankruptcies_to_end:
        end_game(state, "bankruptcies")


def _leave(state: State, seat: int, creditor: int, resigned: bool) -> None:
    for deed in state.players[seat].deeds:
        clear(state, seat, deed, refund=creditor != BANK)
    hand_over_estate(state, seat, creditor, resigned)


def _rule(edition: Edition, options: Options) -> str:
    if options.ending == "side":
        return "The game ends when one side is out, and the richest who is left wins."
    return "The game goes on until one player is left, whatever their side."
