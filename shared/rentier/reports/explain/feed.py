"""A game's story, a line for each event, with what is needed to pick lines out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from rentier.errors import NotFoundError
from rentier.records.codec import read_edition
from rentier.records.replay import events_of
from rentier.reports.story.lapses import lapse_in_words
from rentier.rules import events as ev
from rentier.rules.assembly import all_mechanics
from rentier.rules.narrator import Narrator
from rentier.text.words import fold, listed
from rentier.v1.game_pb2 import GameRecord

_KIND_OF_EVENT: dict[type[ev.Event], str] = {
    ev.TurnBegan: "turn",
    ev.Thrown: "throw",
    ev.Moved: "move",
    ev.Paid: "payment",
    ev.CardDrawn: "card",
    ev.CardMoved: "card",
    ev.DeedMoved: "deed",
    ev.Declined: "purchase",
    ev.BuildingsMoved: "building",
    ev.Jailed: "jail",
    ev.Freed: "jail",
    ev.StayedInJail: "jail",
    ev.Mortgaged: "mortgage",
    ev.Redeemed: "mortgage",
    ev.AuctionOpened: "auction",
    ev.BidPlaced: "auction",
    ev.Passed: "auction",
    ev.AuctionClosed: "auction",
    ev.OfferMade: "trade",
    ev.OfferAccepted: "trade",
    ev.OfferRejected: "trade",
    ev.FellShort: "debt",
    ev.DebtSetOff: "debt",
    ev.ResignationNoted: "bankruptcy",
    ev.WentBankrupt: "bankruptcy",
    ev.GameEnded: "end",
} | {kind: name for kind, (name, _) in all_mechanics().wording.events.items()}
_KIND_OF_REASON = {reason: reason for reason in get_args(ev.Reason)} | {
    "jail_fine": "jail",
    "building_sale": "building",
    "redemption": "mortgage",
    "interest": "mortgage",
}
_ACCOUNTS = ("seat", "payer", "payee", "giver", "taker", "maker", "owner", "debtor", "creditor", "winner")

KINDS = tuple(sorted({*_KIND_OF_EVENT.values(), *_KIND_OF_REASON.values(), "default", "start"}))


class Line(NamedTuple):
    """A payment is also of the kind that it is for. `seats` are all whom it concerns."""

    seq: int
    round: int
    text: str
    kinds: tuple[str, ...]
    seats: tuple[int, ...]
    event: ev.Event | None = None


class Story:
    """Give `lines_in` every record in order, the first included."""

    def __init__(self, first: GameRecord) -> None:
        opening = first.opening
        names = [seat.name for seat in opening.seats]
        edition = "" if opening.edition.name == "classic" else f" the {opening.edition.name} edition"
        self._start = f"{listed(names)} sat down to play{edition} by the {opening.rules} rules"
        self._narrator, self._everybody = Narrator(names, read_edition(opening.edition)), tuple(range(len(names)))
        self._round = 0
        self._offer: tuple[int, ...] = ()

    def lines_in(self, record: GameRecord) -> Iterator[Line]:
        seq, narrator = record.seq, self._narrator
        if seq == 0:
            yield Line(0, 0, self._start, ("start",), self._everybody)
        for lapse in record.lapses:
            yield Line(seq, self._round, lapse_in_words(narrator.who(lapse.seat), lapse), ("default",), (lapse.seat,))
        for event in events_of(record):
            seats = tuple(seat for name in _ACCOUNTS if (seat := getattr(event, name, ev.BANK)) != ev.BANK)
            match event:
                case ev.TurnBegan():
                    self._round = event.round
                case ev.OfferMade():
                    self._offer = seats
                case ev.OfferAccepted() | ev.OfferRejected():
                    seats = self._offer
                case ev.AuctionOpened() | ev.TimeCalled() | ev.GameEnded():
                    seats = self._everybody
            yield Line(seq, self._round, narrator.tell(event), kinds_of(event), seats, event)
        if reason := record.closing.halt_reason:
            yield Line(seq, self._round, f"the game was halted: {reason}", ("end",), self._everybody)


def lines_of(records: Sequence[GameRecord]) -> Iterator[Line]:
    story = Story(records[0])
    for record in records:
        yield from story.lines_in(record)


def seat_called(player: str, first: GameRecord) -> int:
    names = [seat.name for seat in first.opening.seats]
    for number, name in enumerate(names):
        if fold(name) == fold(player):
            return number
    raise NotFoundError(f"Nobody in game {first.game_id} is called {player!r}; its players are {', '.join(names)}.")


def kinds_of(event: ev.Event) -> tuple[str, ...]:
    kind = _KIND_OF_EVENT[type(event)]
    if kind == "claim":
        return kind, "rent"
    return (kind, _KIND_OF_REASON[event.reason]) if isinstance(event, ev.Paid | ev.FellShort) else (kind,)
