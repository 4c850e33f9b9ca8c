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


def lines_of(records: Sequence[GameRecord]) -> Iterator[Line]:
    opening = records[0].opening
    names = [seat.name for seat in opening.seats]
    narrator, everybody, round_ = Narrator(names, read_edition(opening.edition)), tuple(range(len(names))), 0
    offer: tuple[int, ...] = ()
    edition = "" if opening.edition.name == "classic" else f" the {opening.edition.name} edition"
    yield Line(0, 0, f"{listed(names)} sat down to play{edition} by the {opening.rules} rules", ("start",), everybody)
    for record in records:
        for lapse in record.lapses:
            yield Line(record.seq, round_, lapse_in_words(narrator.who(lapse.seat), lapse), ("default",), (lapse.seat,))
        for event in events_of(record):
            seats = tuple(seat for name in _ACCOUNTS if (seat := getattr(event, name, ev.BANK)) != ev.BANK)
            match event:
                case ev.TurnBegan():
                    round_ = event.round
                case ev.OfferMade():
                    offer = seats
                case ev.OfferAccepted() | ev.OfferRejected():
                    seats = offer
                case ev.AuctionOpened() | ev.TimeCalled() | ev.GameEnded():
                    seats = everybody
            yield Line(record.seq, round_, narrator.tell(event), kinds_of(event), seats, event)
        if reason := record.closing.halt_reason:
            yield Line(record.seq, round_, f"the game was halted: {reason}", ("end",), everybody)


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
