from rentier.v1 import commands_pb2 as _commands_pb2
from rentier.v1 import events_pb2 as _events_pb2
from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Topic(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOPIC_UNSPECIFIED: _ClassVar[Topic]
    TOPIC_BUS: _ClassVar[Topic]
    TOPIC_TRIPLE: _ClassVar[Topic]
    TOPIC_UP_TO: _ClassVar[Topic]
    TOPIC_STEP_OR_DRAW: _ClassVar[Topic]
    TOPIC_FREE_SQUARE: _ClassVar[Topic]
    TOPIC_SEAT_CARD: _ClassVar[Topic]
    TOPIC_FREE_HOUSE: _ClassVar[Topic]
    TOPIC_SWAP_TAKE: _ClassVar[Topic]
    TOPIC_SWAP_GIVE: _ClassVar[Topic]
    TOPIC_ANYWHERE: _ClassVar[Topic]
    TOPIC_TRAVEL: _ClassVar[Topic]
    TOPIC_AUCTION: _ClassVar[Topic]
    TOPIC_RAILROAD: _ClassVar[Topic]
    TOPIC_RIDE: _ClassVar[Topic]
    TOPIC_FREE_BLOCK: _ClassVar[Topic]
    TOPIC_CLEAR_HAZARD: _ClassVar[Topic]

class Aim(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AIM_UNSPECIFIED: _ClassVar[Aim]
    AIM_DUEL: _ClassVar[Aim]
    AIM_LEVY: _ClassVar[Aim]
    AIM_SWAP_TOP: _ClassVar[Aim]
    AIM_TAKE_TOP: _ClassVar[Aim]
    AIM_GIVE_TOP: _ClassVar[Aim]
    AIM_RIVAL_TOWER_TAX: _ClassVar[Aim]

class Occasion(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OCCASION_UNSPECIFIED: _ClassVar[Occasion]
    OCCASION_CANCEL: _ClassVar[Occasion]
    OCCASION_OUTBUY: _ClassVar[Occasion]
    OCCASION_REVERSE_RENT: _ClassVar[Occasion]
    OCCASION_WAIVER: _ClassVar[Occasion]
TOPIC_UNSPECIFIED: Topic
TOPIC_BUS: Topic
TOPIC_TRIPLE: Topic
TOPIC_UP_TO: Topic
TOPIC_STEP_OR_DRAW: Topic
TOPIC_FREE_SQUARE: Topic
TOPIC_SEAT_CARD: Topic
TOPIC_FREE_HOUSE: Topic
TOPIC_SWAP_TAKE: Topic
TOPIC_SWAP_GIVE: Topic
TOPIC_ANYWHERE: Topic
TOPIC_TRAVEL: Topic
TOPIC_AUCTION: Topic
TOPIC_RAILROAD: Topic
TOPIC_RIDE: Topic
TOPIC_FREE_BLOCK: Topic
TOPIC_CLEAR_HAZARD: Topic
AIM_UNSPECIFIED: Aim
AIM_DUEL: Aim
AIM_LEVY: Aim
AIM_SWAP_TOP: Aim
AIM_TAKE_TOP: Aim
AIM_GIVE_TOP: Aim
AIM_RIVAL_TOWER_TAX: Aim
OCCASION_UNSPECIFIED: Occasion
OCCASION_CANCEL: Occasion
OCCASION_OUTBUY: Occasion
OCCASION_REVERSE_RENT: Occasion
OCCASION_WAIVER: Occasion

class Position(_message.Message):
    __slots__ = ("round", "turn", "waiting", "players", "deeds", "bank_houses", "bank_hotels", "dice", "auction", "offer", "debt", "received", "outcome", "halt_reason", "choice", "claims", "pot", "time_up", "time_up_ms", "speed_die", "fortunes", "targeting", "reply", "districts", "waiver", "blocks", "stock")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    BANK_HOUSES_FIELD_NUMBER: _ClassVar[int]
    BANK_HOTELS_FIELD_NUMBER: _ClassVar[int]
    DICE_FIELD_NUMBER: _ClassVar[int]
    AUCTION_FIELD_NUMBER: _ClassVar[int]
    OFFER_FIELD_NUMBER: _ClassVar[int]
    DEBT_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    HALT_REASON_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    POT_FIELD_NUMBER: _ClassVar[int]
    TIME_UP_FIELD_NUMBER: _ClassVar[int]
    TIME_UP_MS_FIELD_NUMBER: _ClassVar[int]
    SPEED_DIE_FIELD_NUMBER: _ClassVar[int]
    FORTUNES_FIELD_NUMBER: _ClassVar[int]
    TARGETING_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    DISTRICTS_FIELD_NUMBER: _ClassVar[int]
    WAIVER_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    STOCK_FIELD_NUMBER: _ClassVar[int]
    round: int
    turn: int
    waiting: _game_pb2.Decision
    players: _containers.RepeatedCompositeFieldContainer[PlayerState]
    deeds: _containers.RepeatedCompositeFieldContainer[Holding]
    bank_houses: int
    bank_hotels: int
    dice: _containers.RepeatedScalarFieldContainer[int]
    auction: AuctionState
    offer: _events_pb2.OfferMade
    debt: _events_pb2.FellShort
    received: _containers.RepeatedScalarFieldContainer[int]
    outcome: _events_pb2.GameEnded
    halt_reason: str
    choice: Choice
    claims: _containers.RepeatedCompositeFieldContainer[_events_pb2.ClaimArose]
    pot: int
    time_up: bool
    time_up_ms: int
    speed_die: int
    fortunes: _containers.RepeatedScalarFieldContainer[int]
    targeting: Targeting
    reply: ReplyState
    districts: _containers.RepeatedCompositeFieldContainer[District]
    waiver: int
    blocks: int
    stock: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, round: _Optional[int] = ..., turn: _Optional[int] = ..., waiting: _Optional[_Union[_game_pb2.Decision, _Mapping]] = ..., players: _Optional[_Iterable[_Union[PlayerState, _Mapping]]] = ..., deeds: _Optional[_Iterable[_Union[Holding, _Mapping]]] = ..., bank_houses: _Optional[int] = ..., bank_hotels: _Optional[int] = ..., dice: _Optional[_Iterable[int]] = ..., auction: _Optional[_Union[AuctionState, _Mapping]] = ..., offer: _Optional[_Union[_events_pb2.OfferMade, _Mapping]] = ..., debt: _Optional[_Union[_events_pb2.FellShort, _Mapping]] = ..., received: _Optional[_Iterable[int]] = ..., outcome: _Optional[_Union[_events_pb2.GameEnded, _Mapping]] = ..., halt_reason: _Optional[str] = ..., choice: _Optional[_Union[Choice, _Mapping]] = ..., claims: _Optional[_Iterable[_Union[_events_pb2.ClaimArose, _Mapping]]] = ..., pot: _Optional[int] = ..., time_up: _Optional[bool] = ..., time_up_ms: _Optional[int] = ..., speed_die: _Optional[int] = ..., fortunes: _Optional[_Iterable[int]] = ..., targeting: _Optional[_Union[Targeting, _Mapping]] = ..., reply: _Optional[_Union[ReplyState, _Mapping]] = ..., districts: _Optional[_Iterable[_Union[District, _Mapping]]] = ..., waiver: _Optional[int] = ..., blocks: _Optional[int] = ..., stock: _Optional[_Iterable[int]] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("topic", "squares", "may_decline", "taken")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    SQUARES_FIELD_NUMBER: _ClassVar[int]
    MAY_DECLINE_FIELD_NUMBER: _ClassVar[int]
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    topic: Topic
    squares: _containers.RepeatedScalarFieldContainer[int]
    may_decline: bool
    taken: int
    def __init__(self, topic: _Optional[_Union[Topic, str]] = ..., squares: _Optional[_Iterable[int]] = ..., may_decline: _Optional[bool] = ..., taken: _Optional[int] = ...) -> None: ...

class Targeting(_message.Message):
    __slots__ = ("aim", "rivals", "amount")
    AIM_FIELD_NUMBER: _ClassVar[int]
    RIVALS_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    aim: Aim
    rivals: _containers.RepeatedScalarFieldContainer[int]
    amount: int
    def __init__(self, aim: _Optional[_Union[Aim, str]] = ..., rivals: _Optional[_Iterable[int]] = ..., amount: _Optional[int] = ...) -> None: ...

class ReplyState(_message.Message):
    __slots__ = ("occasion", "seat", "card", "square", "amount")
    OCCASION_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    occasion: Occasion
    seat: int
    card: str
    square: int
    amount: int
    def __init__(self, occasion: _Optional[_Union[Occasion, str]] = ..., seat: _Optional[int] = ..., card: _Optional[str] = ..., square: _Optional[int] = ..., amount: _Optional[int] = ...) -> None: ...

class District(_message.Message):
    __slots__ = ("square", "pieces")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    square: int
    pieces: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, square: _Optional[int] = ..., pieces: _Optional[_Iterable[str]] = ...) -> None: ...

class Tile(_message.Message):
    __slots__ = ("square", "piece", "slots")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    PIECE_FIELD_NUMBER: _ClassVar[int]
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    square: int
    piece: str
    slots: int
    def __init__(self, square: _Optional[int] = ..., piece: _Optional[str] = ..., slots: _Optional[int] = ...) -> None: ...

class PlayerState(_message.Message):
    __slots__ = ("name", "cash", "square", "jailed", "jail_cards", "out", "worth", "bank_ms", "away", "level", "kept", "lapped", "tower", "side")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CASH_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    JAILED_FIELD_NUMBER: _ClassVar[int]
    JAIL_CARDS_FIELD_NUMBER: _ClassVar[int]
    OUT_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    BANK_MS_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    LAPPED_FIELD_NUMBER: _ClassVar[int]
    TOWER_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    name: str
    cash: int
    square: int
    jailed: bool
    jail_cards: int
    out: bool
    worth: int
    bank_ms: int
    away: bool
    level: int
    kept: _containers.RepeatedScalarFieldContainer[str]
    lapped: bool
    tower: _containers.RepeatedCompositeFieldContainer[Tile]
    side: _commands_pb2.Side
    def __init__(self, name: _Optional[str] = ..., cash: _Optional[int] = ..., square: _Optional[int] = ..., jailed: _Optional[bool] = ..., jail_cards: _Optional[int] = ..., out: _Optional[bool] = ..., worth: _Optional[int] = ..., bank_ms: _Optional[int] = ..., away: _Optional[bool] = ..., level: _Optional[int] = ..., kept: _Optional[_Iterable[str]] = ..., lapped: _Optional[bool] = ..., tower: _Optional[_Iterable[_Union[Tile, _Mapping]]] = ..., side: _Optional[_Union[_commands_pb2.Side, str]] = ...) -> None: ...

class Holding(_message.Message):
    __slots__ = ("square", "owner", "mortgaged", "houses", "hotel", "rent", "loan")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    MORTGAGED_FIELD_NUMBER: _ClassVar[int]
    HOUSES_FIELD_NUMBER: _ClassVar[int]
    HOTEL_FIELD_NUMBER: _ClassVar[int]
    RENT_FIELD_NUMBER: _ClassVar[int]
    LOAN_FIELD_NUMBER: _ClassVar[int]
    square: int
    owner: int
    mortgaged: bool
    houses: int
    hotel: bool
    rent: int
    loan: int
    def __init__(self, square: _Optional[int] = ..., owner: _Optional[int] = ..., mortgaged: _Optional[bool] = ..., houses: _Optional[int] = ..., hotel: _Optional[bool] = ..., rent: _Optional[int] = ..., loan: _Optional[int] = ...) -> None: ...

class AuctionState(_message.Message):
    __slots__ = ("terms", "answers", "leader", "standing")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    LEADER_FIELD_NUMBER: _ClassVar[int]
    STANDING_FIELD_NUMBER: _ClassVar[int]
    terms: _events_pb2.AuctionOpened
    answers: _containers.RepeatedCompositeFieldContainer[_commands_pb2.Answer]
    leader: int
    standing: int
    def __init__(self, terms: _Optional[_Union[_events_pb2.AuctionOpened, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[_commands_pb2.Answer, _Mapping]]] = ..., leader: _Optional[int] = ..., standing: _Optional[int] = ...) -> None: ...

class Legal(_message.Message):
    __slots__ = ("commands", "least_bid", "most_bid", "partners", "bid_step")
    COMMANDS_FIELD_NUMBER: _ClassVar[int]
    LEAST_BID_FIELD_NUMBER: _ClassVar[int]
    MOST_BID_FIELD_NUMBER: _ClassVar[int]
    PARTNERS_FIELD_NUMBER: _ClassVar[int]
    BID_STEP_FIELD_NUMBER: _ClassVar[int]
    commands: _containers.RepeatedCompositeFieldContainer[_commands_pb2.Command]
    least_bid: int
    most_bid: int
    partners: _containers.RepeatedScalarFieldContainer[int]
    bid_step: int
    def __init__(self, commands: _Optional[_Iterable[_Union[_commands_pb2.Command, _Mapping]]] = ..., least_bid: _Optional[int] = ..., most_bid: _Optional[int] = ..., partners: _Optional[_Iterable[int]] = ..., bid_step: _Optional[int] = ...) -> None: ...
