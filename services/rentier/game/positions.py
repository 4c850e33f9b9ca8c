"""A game's state, as the messages that clients are sent."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rentier.records.codec import command_message, decision_message
from rentier.records.mapping import to_fields
from rentier.rules import wealth
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer, Command, Resign
from rentier.rules.defaults import default_command
from rentier.rules.events import BANK
from rentier.rules.legal import legal_actions
from rentier.rules.position import Position as RulesPosition
from rentier.rules.state import State
from rentier.rules.steps import Purchase
from rentier.v1 import commands_pb2, events_pb2
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import AuctionState, Choice, Holding, Legal, Position


class Deeds:
    """Remembers one game's deeds as they were last told, since few moves change any."""

    __slots__ = ("_encoded", "_of")

    def __init__(self) -> None:
        self._of: object = None
        self._encoded = b""

    def encoded(self, state: State) -> bytes:
        """As the `deeds` of a Position."""
        jailed = [player.jailed for player in state.players] if state.options.no_rent_in_jail else None
        if (state.owner, state.mortgaged, state.level, jailed) != self._of:
            self._of = state.owner[:], state.mortgaged[:], state.level[:], jailed
            self._encoded = Position(deeds=_holdings(state)).SerializeToString()
        return self._encoded


def _holdings(state: State) -> Iterator[Holding]:
    view = RulesPosition(state)
    for square, owner in enumerate(state.owner):
        if owner != BANK:
            yield _holding(square, owner, state.mortgaged[square], *wealth.pieces(state, square), view.rent(square))


@lru_cache(maxsize=2048)
def _holding(square: int, owner: int, mortgaged: bool, houses: int, hotels: int, rent: int) -> Holding:
    return Holding(square=square, owner=owner, mortgaged=mortgaged, houses=houses, hotel=hotels > 0, rent=rent)


def position_message(state: State, halt_reason: str = "", deeds: Deeds | None = None) -> Position:
    position = Position.FromString((deeds or Deeds()).encoded(state))
    position.round, position.turn, position.halt_reason = state.round, state.turn, halt_reason
    position.bank_houses, position.bank_hotels = state.houses, state.hotels
    position.waiting.CopyFrom(decision_message(state.waiting, state.actor))
    position.dice.extend(state.throw[: len(state.edition.dice)])
    if state.pending or state.outcome or not state.is_at_ease:
        position.MergeFrom(_what_is_under_way(state))
    add_player = position.players.add
    for seat, player in enumerate(state.players):
        add_player(
            name=player.name,
            cash=player.cash,
            square=player.at,
            jailed=player.jailed,
            jail_cards=len(player.cards),
            out=player.out,
            worth=wealth.worth(state, seat),
        )
    if state.rules.mechanics:
        _add_what_mechanics_keep(position, state)
    return position


def _what_is_under_way(state: State) -> Position:
    view = RulesPosition(state)
    return Position(
        auction=auction_message(state.auction, ()) if state.auction else None,
        offer=_fields(state.offer, events_pb2.OfferMade),
        debt=_fields(view.debt, events_pb2.FellShort),
        received=view.received,
        outcome=_fields(state.outcome, events_pb2.GameEnded),
    )


def _add_what_mechanics_keep(position: Position, state: State) -> None:
    view = RulesPosition(state)
    if state.waiting == "choose" and view.choice:
        position.choice.CopyFrom(Choice(**to_fields(view.choice, Choice.DESCRIPTOR)))
    for claim in state.claims:
        position.claims.add(**to_fields(claim, events_pb2.ClaimArose.DESCRIPTOR))
    position.pot, position.time_up, position.speed_die = state.pot, state.time_up, state.speed_face
    position.fortunes.extend(view.fortunes)
    for shown, player in zip(position.players, state.players, strict=True):
        shown.level, shown.lapped = player.level if state.edition.levels else 0, player.lapped
        shown.kept.extend(player.kept)


def auction_message(bidding: Bidding, answers: Sequence[Answer]) -> AuctionState:
    """In a sealed auction the leader is only ever a builder, at the printed price."""
    return AuctionState(
        terms=to_fields(bidding.terms, events_pb2.AuctionOpened.DESCRIPTOR),
        answers=[] if bidding.terms.sealed else [to_fields(each, commands_pb2.Answer.DESCRIPTOR) for each in answers],
        leader=None if bidding.leader == BANK else bidding.leader,
        standing=bidding.standing,
    )


def question_for(state: State, seat: int) -> Prompt:
    """All of a prompt that follows from the rules, but for its position."""
    actions = legal_actions(state, seat)
    prompt = Prompt.FromString(
        _default_bytes(state.waiting, default_command(state)) + b"".join(map(_legal_bytes, actions.commands))
    )
    prompt.seat = seat
    prompt.legal.partners.extend(actions.partners)
    if actions.bids:
        prompt.legal.least_bid, prompt.legal.most_bid = actions.bids[0], actions.bids[-1]
    if state.auction:
        prompt.square = state.auction.terms.square
        printed = state.board.squares[prompt.square]
        prompt.price = printed.price if state.auction.terms.lot == "deed" else printed.house_price
    elif state.waiting == "buy" and (purchase := state.top(Purchase)):
        prompt.square, prompt.price = purchase.square, state.board.squares[purchase.square].price
    elif decision := state.rules.decisions.get(state.waiting):
        prompt.price = decision.price(state)
    return prompt


# Encoded messages that are joined read as one, which is quicker than building it.


@lru_cache(maxsize=1024)
def _default_bytes(waiting: str, default: Command) -> bytes:
    kind = decision_message(waiting, 0).kind
    return Prompt(kind=kind, legal=Legal(), default_command=command_message(default)).SerializeToString()


@lru_cache(maxsize=4096)
def _legal_bytes(command: Command) -> bytes:
    listed = [] if isinstance(command, Resign) else [command_message(command)]
    return Prompt(legal=Legal(commands=listed)).SerializeToString()


def _fields(
    value: object, kind: type[events_pb2.OfferMade | events_pb2.FellShort | events_pb2.GameEnded]
) -> dict[str, object] | None:
    return None if value is None else to_fields(value, kind.DESCRIPTOR)
