"""What each rival has refused, so that no offer is repeated and nobody is pestered."""

from collections import Counter

from rentier.bots.expert.deals import Deal, printed_price, without_makeweights
from rentier.bots.view import View

# A rival who has refused this many offers in a row gets a pause, which doubles with each further refusal.
_PATIENCE = 5


class Refusals:
    """A bot is not told the answer to its offer. So each counts as refused until the deeds are seen to have moved."""

    def __init__(self) -> None:
        self._premiums: dict[Deal, list[int]] = {}  # what was offered above the printed price, oldest first
        self._in_a_row: Counter[int] = Counter()
        self._paused_until: dict[int, int] = {}
        self._unanswered: Deal | None = None

    def premiums(self, view: View, deal: Deal) -> list[int]:
        """Those refused for this deal, whether they were offered in cash or in deeds."""
        return self._premiums.get(without_makeweights(view, deal), [])

    def may_approach(self, view: View, seat: int) -> bool:
        return self._paused_until.get(seat, 0) <= view.round

    def note_offer(self, view: View, deal: Deal, price: int) -> None:
        self._unanswered = deal
        self._premiums.setdefault(without_makeweights(view, deal), []).append(price - printed_price(view, deal))
        self._in_a_row[deal.partner] += 1
        if (beyond := self._in_a_row[deal.partner] - _PATIENCE) >= 0:
            self._paused_until[deal.partner] = view.round + (2 << beyond)

    def note_answer(self, view: View) -> None:
        deal, self._unanswered = self._unanswered, None
        if deal and {*deal.gets} <= {*view.me.deeds} and {*deal.gives} <= {*view.players[deal.partner].deeds}:
            self.note_trade(deal.partner)

    def note_trade(self, seat: int) -> None:
        self._in_a_row[seat] = self._paused_until[seat] = 0
