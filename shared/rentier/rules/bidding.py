"""Who may bid what, and who wins (R8, R9). It needs only the opening event, so it can run away from the game."""

from collections.abc import Iterable
from typing import Any

from rentier.rules.commands import Answer
from rentier.rules.events import BANK, AuctionOpened
from rentier.rules.refusals import Code, Refusal


class Bidding:
    def __init__(self, terms: AuctionOpened) -> None:
        self.terms = terms
        self.bidders = {bidder.seat: bidder for bidder in terms.bidders}
        self.step = terms.step or 1
        self.bids: dict[int, int] = {}
        self.done: set[int] = set()
        # A sealed auction shows no bid but the builder's printed price.
        self.leader = BANK
        self.standing = 0
        if terms.builder is not None:
            self.leader = terms.builder
            self.standing = self.bids[terms.builder] = self.bidders[terms.builder].least

    def __reduce__(self) -> tuple[Any, ...]:
        return Bidding, (self.terms,), (self.bids, self.done, self.leader, self.standing)

    def __setstate__(self, answers: tuple[Any, ...]) -> None:
        self.bids, self.done, self.leader, self.standing = answers

    def copy(self) -> "Bidding":
        twin = Bidding(self.terms)
        twin.bids, twin.done, twin.leader, twin.standing = dict(self.bids), set(self.done), self.leader, self.standing
        return twin

    def known_to(self, seat: int | None) -> "Bidding":
        """A copy without the sealed answers of the other seats, who are therefore awaited again."""
        if not self.terms.sealed:
            return self.copy()
        twin = Bidding(self.terms)
        if seat is not None and seat in self.done:
            twin.take(Answer(seat, self.bids.get(seat)))
        return twin

    def allowed(self, seat: int) -> range:
        """The amounts that this seat may bid now."""
        bidder = self.bidders.get(seat)
        if bidder is None or seat in self.done:
            return range(0)
        if self.terms.sealed:
            return range(bidder.least, bidder.most + 1, self.step)
        if seat == self.leader:
            return range(0)
        return range(max(bidder.least, self.standing + self.step), bidder.most + 1, self.step)

    def awaited(self) -> list[int]:
        """Those who can still answer. The auction closes when there are none."""
        return [seat for seat in self.bidders if self.allowed(seat)]

    def refusal(self, answer: Answer) -> Refusal | None:
        if answer.seat not in self.bidders:
            return Refusal(Code.NOT_A_BIDDER, "You are not a bidder in this auction (R7, R24).")
        if answer.seat in self.done:
            return Refusal(Code.ALREADY_ANSWERED, "You have given your last word in this auction (R8, R9).")
        if answer.seat == self.leader and not self.terms.sealed:
            return Refusal(Code.ALREADY_LEADING, "The leader can neither bid nor pass (R8).")
        allowed = self.allowed(answer.seat)
        if not allowed:
            return Refusal(Code.CANNOT_BID, "You cannot afford a bid, so you are out of this auction (R8).")
        if answer.amount is None or answer.amount in allowed:
            return None
        if answer.amount < allowed[0]:
            return Refusal(Code.BID_TOO_LOW, f"The least that you may bid is {allowed[0]} (R7, R8, R24).")
        if answer.amount < allowed[-1]:
            return Refusal(Code.BID_OFF_STEP, f"A bid must be a multiple of {self.step} (E5).")
        return Refusal(Code.BID_TOO_HIGH, f"The most that you may bid is {allowed[-1]} (R7, R24).")

    def refusal_of_all(self, answers: Iterable[Answer]) -> Refusal | None:
        """The first refusal that these answers would meet, taken in order."""
        trial = self.copy()
        for answer in answers:
            if refusal := trial.refusal(answer):
                return refusal
            trial.take(answer)
        return None

    def take(self, answer: Answer) -> None:
        if answer.amount is None or self.terms.sealed:
            self.done.add(answer.seat)
        if answer.amount is not None:
            self.bids[answer.seat] = answer.amount
            if not self.terms.sealed:
                self.leader, self.standing = answer.seat, answer.amount

    def result(self) -> tuple[int, int]:
        """The winner and the price, were it to close now."""
        if not self.terms.sealed or not self.bids:
            return self.leader, self.standing
        # The sort is stable, and the bidders are in the order that settles a tie.
        winner, *others = sorted((seat for seat in self.bidders if seat in self.bids), key=lambda s: -self.bids[s])
        beaten = self.bids[others[0]] if others else 0
        return winner, min(self.bids[winner], max(beaten + self.step, self.bidders[winner].least))
