"""A game's state, as the messages that clients are sent."""

from collections.abc import Sequence

from rentier.records.codec import command_message, decision_message
from rentier.records.mapping import to_fields
from rentier.rules import wealth
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer, Resign
from rentier.rules.defaults import default_command
from rentier.rules.events import BANK
from rentier.rules.legal import legal_actions
from rentier.rules.position import Position as Window
from rentier.rules.state import State
from rentier.rules.steps import Purchase
from rentier.v1 import commands_pb2, events_pb2
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import AuctionState, Choice, Legal, Position


def position_message(state: State, halt_reason: str = "") -> Position:
    window = Window(state)
    position = Position(
        round=state.round,
        turn=state.turn,
        waiting=decision_message(state.waiting, state.actor),
        bank_houses=state.houses,
        bank_hotels=state.hotels,
        dice=state.throw[: len(state.edition.dice)],
        auction=auction_message(state.auction, ()) if state.auction else None,
        offer=_fields(state.offer, events_pb2.OfferMade),
        debt=_fields(window.debt, events_pb2.FellShort),
        received=window.received,
        outcome=_fields(state.outcome, events_pb2.GameEnded),
        halt_reason=halt_reason,
    )
    for seat, player in enumerate(state.players):
        position.players.add(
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
    for square, owner in enumerate(state.owner):
        if owner != BANK:
            houses, hotels = wealth.pieces(state, square)
            mortgaged, rent = state.mortgaged[square], window.rent(square)
            position.deeds.add(
                square=square, owner=owner, mortgaged=mortgaged, houses=houses, hotel=hotels > 0, rent=rent
            )
    return position


def _add_what_mechanics_keep(position: Position, state: State) -> None:
    window = Window(state)
    if state.waiting == "choose" and window.choice:
        position.choice.CopyFrom(Choice(**to_fields(window.choice, Choice.DESCRIPTOR)))
    for claim in state.claims:
        position.claims.add(**to_fields(claim, events_pb2.ClaimArose.DESCRIPTOR))
    position.pot, position.time_up, position.speed_die = state.pot, state.time_up, state.speed_face
    position.fortunes.extend(window.fortunes)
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
    legal = Legal(
        commands=[command_message(command) for command in actions.commands if not isinstance(command, Resign)],
        least_bid=actions.bids[0] if actions.bids else 0,
        most_bid=actions.bids[-1] if actions.bids else 0,
        partners=actions.partners,
    )
    kind = decision_message(state.waiting, state.actor).kind
    prompt = Prompt(seat=seat, kind=kind, legal=legal, default_command=command_message(default_command(state)))
    if state.auction:
        prompt.square = state.auction.terms.square
        printed = state.board.squares[prompt.square]
        prompt.price = printed.price if state.auction.terms.lot == "deed" else printed.house_price
    elif state.waiting == "buy" and (purchase := state.top(Purchase)):
        prompt.square, prompt.price = purchase.square, state.board.squares[purchase.square].price
    elif state.waiting == "upgrade":
        prompt.price = state.edition.level_price
    return prompt


def _fields(
    value: object, kind: type[events_pb2.OfferMade | events_pb2.FellShort | events_pb2.GameEnded]
) -> dict[str, object] | None:
    return None if value is None else to_fields(value, kind.DESCRIPTOR)
