"""Finds lopsided trades and offers, which show what a player would give to whom."""

from rentier.reports.fairplay.appraisal import lopsidedness
from rentier.reports.fairplay.observations import Observations
from rentier.rules.commands import Bundle
from rentier.rules.events import OfferMade
from rentier.rules.state import State
from rentier.text.words import listed, spelled


class Trades:
    def __init__(self, state: State, seen: Observations) -> None:
        self._state, self._seen = state, seen
        self._money = seen.money.rough
        self._standing: tuple[OfferMade, float, str] | None = None

    def offered(self, offer: OfferMade) -> None:
        """Nothing can change hands while an offer stands, so it is judged and worded now."""
        owed = lopsidedness(self._state, offer)
        self._standing = (offer, owed, self._in_words(offer, owed)) if owed else None
        if owed > 0:
            self._seen.choice(offer.maker, "trade", 0, owed, {"present": [offer.taker]})
        elif owed < 0:
            self._seen.dealings(offer.taker, offer.maker).asked += self._seen.weight(-owed)

    def lapsed(self) -> None:
        """An offer that a default turned down says nothing of its addressee."""
        if self._standing and self._standing[1] < 0:
            offer, owed, _ = self._standing
            self._seen.dealings(offer.taker, offer.maker).asked -= self._seen.weight(-owed)

    def accepted(self, seq: int) -> None:
        if self._standing is None:
            return
        (offer, owed, sentence), seen = self._standing, self._seen
        if owed > 0:
            seen.dealings(offer.maker, offer.taker).offered_and_taken += seen.weight(owed)
            seen.favour(offer.maker, offer.taker, "trade", owed, seq, sentence)
        else:
            seen.choice(offer.taker, "trade", 0, -owed, {"present": [offer.maker]})
            seen.dealings(offer.taker, offer.maker).granted += seen.weight(-owed)
            seen.favour(offer.taker, offer.maker, "trade", -owed, seq, sentence)

    def _in_words(self, offer: OfferMade, owed: float) -> str:
        sides = [(offer.maker, offer.give), (offer.taker, offer.get)]
        (giver, given), (taker, returned) = sides if owed > 0 else reversed(sides)
        names, board = self._seen.names, self._state.board
        held = set(self._state.players[taker].deeds).union(given.deeds).difference(returned.deeds)
        completes = any(held.issuperset(group) and set(group) & set(given.deeds) for group in board.colour_groups)
        return (
            f"{names[giver]} traded {self._listed(given)} to {names[taker]} for {self._listed(returned)}"
            f"{', completing a group' * completes}: about {self._money(abs(owed))} short of an even deal."
        )

    def _listed(self, bundle: Bundle) -> str:
        state = self._state
        things = [state.board.squares[deed].name + " (mortgaged)" * state.mortgaged[deed] for deed in bundle.deeds]
        things += [spelled(bundle.cards, "jail card")] * bool(bundle.cards)
        things += [f"{self._money(bundle.cash)} in cash"] * bool(bundle.cash)
        return listed(things) or "nothing"
