"""Numbers the actions of an edition: first the plain commands, then the bids, and then the offers."""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import combinations

from rentier.env.bids import BID_NAMES, bid_amounts
from rentier.env.offers import OfferSet
from rentier.rules import commands as c
from rentier.rules.commands import VERBS, Command
from rentier.rules.kinds import SIDES
from rentier.rules.legal import legal_actions
from rentier.rules.state import State

_WITHOUT_FIELDS = (
    *(c.Roll, c.End, c.Buy, c.Decline, c.Pass, c.Accept, c.Reject, c.Bail, c.UseCard, c.Keep, c.Bankrupt),
    *(c.Upgrade, c.BuyOffice, c.Press),
)


class ActionSet:
    """`blank` is a game of the edition that has not started. A set of actions is an integer with a bit for each."""

    def __init__(self, blank: State, players: int, offers: bool) -> None:
        rulings = blank.rules.rulings
        # An option can add choices to any edition, and the actions must not depend on the options.
        kinds = rulings.keys() | {c.Choose}
        self._commands = [each for each in _commands(blank, players) if type(each) in kinds]
        self._numbers = {command: number for number, command in enumerate(self._commands)}
        self.names = [_name(command) for command in self._commands]
        self._first_bid = len(self.names)
        self.names += BID_NAMES if c.Bid in rulings else ()
        self._first_offer = len(self.names)
        self._offers = OfferSet(blank, players) if offers and c.Offer in rulings else None
        self.names += [terms.name for terms in self._offers.terms] if self._offers else ()
        # Commands are slow to hash, so the usual ones are found by their kind.
        self._of_kind: dict[type[Command], int] = {c.Resign: 0, c.Claim: 0, c.Bid: 0}
        self._on_square: dict[type[Command], dict[int, int]] = {}
        for command, number in self._numbers.items():
            if isinstance(command, c.OnSquare):
                self._on_square.setdefault(type(command), {})[command.square] = 1 << number
            elif type(command) in _WITHOUT_FIELDS:
                self._of_kind[type(command)] = 1 << number

    def legal(self, state: State, seat: int) -> int:
        actions, found, of_kind = legal_actions(state, seat), 0, self._of_kind
        for command in actions.commands:
            kind = type(command)
            if kind in of_kind:
                found |= of_kind[kind]
            elif isinstance(command, c.OnSquare):
                found |= self._on_square[kind][command.square]
            else:
                found |= 1 << self._numbers[_shifted(state, command, -seat)]
        if bids := actions.bids:
            for number, amount in enumerate(bid_amounts(state, seat), self._first_bid):
                if amount in bids:
                    found |= 1 << number
        if actions.partners and self._offers:
            found |= self._offers.legal(state, seat, actions.partners) << self._first_offer
        return found

    def command(self, state: State, seat: int, action: int) -> Command:
        """For an action that is legal."""
        if action < self._first_bid:
            return _shifted(state, self._commands[action], seat)
        if self._offers and action >= self._first_offer:
            return self._offers.command(state, seat, action - self._first_offer)
        return c.Bid(bid_amounts(state, seat)[action - self._first_bid])

    def nearest(self, state: State, seat: int, command: Command, legal: int) -> int | None:
        """The one of the `legal` actions that plays this command, or else differs from it least, and only in cash."""
        if isinstance(command, c.Offer) and self._offers:
            number = self._offers.nearest(state, seat, command, legal >> self._first_offer)
            return None if number is None else self._first_offer + number
        if isinstance(command, c.Bid):
            amounts = enumerate(bid_amounts(state, seat), self._first_bid)
            gaps = [(abs(amount - command.amount), action) for action, amount in amounts if legal >> action & 1]
            return min(gaps)[1] if gaps else None
        action = self._numbers.get(c.Accept() if isinstance(command, c.Accept) else _shifted(state, command, -seat))
        return action if action is not None and legal >> action & 1 else None


def _commands(blank: State, players: int) -> Iterator[Command]:
    """All that any mechanic might allow. A seat in one of these counts from the player who gives it."""
    board, pieces = blank.board, blank.edition.pieces
    streets = [deed for deed in board.deeds if board.squares[deed].kind == "street"]
    yield from (kind() for kind in _WITHOUT_FIELDS)
    yield from (kind(street) for kind in (c.Build, c.Sell, c.SellGroup) for street in streets)
    yield from (kind(deed) for kind in (c.Mortgage, c.Redeem, c.Demolish) for deed in board.deeds)
    yield from map(c.Choose, range(board.size))
    yield from map(c.Play, playable_cards(blank))
    yield from map(c.Target, range(1, players))
    yield from (c.Swap(*pair) for pair in combinations(range(players), 2))
    yield from map(c.Join, SIDES)
    built = [piece.id for piece in pieces if piece.kind not in ("railroad", "waiver")]
    yield from (c.Construct(piece, deed) for piece in built for deed in board.deeds)


def playable_cards(blank: State) -> list[str]:
    cards = [card.id for card in blank.edition.cards if card.is_kept and card.effect != "jail_card"]
    return cards + [piece.id for piece in blank.edition.pieces if piece.kind == "waiver"]


def _shifted(state: State, command: Command, seats: int) -> Command:
    if isinstance(command, c.Target):
        return c.Target((command.seat + seats) % len(state.players))
    if isinstance(command, c.Swap):
        return c.Swap(*sorted([(seat + seats) % len(state.players) for seat in (command.first, command.second)]))
    return command


def _name(command: Command) -> str:
    sign = "+" * isinstance(command, c.Target | c.Swap)
    return " ".join([VERBS[type(command)], *(f"{sign}{value}" for value in astuple(command) if value is not None)])
