"""A game's state, as the messages that clients are sent."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from rentier.records.codec import decision_message
from rentier.records.mapping import to_fields
from rentier.rules import wealth
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer
from rentier.rules.events import BANK
from rentier.rules.pieces import slots_of
from rentier.rules.position import Position as RulesPosition
from rentier.rules.state import State
from rentier.v1 import commands_pb2, events_pb2
from rentier.v1.position_pb2 import AuctionState, Choice, Holding, Position, ReplyState, Targeting, Tile

_SHOWN_OF_A_PLAYER = attrgetter("cash", "at", "jailed", "cards", "out", "level", "lapped", "kept")
_BEARS_ON_RENTS = attrgetter("jailed", "out", "tower", "side")  # or on worth, under some mechanic
_SIDES = {
    None: commands_pb2.SIDE_UNSPECIFIED,
    "competitor": commands_pb2.SIDE_COMPETITOR,
    "monopolist": commands_pb2.SIDE_MONOPOLIST,
}


class Positions:
    """Encodes one game's positions. Encoded messages that are joined read as one, and a move changes few pieces."""

    __slots__ = ("_deeds", "_deeds_of", "_players")

    def __init__(self) -> None:
        self._deeds_of: object = None
        self._deeds = b""
        self._players: dict[int, tuple[object, bytes]] = {}

    def encoded(self, state: State, banks: Sequence[int] = (), away: Container[int] = ()) -> bytes:
        """A Position, but for its deadlines, the bids of an auction, and any halt."""
        more = (state.city, *map(_BEARS_ON_RENTS, state.players)) if state.rules.mechanics else None
        deeds_of = *[player.deeds for player in state.players], bytes(state.mortgaged), bytes(state.level), more
        if deeds_of != self._deeds_of:
            self._deeds_of = deeds_of
            self._deeds = b"".join(_holdings(state))
            self._players.clear()  # their worth has changed
        parts = [
            _turn(state.turn, state.waiting, state.actor, state.throw[: len(state.edition.dice)]),
            _round_and_stock(state.round, state.houses, state.hotels),
            self._deeds,
        ]
        for seat, player in enumerate(state.players):
            bank_ms, is_away = banks[seat] if banks else 0, seat in away
            shown, last = (_SHOWN_OF_A_PLAYER(player), bank_ms, is_away), self._players.get(seat)
            if last is None or last[0] != shown:
                last = self._players[seat] = shown, _player(state, seat, bank_ms, is_away)
            parts.append(last[1])
        if state.waiting != "buy" and (state.pending or state.outcome or not state.is_at_ease):
            parts.append(_what_is_under_way(state).SerializeToString())
        if state.rules.mechanics:
            parts.append(_what_mechanics_keep(state).SerializeToString())
        return b"".join(parts)


def position_message(state: State, halt_reason: str = "") -> Position:
    position = Position.FromString(Positions().encoded(state))
    position.halt_reason = halt_reason
    return position


def _holdings(state: State) -> Iterator[bytes]:
    view = RulesPosition(state)
    for square, owner in enumerate(state.owner):
        if owner != BANK:
            houses, hotels = wealth.pieces(state, square)
            loan = state.city.loans.get(square, 0)
            yield _holding(square, owner, state.mortgaged[square], houses, hotels, view.rent(square), loan)


@lru_cache(maxsize=4096)
def _holding(square: int, owner: int, mortgaged: bool, houses: int, hotels: int, rent: int, loan: int) -> bytes:
    holding = Holding(
        square=square, owner=owner, mortgaged=mortgaged, houses=houses, hotel=hotels > 0, rent=rent, loan=loan
    )
    return Position(deeds=[holding]).SerializeToString()


@lru_cache(maxsize=4096)
def _turn(turn: int, waiting: str, actor: int, dice: tuple[int, ...]) -> bytes:
    return Position(turn=turn, waiting=decision_message(waiting, actor), dice=dice).SerializeToString()


@lru_cache(maxsize=4096)
def _round_and_stock(round_: int, houses: int, hotels: int) -> bytes:
    return Position(round=round_, bank_houses=houses, bank_hotels=hotels).SerializeToString()


def _player(state: State, seat: int, bank_ms: int, away: bool) -> bytes:
    player, position = state.players[seat], Position()
    shown = position.players.add(
        name=player.name,
        cash=player.cash,
        square=player.at,
        jailed=player.jailed,
        jail_cards=len(player.cards),
        out=player.out,
        worth=wealth.worth(state, seat),
        bank_ms=bank_ms,
        away=away,
    )
    if state.rules.mechanics:
        shown.level, shown.lapped = player.level if state.edition.levels else 0, player.lapped
        shown.kept.extend(player.kept)
        shown.side = _SIDES[player.side]
        for tile in player.tower:
            slots = slots_of(state, tile)
            shown.tower.append(
                Tile(square=tile, slots=slots) if isinstance(tile, int) else Tile(piece=tile, slots=slots)
            )
    return position.SerializeToString()


def _what_is_under_way(state: State) -> Position:
    view = RulesPosition(state)
    return Position(
        auction=auction_message(state.auction, ()) if state.auction else None,
        offer=_fields(state.offer, events_pb2.OfferMade),
        debt=_fields(view.debt, events_pb2.FellShort),
        received=view.received,
        outcome=_fields(state.outcome, events_pb2.GameEnded),
    )


def _what_mechanics_keep(state: State) -> Position:
    view = RulesPosition(state)
    position = Position(pot=state.pot, time_up=state.time_up, speed_die=state.speed_face, fortunes=view.fortunes)
    if state.waiting == "choose" and view.choice:
        position.choice.CopyFrom(Choice(**to_fields(view.choice, Choice.DESCRIPTOR)))
    elif state.waiting == "target":
        position.targeting.CopyFrom(Targeting(**to_fields(view.targeting, Targeting.DESCRIPTOR)))
    elif state.waiting == "reply":
        position.reply.CopyFrom(ReplyState(**to_fields(view.reply, ReplyState.DESCRIPTOR)))
    position.stock.extend([view.stock(piece.id) for piece in state.edition.pieces])
    position.blocks = view.blocks
    if (waiver := view.waiver) is not None:
        position.waiver = waiver
    for square, pieces in sorted(state.city.pieces.items()):
        position.districts.add(square=square, pieces=pieces)
    for claim in state.claims:
        position.claims.add(**to_fields(claim, events_pb2.ClaimArose.DESCRIPTOR))
    return position


def auction_message(bidding: Bidding, answers: Sequence[Answer]) -> AuctionState:
    """In a sealed auction the leader is only ever a builder, at the printed price."""
    return AuctionState(
        terms=to_fields(bidding.terms, events_pb2.AuctionOpened.DESCRIPTOR),
        answers=[] if bidding.terms.sealed else [to_fields(each, commands_pb2.Answer.DESCRIPTOR) for each in answers],
        leader=None if bidding.leader == BANK else bidding.leader,
        standing=bidding.standing,
    )


def _fields(
    value: object, kind: type[events_pb2.OfferMade | events_pb2.FellShort | events_pb2.GameEnded]
) -> dict[str, object] | None:
    return None if value is None else to_fields(value, kind.DESCRIPTOR)
