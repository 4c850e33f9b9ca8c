"""Resigning with something left to play for, and who gains by it."""

from rentier.reports.fairplay.notebook import Notebook, rivals_of
from rentier.rules.bankruptcy import is_ruined
from rentier.rules.state import State
from rentier.rules.wealth import worth
from rentier.text.words import ordinal

# The last player, with less than this share of the leader's worth, has nothing to give up.
_HOPELESS_SHARE = 0.5
# What one place in the ranking counts for, in typical prices.
_PLACE = 4.0


class Resignations:
    def __init__(self, state: State, notebook: Notebook) -> None:
        self._state, self._notebook = state, notebook
        self._sum = notebook.money.rough
        self._noted: set[int] = set()
        self._estates: dict[int, int] = {}

    def resigning(self, seat: int, seq: int) -> None:
        """Call it before the record is played."""
        state, notebook = self._state, self._notebook
        if seat in self._noted or seat not in state.seats_from(0) or is_ruined(state, seat):
            return
        self._noted.add(seat)
        own, rivals = worth(state, seat), {rival: worth(state, rival) for rival in rivals_of(state, seat)}
        best = max([1, *rivals.values()])
        ahead = sum(theirs > own for theirs in rivals.values())
        if ahead == len(rivals) and own < best * _HOPELESS_SHARE:
            return
        notebook.choice(seat, "resignation", 0, own * min(1.0, own / best) ** 2, {"present": rivals})
        self._estates |= dict.fromkeys(state.players[seat].deeds, seat)
        for rival, theirs in rivals.items():
            # A rival gains a place as far as the player was likely to finish above them, and most if it was close.
            closeness = min(own, theirs) / max(own, theirs, 1)
            place = closeness**2 * (1 if theirs <= own else 0.5) + (theirs <= own) / 2
            sentence = (
                f"{notebook.names[seat]} resigned in round {state.round}, lying {ordinal(ahead + 1)} of "
                f"{len(rivals) + 1} and worth {self._sum(own)} against {notebook.names[rival]}'s {self._sum(theirs)}."
            )
            notebook.favour(seat, rival, "resignation", place * _PLACE * notebook.typical_price, seq, sentence)

    def sold(self, square: int, winner: int, bargain: float, seq: int) -> None:
        seat, names = self._estates.pop(square, None), self._notebook.names
        if seat is not None and bargain:
            sentence = (
                f"{names[seat]} resigned, and {names[winner]} then got {self._state.board.squares[square].name} "
                f"at auction for about {self._sum(bargain)} less than it was worth to them."
            )
            self._notebook.favour(seat, winner, "resignation", bargain, seq, sentence)
