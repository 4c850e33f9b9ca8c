"""Converts commands, game events and editions to protobuf and back."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, Final, TypeVar

from rentier.records.mapping import UnreadableError, enum_numbers, from_message, to_fields
from rentier.rules import commands as c
from rentier.rules import events as ev
from rentier.rules.edition import Edition
from rentier.rules.options import Options
from rentier.v1 import commands_pb2, edition_pb2, events_pb2, game_pb2

FORMAT_VERSION = 2

_T = TypeVar("_T")
_MOST_USUAL_BYTES = 16

# The stored name of each kind is written out, so that renaming a class cannot change the format.
COMMANDS: dict[str, type[c.Command]] = {
    "roll": c.Roll,
    "end": c.End,
    "buy": c.Buy,
    "decline": c.Decline,
    "build": c.Build,
    "bail": c.Bail,
    "use_card": c.UseCard,
    "mortgage": c.Mortgage,
    "redeem": c.Redeem,
    "sell": c.Sell,
    "sell_group": c.SellGroup,
    "offer": c.Offer,
    "accept": c.Accept,
    "reject": c.Reject,
    "close_auction": c.CloseAuction,
    "bid": c.Bid,
    "pass": c.Pass,
    "keep": c.Keep,
    "bankrupt": c.Bankrupt,
    "resign": c.Resign,
    "claim": c.Claim,
    "choose": c.Choose,
    "upgrade": c.Upgrade,
    "play": c.Play,
    "time_up": c.TimeUp,
    "fine": c.Fine,
    "target": c.Target,
    "swap": c.Swap,
    "buy_office": c.BuyOffice,
    "join": c.Join,
    "press": c.Press,
    "construct": c.Construct,
    "demolish": c.Demolish,
}
EVENTS: dict[str, type[Any]] = {
    "turn_began": ev.TurnBegan,
    "thrown": ev.Thrown,
    "moved": ev.Moved,
    "paid": ev.Paid,
    "card_drawn": ev.CardDrawn,
    "deed_moved": ev.DeedMoved,
    "buildings_moved": ev.BuildingsMoved,
    "jailed": ev.Jailed,
    "freed": ev.Freed,
    "stayed_in_jail": ev.StayedInJail,
    "bid_placed": ev.BidPlaced,
    "passed": ev.Passed,
    "mortgaged": ev.Mortgaged,
    "redeemed": ev.Redeemed,
    "card_moved": ev.CardMoved,
    "declined": ev.Declined,
    "auction_opened": ev.AuctionOpened,
    "auction_closed": ev.AuctionClosed,
    "offer_made": ev.OfferMade,
    "offer_accepted": ev.OfferAccepted,
    "offer_rejected": ev.OfferRejected,
    "fell_short": ev.FellShort,
    "debt_set_off": ev.DebtSetOff,
    "resignation_noted": ev.ResignationNoted,
    "went_bankrupt": ev.WentBankrupt,
    "game_ended": ev.GameEnded,
    "dealt": ev.Dealt,
    "time_called": ev.TimeCalled,
    "claim_arose": ev.ClaimArose,
    "claim_made": ev.ClaimMade,
    "claim_lapsed": ev.ClaimLapsed,
    "lapped": ev.Lapped,
    "upgraded": ev.Upgraded,
    "piece_moved": ev.PieceMoved,
    "tops_swapped": ev.TopsSwapped,
    "top_lost": ev.TopLost,
    "group_completed": ev.GroupCompleted,
    "card_played": ev.CardPlayed,
    "card_stopped": ev.CardStopped,
    "side_chosen": ev.SideChosen,
    "pieces_placed": ev.PiecesPlaced,
    "rent_waived": ev.RentWaived,
}
_NAMES: dict[type, str] = {kind: name for table in (COMMANDS, EVENTS) for name, kind in table.items()}
_VALUES: Final[dict[type, Callable[[Any], Any]]] = {
    kind: attrgetter("__class__", *(field.name for field in fields(kind))) for kind in EVENTS.values()
}
# Those with no fields. A name is far quicker to hash than a command.
_BARE_COMMANDS: Final = {kind: name for name, kind in COMMANDS.items() if not fields(kind)}
_DECISIONS = enum_numbers(game_pb2.DecisionKind.DESCRIPTOR)

# Encoded messages that are joined read as one, and games repeat the same few thousand commands and events. So a
# record's body is put together from remembered pieces, which cuts a bot's whole move from 84 µs to 60.
# Commands of different kinds have equal hashes, so a cache of them is `typed`.
# Events are in a plain dictionary, which compiled code reads much sooner than it calls an `lru_cache`.
_ENCODED_EVENTS: Final[dict[tuple[Any, ...], bytes]] = {}
_MOST_ENCODED_EVENTS: Final = 16384


@lru_cache(maxsize=1)
def time_bytes(time_ms: int) -> bytes:
    """The `time_ms` field of a GameRecord."""
    return game_pb2.GameRecord(time_ms=time_ms).SerializeToString()


def command_bytes(seat: int, command: c.Command) -> bytes:
    """The `seat` and `command` fields of a GameRecord."""
    name = _BARE_COMMANDS.get(type(command))
    return _command_bytes(seat, command) if name is None else _bare_command_bytes(seat, name)


@cache
def _bare_command_bytes(seat: int, name: str) -> bytes:
    return _command_bytes(seat, COMMANDS[name]())


@lru_cache(maxsize=4096, typed=True)
def _command_bytes(seat: int, command: c.Command) -> bytes:
    return game_pb2.GameRecord(seat=seat, command=_union(command, commands_pb2.Command)).SerializeToString()


def events_bytes(events: Iterable[ev.Event]) -> bytes:
    """The `events` field of a GameRecord."""
    return b"".join([_event_bytes(_values_of(event)) for event in events])


def _values_of(event: ev.Event) -> tuple[Any, ...]:
    """Its class, and then its fields. Compiled code reads those of the frequent events far sooner by name."""
    if isinstance(event, ev.Paid):
        return ev.Paid, event.payer, event.payee, event.amount, event.reason, event.square
    if isinstance(event, ev.Moved):
        return ev.Moved, event.seat, event.square
    if isinstance(event, ev.Thrown):
        return ev.Thrown, event.seat, event.dice, event.purpose
    if isinstance(event, ev.TurnBegan):
        return ev.TurnBegan, event.seat, event.round
    values: tuple[Any, ...] = _VALUES[type(event)](event)
    return values


def _event_bytes(values: tuple[Any, ...]) -> bytes:
    if (encoded := _ENCODED_EVENTS.get(values)) is None:
        if len(_ENCODED_EVENTS) >= _MOST_ENCODED_EVENTS:
            _ENCODED_EVENTS.clear()
        event = _union(values[0](*values[1:]), events_pb2.Event)
        encoded = _ENCODED_EVENTS[values] = game_pb2.GameRecord(events=[event]).SerializeToString()
    return encoded


def are_stored_as(events: Iterable[ev.Event], messages: Iterable[events_pb2.Event]) -> bool:
    """False also if a message has a field that this version does not know.

    An audit takes 37 µs a record with this, and 51 µs if it reads the messages instead.
    """
    return [_event_alone(_values_of(each)) for each in events] == [x.SerializeToString() for x in messages]


@lru_cache(maxsize=16384)
def _event_alone(values: tuple[Any, ...]) -> bytes:
    return game_pb2.GameRecord.FromString(_event_bytes(values)).events[0].SerializeToString()


@cache
def waiting_bytes(waiting: str, actor: int) -> bytes:
    """The `waiting` field of a GameRecord."""
    return game_pb2.GameRecord(waiting=decision_message(waiting, actor)).SerializeToString()


@lru_cache(maxsize=1024)
def decision_message(waiting: str, actor: int) -> game_pb2.Decision:
    """Shared between callers, who must not change it."""
    kind: Any = _DECISIONS[waiting]
    return game_pb2.Decision(kind=kind, seat=actor if actor >= 0 else None)


def _union(value: object, union: Any) -> dict[str, Any]:
    name = _NAMES[type(value)]
    return {name: to_fields(value, union.DESCRIPTOR.fields_by_name[name].message_type)}


@lru_cache(maxsize=4096, typed=True)
def command_message(command: c.Command) -> commands_pb2.Command:
    """Shared between callers, who must not change it."""
    return commands_pb2.Command(**_union(command, commands_pb2.Command))


def read_command(message: commands_pb2.Command) -> c.Command:
    encoded = message.SerializeToString()
    return _usual_command(encoded) if len(encoded) < _MOST_USUAL_BYTES else _read_union(message, COMMANDS, "a command")


@lru_cache(maxsize=4096)
def _usual_command(encoded: bytes) -> c.Command:
    """The cache cuts an audit from 41 µs a record to 37."""
    return _read_union(commands_pb2.Command.FromString(encoded), COMMANDS, "a command")


def read_event(message: events_pb2.Event) -> ev.Event:
    event: ev.Event = _read_union(message, EVENTS, "an event")
    return event


def _read_union(message: Any, kinds: dict[str, type[_T]], what: str) -> _T:
    name = message.WhichOneof("kind")
    if name is None:
        raise UnreadableError(f"it holds {what} of an unknown kind")
    return from_message(kinds[name], getattr(message, name))


def edition_message(edition: Edition) -> edition_pb2.Edition:
    return edition_pb2.Edition(**to_fields(edition, edition_pb2.Edition.DESCRIPTOR))


def read_edition(message: edition_pb2.Edition) -> Edition:
    return _edition_of(message.SerializeToString())


@lru_cache(maxsize=16)
def _edition_of(data: bytes) -> Edition:
    """Thousands of live games share one edition."""
    return from_message(Edition, edition_pb2.Edition.FromString(data))


def options_message(options: Options) -> edition_pb2.Options:
    return edition_pb2.Options(**to_fields(options, edition_pb2.Options.DESCRIPTOR))


def read_options(message: edition_pb2.Options) -> Options:
    return _options_of(message.SerializeToString())


@lru_cache(maxsize=64)
def _options_of(data: bytes) -> Options:
    return from_message(Options, edition_pb2.Options.FromString(data))
