"""What the notices of a game need from its opening."""

from typing import Any, NamedTuple, Self

from rentier.notification.notices import Recipient
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameOpening


class GameTerms(NamedTuple):
    """It is stored as a JSON list."""

    tournament_id: str
    players: list[list[str]]  # each id and name
    timed_seats: list[int]  # those that are called to move
    money: list[Any]  # the edition's `money` and `money_times`

    @classmethod
    def of(cls, opening: GameOpening) -> Self:
        players = [[seat.player_id, seat.name] for seat in opening.seats]
        outside = [number for number, seat in enumerate(opening.seats) if seat.control == CONTROL_OUTSIDE]
        # At a duplicate table, calls to move would tell the next rotation's programs about their dice.
        timed = outside if opening.HasField("clock") and not opening.table.rotation else []
        money = [opening.edition.money, opening.edition.money_times]
        return cls(opening.table.tournament_id, players, timed, money)

    def at(self, seat: int) -> Recipient:
        return Recipient(*self.players[seat])
