from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SquareKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SQUARE_KIND_UNSPECIFIED: _ClassVar[SquareKind]
    SQUARE_KIND_GO: _ClassVar[SquareKind]
    SQUARE_KIND_STREET: _ClassVar[SquareKind]
    SQUARE_KIND_STATION: _ClassVar[SquareKind]
    SQUARE_KIND_UTILITY: _ClassVar[SquareKind]
    SQUARE_KIND_TAX: _ClassVar[SquareKind]
    SQUARE_KIND_CARD: _ClassVar[SquareKind]
    SQUARE_KIND_JAIL: _ClassVar[SquareKind]
    SQUARE_KIND_GO_TO_JAIL: _ClassVar[SquareKind]
    SQUARE_KIND_PARKING: _ClassVar[SquareKind]

class Effect(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EFFECT_UNSPECIFIED: _ClassVar[Effect]
    EFFECT_ADVANCE: _ClassVar[Effect]
    EFFECT_NEAREST_STATION: _ClassVar[Effect]
    EFFECT_NEAREST_UTILITY: _ClassVar[Effect]
    EFFECT_BACK: _ClassVar[Effect]
    EFFECT_GO_TO_JAIL: _ClassVar[Effect]
    EFFECT_JAIL_CARD: _ClassVar[Effect]
    EFFECT_COLLECT: _ClassVar[Effect]
    EFFECT_PAY: _ClassVar[Effect]
    EFFECT_PAY_EACH: _ClassVar[Effect]
    EFFECT_COLLECT_EACH: _ClassVar[Effect]
    EFFECT_REPAIRS: _ClassVar[Effect]

class AuctionStyle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUCTION_STYLE_UNSPECIFIED: _ClassVar[AuctionStyle]
    AUCTION_STYLE_OPEN: _ClassVar[AuctionStyle]
    AUCTION_STYLE_SEALED: _ClassVar[AuctionStyle]
SQUARE_KIND_UNSPECIFIED: SquareKind
SQUARE_KIND_GO: SquareKind
SQUARE_KIND_STREET: SquareKind
SQUARE_KIND_STATION: SquareKind
SQUARE_KIND_UTILITY: SquareKind
SQUARE_KIND_TAX: SquareKind
SQUARE_KIND_CARD: SquareKind
SQUARE_KIND_JAIL: SquareKind
SQUARE_KIND_GO_TO_JAIL: SquareKind
SQUARE_KIND_PARKING: SquareKind
EFFECT_UNSPECIFIED: Effect
EFFECT_ADVANCE: Effect
EFFECT_NEAREST_STATION: Effect
EFFECT_NEAREST_UTILITY: Effect
EFFECT_BACK: Effect
EFFECT_GO_TO_JAIL: Effect
EFFECT_JAIL_CARD: Effect
EFFECT_COLLECT: Effect
EFFECT_PAY: Effect
EFFECT_PAY_EACH: Effect
EFFECT_COLLECT_EACH: Effect
EFFECT_REPAIRS: Effect
AUCTION_STYLE_UNSPECIFIED: AuctionStyle
AUCTION_STYLE_OPEN: AuctionStyle
AUCTION_STYLE_SEALED: AuctionStyle

class Edition(_message.Message):
    __slots__ = ("name", "min_players", "max_players", "dice", "doubles_to_jail", "jail_throws", "start_cash", "salary", "jail_fine", "interest_percent", "houses", "hotels", "squares", "cards")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MIN_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    MAX_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    DICE_FIELD_NUMBER: _ClassVar[int]
    DOUBLES_TO_JAIL_FIELD_NUMBER: _ClassVar[int]
    JAIL_THROWS_FIELD_NUMBER: _ClassVar[int]
    START_CASH_FIELD_NUMBER: _ClassVar[int]
    SALARY_FIELD_NUMBER: _ClassVar[int]
    JAIL_FINE_FIELD_NUMBER: _ClassVar[int]
    INTEREST_PERCENT_FIELD_NUMBER: _ClassVar[int]
    HOUSES_FIELD_NUMBER: _ClassVar[int]
    HOTELS_FIELD_NUMBER: _ClassVar[int]
    SQUARES_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    name: str
    min_players: int
    max_players: int
    dice: _containers.RepeatedScalarFieldContainer[int]
    doubles_to_jail: int
    jail_throws: int
    start_cash: int
    salary: int
    jail_fine: int
    interest_percent: int
    houses: int
    hotels: int
    squares: _containers.RepeatedCompositeFieldContainer[Square]
    cards: _containers.RepeatedCompositeFieldContainer[Card]
    def __init__(self, name: _Optional[str] = ..., min_players: _Optional[int] = ..., max_players: _Optional[int] = ..., dice: _Optional[_Iterable[int]] = ..., doubles_to_jail: _Optional[int] = ..., jail_throws: _Optional[int] = ..., start_cash: _Optional[int] = ..., salary: _Optional[int] = ..., jail_fine: _Optional[int] = ..., interest_percent: _Optional[int] = ..., houses: _Optional[int] = ..., hotels: _Optional[int] = ..., squares: _Optional[_Iterable[_Union[Square, _Mapping]]] = ..., cards: _Optional[_Iterable[_Union[Card, _Mapping]]] = ...) -> None: ...

class Square(_message.Message):
    __slots__ = ("name", "kind", "group", "price", "mortgage", "house_price", "rents", "tax", "deck")
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    MORTGAGE_FIELD_NUMBER: _ClassVar[int]
    HOUSE_PRICE_FIELD_NUMBER: _ClassVar[int]
    RENTS_FIELD_NUMBER: _ClassVar[int]
    TAX_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    name: str
    kind: SquareKind
    group: str
    price: int
    mortgage: int
    house_price: int
    rents: _containers.RepeatedScalarFieldContainer[int]
    tax: int
    deck: str
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[SquareKind, str]] = ..., group: _Optional[str] = ..., price: _Optional[int] = ..., mortgage: _Optional[int] = ..., house_price: _Optional[int] = ..., rents: _Optional[_Iterable[int]] = ..., tax: _Optional[int] = ..., deck: _Optional[str] = ...) -> None: ...

class Card(_message.Message):
    __slots__ = ("id", "deck", "effect", "square", "amount", "per_hotel", "text")
    ID_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    PER_HOTEL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    id: str
    deck: str
    effect: Effect
    square: int
    amount: int
    per_hotel: int
    text: str
    def __init__(self, id: _Optional[str] = ..., deck: _Optional[str] = ..., effect: _Optional[_Union[Effect, str]] = ..., square: _Optional[int] = ..., amount: _Optional[int] = ..., per_hotel: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class Options(_message.Message):
    __slots__ = ("start_cash", "salary", "jail_fine", "auction", "off_turn", "max_rounds", "double_rent_with_mortgage", "mortgage_needs_bare_group", "houses_per_hotel")
    START_CASH_FIELD_NUMBER: _ClassVar[int]
    SALARY_FIELD_NUMBER: _ClassVar[int]
    JAIL_FINE_FIELD_NUMBER: _ClassVar[int]
    AUCTION_FIELD_NUMBER: _ClassVar[int]
    OFF_TURN_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    DOUBLE_RENT_WITH_MORTGAGE_FIELD_NUMBER: _ClassVar[int]
    MORTGAGE_NEEDS_BARE_GROUP_FIELD_NUMBER: _ClassVar[int]
    HOUSES_PER_HOTEL_FIELD_NUMBER: _ClassVar[int]
    start_cash: int
    salary: int
    jail_fine: int
    auction: AuctionStyle
    off_turn: bool
    max_rounds: int
    double_rent_with_mortgage: bool
    mortgage_needs_bare_group: bool
    houses_per_hotel: int
    def __init__(self, start_cash: _Optional[int] = ..., salary: _Optional[int] = ..., jail_fine: _Optional[int] = ..., auction: _Optional[_Union[AuctionStyle, str]] = ..., off_turn: _Optional[bool] = ..., max_rounds: _Optional[int] = ..., double_rent_with_mortgage: _Optional[bool] = ..., mortgage_needs_bare_group: _Optional[bool] = ..., houses_per_hotel: _Optional[int] = ...) -> None: ...
