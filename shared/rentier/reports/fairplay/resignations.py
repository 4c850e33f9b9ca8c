"""Finds resignations with something left to play for, and who gains by them."""

from rentier.reports.fairplay.observations import Observations, rivals_of
from rentier.rules.bankruptcy import is_ruined
from rentier.rules.state import State
from rentier.rules.wealth import worth
from rentier.text.words import ordinal

# The last player, with less than this share of the leader's worth, has nothing to give up.
_HOPELESS_SHARE = 0.5
# What one place in the ranking counts for, in typical prices.
_PLACE = 4.0


class Resignations:
    def __init__(self, state: State, seen: Observations) -> None:
        self._state, self._seen = state, seen
        self._money = seen.money.rough
        self._noted: set[int] = set()
        self._estates: dict[int, int] = {}

    def resigning(self, seat: int, seq: int) -> None:
        """Call it before the record is played."""
        state, seen = self._state, self._seen
        if seat in self._noted or seat not in state.seats_from(0) or is_ruined(state, seat):
            return
        self._noted.add(seat)
        own, rivals = worth(state, seat), {rival: worth(state, rival) for rival in rivals_of(state, seat)}
        best = max([1, *rivals.values()])
        ahead = sum(theirs > own for theirs in rivals.values())
        if ahead == len(rivals) and own < best * _HOPELESS_SHARE:
            return
        seen.choice(seat, "resignation", 0, own * min(1.0, own / best) ** 2, {"present": rivals})
        self._estates |= dict.fromkeys(state.players[seat].deeds, seat)
        for rival, theirs in rivals.items():
            # A rival gains a place as far as the player was likely to finish above them, and most if it was close.
            closeness = min(own, theirs) / max(own, theirs, 1)
            place = closeness**2 * (1 if theirs <= own else 0.5) + (theirs <= own) / 2
            sentence = (
                f"{seen.names[seat]} resigned in round {state.round}, lying {ordinal(ahead + 1)} of "
                f"{len(rivals) + 1} and worth {self._money(own)} against {seen.names[rival]}'s {self._money(theirs)}."
            )
            seen.favour(seat, rival, "resignation", place * _PLACE * seen.typical_price, seq, sentence)

    def sold(self, square: int, winner: int, bargain: float, seq: int) -> None:
        seat, names = self._estates.pop(square, None), self._seen.names
        if seat is not None and bargain:
            sentence = (
                f"{names[seat]} resigned, and {names[winner]} then got {self._state.board.squares[square].name} "
                f"at auction for about {self._money(bargain)} less than it was worth to them."
            )
            self._seen.favour(seat, winner, "resignation", bargain, seq, sentence)
