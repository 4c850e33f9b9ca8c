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
from rentier.rules.position import Position as RulesPosition
from rentier.rules.state import State
from rentier.v1 import commands_pb2, events_pb2
from rentier.v1.position_pb2 import AuctionState, Choice, Holding, Position

_SHOWN_OF_A_PLAYER = attrgetter("cash", "at", "jailed", "cards", "out", "level", "lapped", "kept")


class Positions:
    """Encodes one game's positions. Encoded messages that are joined read as one, and a move changes few pieces."""

    __slots__ = ("_deeds", "_deeds_of", "_players")

    def __init__(self) -> None:
        self._deeds_of: object = None
        self._deeds = b""
        self._players: dict[int, tuple[object, bytes]] = {}

    def encoded(self, state: State, banks: Sequence[int] = (), away: Container[int] = ()) -> bytes:
        """A Position, but for its deadlines, the bids of an auction, and any halt."""
        jailed = [player.jailed for player in state.players] if state.options.no_rent_in_jail else None
        deeds_of = *[player.deeds for player in state.players], bytes(state.mortgaged), bytes(state.level), jailed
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
            yield _holding(square, owner, state.mortgaged[square], *wealth.pieces(state, square), view.rent(square))


@lru_cache(maxsize=4096)
def _holding(square: int, owner: int, mortgaged: bool, houses: int, hotels: int, rent: int) -> bytes:
    holding = Holding(square=square, owner=owner, mortgaged=mortgaged, houses=houses, hotel=hotels > 0, rent=rent)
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
