"""Checks that a game could end for the reason that it gives."""

from collections.abc import Sequence

from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening


def last_bankruptcy(opening: GameOpening, exits: Sequence[pb.WentBankrupt]) -> pb.WentBankrupt | None:
    """The one that ends the game by R37, if any does. Only resignations can follow it."""
    count = opening.options.bankruptcies_to_end
    return exits[count - 1] if 0 < count <= len(exits) and all(gone.resigned for gone in exits[count:]) else None


def could_end(
    opening: GameOpening, reason: int, exits: Sequence[pb.WentBankrupt], winners_cash: int, time_called: bool
) -> bool:
    edition, options = opening.edition, opening.options
    broke = edition_pb2.MECHANIC_FIRST_BROKE in edition.mechanics and any(not gone.resigned for gone in exits)
    endings: dict[int, bool] = {
        pb.ENDING_LAST_PLAYER: len(exits) == len(opening.seats) - 1,
        pb.ENDING_MAX_ROUNDS: options.max_rounds > 0,
        pb.ENDING_BANKRUPTCIES: last_bankruptcy(opening, exits) is not None,
        pb.ENDING_TIME_UP: options.minutes > 0 and time_called,
        pb.ENDING_CANNOT_PAY: broke,
        pb.ENDING_GOAL: edition_pb2.MECHANIC_FIRST_TO in edition.mechanics and winners_cash >= edition.winning_cash,
    }
    return endings.get(reason, False)
