from rentier.v1 import commands_pb2 as _commands_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Mechanic(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MECHANIC_UNSPECIFIED: _ClassVar[Mechanic]
    MECHANIC_MUST_BUY: _ClassVar[Mechanic]
    MECHANIC_NO_DEALS: _ClassVar[Mechanic]
    MECHANIC_QUICK_JAIL: _ClassVar[Mechanic]
    MECHANIC_FIRST_BROKE: _ClassVar[Mechanic]
    MECHANIC_OUTINGS: _ClassVar[Mechanic]
    MECHANIC_KEPT_CARDS: _ClassVar[Mechanic]
    MECHANIC_FORTUNES: _ClassVar[Mechanic]
    MECHANIC_LEVELS: _ClassVar[Mechanic]
    MECHANIC_FIRST_TO: _ClassVar[Mechanic]
    MECHANIC_TOWERS: _ClassVar[Mechanic]
    MECHANIC_TOWER_INCOME: _ClassVar[Mechanic]
    MECHANIC_SWAP_DIE: _ClassVar[Mechanic]
    MECHANIC_OWN_SWAP_DIE: _ClassVar[Mechanic]
    MECHANIC_SIDES: _ClassVar[Mechanic]
    MECHANIC_DISTRICTS: _ClassVar[Mechanic]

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
    SQUARE_KIND_PERCENT_TAX: _ClassVar[SquareKind]
    SQUARE_KIND_SALARY: _ClassVar[SquareKind]
    SQUARE_KIND_ADVANCE: _ClassVar[SquareKind]
    SQUARE_KIND_TRAVEL: _ClassVar[SquareKind]
    SQUARE_KIND_AIRPORT: _ClassVar[SquareKind]
    SQUARE_KIND_AUCTION: _ClassVar[SquareKind]
    SQUARE_KIND_SUPPLY: _ClassVar[SquareKind]
    SQUARE_KIND_TOWER_TAX: _ClassVar[SquareKind]
    SQUARE_KIND_RIVAL_TOWER_TAX: _ClassVar[SquareKind]
    SQUARE_KIND_SIDE_CARD: _ClassVar[SquareKind]
    SQUARE_KIND_INCOME_TAX: _ClassVar[SquareKind]
    SQUARE_KIND_FOUNDATION: _ClassVar[SquareKind]
    SQUARE_KIND_PLANNING: _ClassVar[SquareKind]
    SQUARE_KIND_INDUSTRY_TAX: _ClassVar[SquareKind]

class TaxBase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TAX_BASE_UNSPECIFIED: _ClassVar[TaxBase]
    TAX_BASE_CASH: _ClassVar[TaxBase]
    TAX_BASE_WORTH: _ClassVar[TaxBase]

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
    EFFECT_UP_TO: _ClassVar[Effect]
    EFFECT_STEP_OR_DRAW: _ClassVar[Effect]
    EFFECT_FREE_SQUARE: _ClassVar[Effect]
    EFFECT_SEAT_CARD: _ClassVar[Effect]
    EFFECT_UPGRADE: _ClassVar[Effect]
    EFFECT_FREE_HOUSE: _ClassVar[Effect]
    EFFECT_FORCED_SWAP: _ClassVar[Effect]
    EFFECT_DUEL: _ClassVar[Effect]
    EFFECT_FREE_TILE: _ClassVar[Effect]
    EFFECT_FORWARD: _ClassVar[Effect]
    EFFECT_ANYWHERE: _ClassVar[Effect]
    EFFECT_SWAP_TOP: _ClassVar[Effect]
    EFFECT_TAKE_TOP: _ClassVar[Effect]
    EFFECT_GIVE_TOP: _ClassVar[Effect]
    EFFECT_CRASH: _ClassVar[Effect]
    EFFECT_TALLEST: _ClassVar[Effect]
    EFFECT_LEVY: _ClassVar[Effect]
    EFFECT_BARGAIN: _ClassVar[Effect]
    EFFECT_OUTBUY: _ClassVar[Effect]
    EFFECT_REVERSE_RENT: _ClassVar[Effect]
    EFFECT_CANCEL: _ClassVar[Effect]
    EFFECT_SIDE_COLLECTS: _ClassVar[Effect]
    EFFECT_GAMBLE: _ClassVar[Effect]
    EFFECT_NOTHING: _ClassVar[Effect]
    EFFECT_QUAKE: _ClassVar[Effect]
    EFFECT_FREE_BLOCK: _ClassVar[Effect]
    EFFECT_CLEAR_HAZARD: _ClassVar[Effect]

class Timing(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TIMING_UNSPECIFIED: _ClassVar[Timing]
    TIMING_TURN: _ClassVar[Timing]

class PieceKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PIECE_KIND_UNSPECIFIED: _ClassVar[PieceKind]
    PIECE_KIND_TILE: _ClassVar[PieceKind]
    PIECE_KIND_RESIDENTIAL: _ClassVar[PieceKind]
    PIECE_KIND_INDUSTRIAL: _ClassVar[PieceKind]
    PIECE_KIND_BONUS: _ClassVar[PieceKind]
    PIECE_KIND_HAZARD: _ClassVar[PieceKind]
    PIECE_KIND_RAILROAD: _ClassVar[PieceKind]
    PIECE_KIND_STADIUM: _ClassVar[PieceKind]
    PIECE_KIND_SKYSCRAPER: _ClassVar[PieceKind]
    PIECE_KIND_TOWER: _ClassVar[PieceKind]
    PIECE_KIND_WAIVER: _ClassVar[PieceKind]

class RentStyle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RENT_STYLE_UNSPECIFIED: _ClassVar[RentStyle]
    RENT_STYLE_CLAIMED: _ClassVar[RentStyle]

class EndingStyle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENDING_STYLE_UNSPECIFIED: _ClassVar[EndingStyle]
    ENDING_STYLE_LAST: _ClassVar[EndingStyle]

class AuctionStyle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUCTION_STYLE_UNSPECIFIED: _ClassVar[AuctionStyle]
    AUCTION_STYLE_OPEN: _ClassVar[AuctionStyle]
    AUCTION_STYLE_SEALED: _ClassVar[AuctionStyle]
MECHANIC_UNSPECIFIED: Mechanic
MECHANIC_MUST_BUY: Mechanic
MECHANIC_NO_DEALS: Mechanic
MECHANIC_QUICK_JAIL: Mechanic
MECHANIC_FIRST_BROKE: Mechanic
MECHANIC_OUTINGS: Mechanic
MECHANIC_KEPT_CARDS: Mechanic
MECHANIC_FORTUNES: Mechanic
MECHANIC_LEVELS: Mechanic
MECHANIC_FIRST_TO: Mechanic
MECHANIC_TOWERS: Mechanic
MECHANIC_TOWER_INCOME: Mechanic
MECHANIC_SWAP_DIE: Mechanic
MECHANIC_OWN_SWAP_DIE: Mechanic
MECHANIC_SIDES: Mechanic
MECHANIC_DISTRICTS: Mechanic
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
SQUARE_KIND_PERCENT_TAX: SquareKind
SQUARE_KIND_SALARY: SquareKind
SQUARE_KIND_ADVANCE: SquareKind
SQUARE_KIND_TRAVEL: SquareKind
SQUARE_KIND_AIRPORT: SquareKind
SQUARE_KIND_AUCTION: SquareKind
SQUARE_KIND_SUPPLY: SquareKind
SQUARE_KIND_TOWER_TAX: SquareKind
SQUARE_KIND_RIVAL_TOWER_TAX: SquareKind
SQUARE_KIND_SIDE_CARD: SquareKind
SQUARE_KIND_INCOME_TAX: SquareKind
SQUARE_KIND_FOUNDATION: SquareKind
SQUARE_KIND_PLANNING: SquareKind
SQUARE_KIND_INDUSTRY_TAX: SquareKind
TAX_BASE_UNSPECIFIED: TaxBase
TAX_BASE_CASH: TaxBase
TAX_BASE_WORTH: TaxBase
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
EFFECT_UP_TO: Effect
EFFECT_STEP_OR_DRAW: Effect
EFFECT_FREE_SQUARE: Effect
EFFECT_SEAT_CARD: Effect
EFFECT_UPGRADE: Effect
EFFECT_FREE_HOUSE: Effect
EFFECT_FORCED_SWAP: Effect
EFFECT_DUEL: Effect
EFFECT_FREE_TILE: Effect
EFFECT_FORWARD: Effect
EFFECT_ANYWHERE: Effect
EFFECT_SWAP_TOP: Effect
EFFECT_TAKE_TOP: Effect
EFFECT_GIVE_TOP: Effect
EFFECT_CRASH: Effect
EFFECT_TALLEST: Effect
EFFECT_LEVY: Effect
EFFECT_BARGAIN: Effect
EFFECT_OUTBUY: Effect
EFFECT_REVERSE_RENT: Effect
EFFECT_CANCEL: Effect
EFFECT_SIDE_COLLECTS: Effect
EFFECT_GAMBLE: Effect
EFFECT_NOTHING: Effect
EFFECT_QUAKE: Effect
EFFECT_FREE_BLOCK: Effect
EFFECT_CLEAR_HAZARD: Effect
TIMING_UNSPECIFIED: Timing
TIMING_TURN: Timing
PIECE_KIND_UNSPECIFIED: PieceKind
PIECE_KIND_TILE: PieceKind
PIECE_KIND_RESIDENTIAL: PieceKind
PIECE_KIND_INDUSTRIAL: PieceKind
PIECE_KIND_BONUS: PieceKind
PIECE_KIND_HAZARD: PieceKind
PIECE_KIND_RAILROAD: PieceKind
PIECE_KIND_STADIUM: PieceKind
PIECE_KIND_SKYSCRAPER: PieceKind
PIECE_KIND_TOWER: PieceKind
PIECE_KIND_WAIVER: PieceKind
RENT_STYLE_UNSPECIFIED: RentStyle
RENT_STYLE_CLAIMED: RentStyle
ENDING_STYLE_UNSPECIFIED: EndingStyle
ENDING_STYLE_LAST: EndingStyle
AUCTION_STYLE_UNSPECIFIED: AuctionStyle
AUCTION_STYLE_OPEN: AuctionStyle
AUCTION_STYLE_SEALED: AuctionStyle

class Edition(_message.Message):
    __slots__ = ("name", "min_players", "max_players", "dice", "doubles_to_jail", "jail_throws", "start_cash", "salary", "jail_fine", "interest_percent", "houses", "hotels", "squares", "cards", "mechanics", "options", "less_per_player", "host_fine", "speed_die_cash", "levels", "level_salary", "level_price", "street_deck", "winning_cash", "money", "money_times", "house_names", "hotel_names", "pieces", "tower_slots", "slot_value", "bid_step", "office", "dealt_cards", "dealt_deck", "last_jail_fine", "auction_seconds", "tower_name", "tile_name")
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
    MECHANICS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    LESS_PER_PLAYER_FIELD_NUMBER: _ClassVar[int]
    HOST_FINE_FIELD_NUMBER: _ClassVar[int]
    SPEED_DIE_CASH_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_SALARY_FIELD_NUMBER: _ClassVar[int]
    LEVEL_PRICE_FIELD_NUMBER: _ClassVar[int]
    STREET_DECK_FIELD_NUMBER: _ClassVar[int]
    WINNING_CASH_FIELD_NUMBER: _ClassVar[int]
    MONEY_FIELD_NUMBER: _ClassVar[int]
    MONEY_TIMES_FIELD_NUMBER: _ClassVar[int]
    HOUSE_NAMES_FIELD_NUMBER: _ClassVar[int]
    HOTEL_NAMES_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    TOWER_SLOTS_FIELD_NUMBER: _ClassVar[int]
    SLOT_VALUE_FIELD_NUMBER: _ClassVar[int]
    BID_STEP_FIELD_NUMBER: _ClassVar[int]
    OFFICE_FIELD_NUMBER: _ClassVar[int]
    DEALT_CARDS_FIELD_NUMBER: _ClassVar[int]
    DEALT_DECK_FIELD_NUMBER: _ClassVar[int]
    LAST_JAIL_FINE_FIELD_NUMBER: _ClassVar[int]
    AUCTION_SECONDS_FIELD_NUMBER: _ClassVar[int]
    TOWER_NAME_FIELD_NUMBER: _ClassVar[int]
    TILE_NAME_FIELD_NUMBER: _ClassVar[int]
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
    mechanics: _containers.RepeatedScalarFieldContainer[Mechanic]
    options: _containers.RepeatedScalarFieldContainer[str]
    less_per_player: int
    host_fine: int
    speed_die_cash: int
    levels: int
    level_salary: int
    level_price: int
    street_deck: str
    winning_cash: int
    money: str
    money_times: int
    house_names: _containers.RepeatedScalarFieldContainer[str]
    hotel_names: _containers.RepeatedScalarFieldContainer[str]
    pieces: _containers.RepeatedCompositeFieldContainer[Piece]
    tower_slots: int
    slot_value: int
    bid_step: int
    office: str
    dealt_cards: int
    dealt_deck: str
    last_jail_fine: int
    auction_seconds: int
    tower_name: str
    tile_name: str
    def __init__(self, name: _Optional[str] = ..., min_players: _Optional[int] = ..., max_players: _Optional[int] = ..., dice: _Optional[_Iterable[int]] = ..., doubles_to_jail: _Optional[int] = ..., jail_throws: _Optional[int] = ..., start_cash: _Optional[int] = ..., salary: _Optional[int] = ..., jail_fine: _Optional[int] = ..., interest_percent: _Optional[int] = ..., houses: _Optional[int] = ..., hotels: _Optional[int] = ..., squares: _Optional[_Iterable[_Union[Square, _Mapping]]] = ..., cards: _Optional[_Iterable[_Union[Card, _Mapping]]] = ..., mechanics: _Optional[_Iterable[_Union[Mechanic, str]]] = ..., options: _Optional[_Iterable[str]] = ..., less_per_player: _Optional[int] = ..., host_fine: _Optional[int] = ..., speed_die_cash: _Optional[int] = ..., levels: _Optional[int] = ..., level_salary: _Optional[int] = ..., level_price: _Optional[int] = ..., street_deck: _Optional[str] = ..., winning_cash: _Optional[int] = ..., money: _Optional[str] = ..., money_times: _Optional[int] = ..., house_names: _Optional[_Iterable[str]] = ..., hotel_names: _Optional[_Iterable[str]] = ..., pieces: _Optional[_Iterable[_Union[Piece, _Mapping]]] = ..., tower_slots: _Optional[int] = ..., slot_value: _Optional[int] = ..., bid_step: _Optional[int] = ..., office: _Optional[str] = ..., dealt_cards: _Optional[int] = ..., dealt_deck: _Optional[str] = ..., last_jail_fine: _Optional[int] = ..., auction_seconds: _Optional[int] = ..., tower_name: _Optional[str] = ..., tile_name: _Optional[str] = ...) -> None: ...

class Square(_message.Message):
    __slots__ = ("name", "kind", "group", "price", "mortgage", "house_price", "rents", "tax", "deck", "percent", "of", "salary", "to", "slots", "pieces", "monopolist_rents", "grants", "industrial_price", "skyscraper_price")
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    MORTGAGE_FIELD_NUMBER: _ClassVar[int]
    HOUSE_PRICE_FIELD_NUMBER: _ClassVar[int]
    RENTS_FIELD_NUMBER: _ClassVar[int]
    TAX_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    PERCENT_FIELD_NUMBER: _ClassVar[int]
    OF_FIELD_NUMBER: _ClassVar[int]
    SALARY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    MONOPOLIST_RENTS_FIELD_NUMBER: _ClassVar[int]
    GRANTS_FIELD_NUMBER: _ClassVar[int]
    INDUSTRIAL_PRICE_FIELD_NUMBER: _ClassVar[int]
    SKYSCRAPER_PRICE_FIELD_NUMBER: _ClassVar[int]
    name: str
    kind: SquareKind
    group: str
    price: int
    mortgage: int
    house_price: int
    rents: _containers.RepeatedScalarFieldContainer[int]
    tax: int
    deck: str
    percent: int
    of: TaxBase
    salary: int
    to: int
    slots: int
    pieces: _containers.RepeatedScalarFieldContainer[str]
    monopolist_rents: _containers.RepeatedScalarFieldContainer[int]
    grants: _containers.RepeatedScalarFieldContainer[int]
    industrial_price: int
    skyscraper_price: int
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[SquareKind, str]] = ..., group: _Optional[str] = ..., price: _Optional[int] = ..., mortgage: _Optional[int] = ..., house_price: _Optional[int] = ..., rents: _Optional[_Iterable[int]] = ..., tax: _Optional[int] = ..., deck: _Optional[str] = ..., percent: _Optional[int] = ..., of: _Optional[_Union[TaxBase, str]] = ..., salary: _Optional[int] = ..., to: _Optional[int] = ..., slots: _Optional[int] = ..., pieces: _Optional[_Iterable[str]] = ..., monopolist_rents: _Optional[_Iterable[int]] = ..., grants: _Optional[_Iterable[int]] = ..., industrial_price: _Optional[int] = ..., skyscraper_price: _Optional[int] = ...) -> None: ...

class Card(_message.Message):
    __slots__ = ("id", "deck", "effect", "square", "amount", "per_hotel", "text", "per_level", "groups", "seat", "when", "side", "minimum")
    ID_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    PER_HOTEL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PER_LEVEL_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    MINIMUM_FIELD_NUMBER: _ClassVar[int]
    id: str
    deck: str
    effect: Effect
    square: int
    amount: int
    per_hotel: int
    text: str
    per_level: int
    groups: _containers.RepeatedScalarFieldContainer[str]
    seat: int
    when: Timing
    side: _commands_pb2.Side
    minimum: int
    def __init__(self, id: _Optional[str] = ..., deck: _Optional[str] = ..., effect: _Optional[_Union[Effect, str]] = ..., square: _Optional[int] = ..., amount: _Optional[int] = ..., per_hotel: _Optional[int] = ..., text: _Optional[str] = ..., per_level: _Optional[int] = ..., groups: _Optional[_Iterable[str]] = ..., seat: _Optional[int] = ..., when: _Optional[_Union[Timing, str]] = ..., side: _Optional[_Union[_commands_pb2.Side, str]] = ..., minimum: _Optional[int] = ...) -> None: ...

class Piece(_message.Message):
    __slots__ = ("id", "name", "kind", "count", "size", "price", "salary")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    SALARY_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    kind: PieceKind
    count: int
    size: int
    price: int
    salary: int
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[_Union[PieceKind, str]] = ..., count: _Optional[int] = ..., size: _Optional[int] = ..., price: _Optional[int] = ..., salary: _Optional[int] = ...) -> None: ...

class Options(_message.Message):
    __slots__ = ("start_cash", "salary", "jail_fine", "auction", "off_turn", "max_rounds", "double_rent_with_mortgage", "mortgage_needs_bare_group", "houses_per_hotel", "dealt_deeds", "bankruptcies_to_end", "minutes", "equal_turns", "rent", "build_before_roll", "builds_per_turn", "speed_die", "parking_pot", "double_go", "no_rent_in_jail", "lap_before_buying", "snake_eyes", "no_auctions", "ending")
    START_CASH_FIELD_NUMBER: _ClassVar[int]
    SALARY_FIELD_NUMBER: _ClassVar[int]
    JAIL_FINE_FIELD_NUMBER: _ClassVar[int]
    AUCTION_FIELD_NUMBER: _ClassVar[int]
    OFF_TURN_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    DOUBLE_RENT_WITH_MORTGAGE_FIELD_NUMBER: _ClassVar[int]
    MORTGAGE_NEEDS_BARE_GROUP_FIELD_NUMBER: _ClassVar[int]
    HOUSES_PER_HOTEL_FIELD_NUMBER: _ClassVar[int]
    DEALT_DEEDS_FIELD_NUMBER: _ClassVar[int]
    BANKRUPTCIES_TO_END_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    EQUAL_TURNS_FIELD_NUMBER: _ClassVar[int]
    RENT_FIELD_NUMBER: _ClassVar[int]
    BUILD_BEFORE_ROLL_FIELD_NUMBER: _ClassVar[int]
    BUILDS_PER_TURN_FIELD_NUMBER: _ClassVar[int]
    SPEED_DIE_FIELD_NUMBER: _ClassVar[int]
    PARKING_POT_FIELD_NUMBER: _ClassVar[int]
    DOUBLE_GO_FIELD_NUMBER: _ClassVar[int]
    NO_RENT_IN_JAIL_FIELD_NUMBER: _ClassVar[int]
    LAP_BEFORE_BUYING_FIELD_NUMBER: _ClassVar[int]
    SNAKE_EYES_FIELD_NUMBER: _ClassVar[int]
    NO_AUCTIONS_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    start_cash: int
    salary: int
    jail_fine: int
    auction: AuctionStyle
    off_turn: bool
    max_rounds: int
    double_rent_with_mortgage: bool
    mortgage_needs_bare_group: bool
    houses_per_hotel: int
    dealt_deeds: int
    bankruptcies_to_end: int
    minutes: int
    equal_turns: bool
    rent: RentStyle
    build_before_roll: bool
    builds_per_turn: int
    speed_die: bool
    parking_pot: bool
    double_go: bool
    no_rent_in_jail: bool
    lap_before_buying: bool
    snake_eyes: int
    no_auctions: bool
    ending: EndingStyle
    def __init__(self, start_cash: _Optional[int] = ..., salary: _Optional[int] = ..., jail_fine: _Optional[int] = ..., auction: _Optional[_Union[AuctionStyle, str]] = ..., off_turn: _Optional[bool] = ..., max_rounds: _Optional[int] = ..., double_rent_with_mortgage: _Optional[bool] = ..., mortgage_needs_bare_group: _Optional[bool] = ..., houses_per_hotel: _Optional[int] = ..., dealt_deeds: _Optional[int] = ..., bankruptcies_to_end: _Optional[int] = ..., minutes: _Optional[int] = ..., equal_turns: _Optional[bool] = ..., rent: _Optional[_Union[RentStyle, str]] = ..., build_before_roll: _Optional[bool] = ..., builds_per_turn: _Optional[int] = ..., speed_die: _Optional[bool] = ..., parking_pot: _Optional[bool] = ..., double_go: _Optional[bool] = ..., no_rent_in_jail: _Optional[bool] = ..., lap_before_buying: _Optional[bool] = ..., snake_eyes: _Optional[int] = ..., no_auctions: _Optional[bool] = ..., ending: _Optional[_Union[EndingStyle, str]] = ...) -> None: ...
