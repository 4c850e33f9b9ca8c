from rentier.v1 import commands_pb2 as _commands_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Purpose(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PURPOSE_UNSPECIFIED: _ClassVar[Purpose]
    PURPOSE_OPENING: _ClassVar[Purpose]
    PURPOSE_MOVE: _ClassVar[Purpose]
    PURPOSE_JAIL: _ClassVar[Purpose]
    PURPOSE_RENT: _ClassVar[Purpose]
    PURPOSE_SPEED: _ClassVar[Purpose]
    PURPOSE_DUEL: _ClassVar[Purpose]
    PURPOSE_GAMBLE: _ClassVar[Purpose]
    PURPOSE_FOUNDATION: _ClassVar[Purpose]
    PURPOSE_UNIT: _ClassVar[Purpose]

class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REASON_UNSPECIFIED: _ClassVar[Reason]
    REASON_SALARY: _ClassVar[Reason]
    REASON_PURCHASE: _ClassVar[Reason]
    REASON_AUCTION: _ClassVar[Reason]
    REASON_RENT: _ClassVar[Reason]
    REASON_TAX: _ClassVar[Reason]
    REASON_CARD: _ClassVar[Reason]
    REASON_JAIL_FINE: _ClassVar[Reason]
    REASON_BUILDING: _ClassVar[Reason]
    REASON_BUILDING_SALE: _ClassVar[Reason]
    REASON_MORTGAGE: _ClassVar[Reason]
    REASON_REDEMPTION: _ClassVar[Reason]
    REASON_INTEREST: _ClassVar[Reason]
    REASON_TRADE: _ClassVar[Reason]
    REASON_BANKRUPTCY: _ClassVar[Reason]
    REASON_FINE: _ClassVar[Reason]
    REASON_POT: _ClassVar[Reason]
    REASON_SNAKE_EYES: _ClassVar[Reason]
    REASON_UPGRADE: _ClassVar[Reason]
    REASON_FARE: _ClassVar[Reason]
    REASON_TILE: _ClassVar[Reason]
    REASON_FOUNDATION: _ClassVar[Reason]
    REASON_DEMOLITION: _ClassVar[Reason]

class Arrest(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ARREST_UNSPECIFIED: _ClassVar[Arrest]
    ARREST_SQUARE: _ClassVar[Arrest]
    ARREST_CARD: _ClassVar[Arrest]
    ARREST_DOUBLES: _ClassVar[Arrest]

class Release(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RELEASE_UNSPECIFIED: _ClassVar[Release]
    RELEASE_FINE: _ClassVar[Release]
    RELEASE_CARD: _ClassVar[Release]
    RELEASE_DOUBLES: _ClassVar[Release]

class Loss(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LOSS_UNSPECIFIED: _ClassVar[Loss]
    LOSS_TAX: _ClassVar[Loss]
    LOSS_CARD: _ClassVar[Loss]
    LOSS_DEBT: _ClassVar[Loss]

class Lot(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LOT_UNSPECIFIED: _ClassVar[Lot]
    LOT_DEED: _ClassVar[Lot]
    LOT_HOUSE: _ClassVar[Lot]
    LOT_HOTEL: _ClassVar[Lot]

class Ending(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENDING_UNSPECIFIED: _ClassVar[Ending]
    ENDING_LAST_PLAYER: _ClassVar[Ending]
    ENDING_MAX_ROUNDS: _ClassVar[Ending]
    ENDING_BANKRUPTCIES: _ClassVar[Ending]
    ENDING_TIME_UP: _ClassVar[Ending]
    ENDING_CANNOT_PAY: _ClassVar[Ending]
    ENDING_GOAL: _ClassVar[Ending]
    ENDING_FULL_TOWER: _ClassVar[Ending]
    ENDING_SIDE_OUT: _ClassVar[Ending]
PURPOSE_UNSPECIFIED: Purpose
PURPOSE_OPENING: Purpose
PURPOSE_MOVE: Purpose
PURPOSE_JAIL: Purpose
PURPOSE_RENT: Purpose
PURPOSE_SPEED: Purpose
PURPOSE_DUEL: Purpose
PURPOSE_GAMBLE: Purpose
PURPOSE_FOUNDATION: Purpose
PURPOSE_UNIT: Purpose
REASON_UNSPECIFIED: Reason
REASON_SALARY: Reason
REASON_PURCHASE: Reason
REASON_AUCTION: Reason
REASON_RENT: Reason
REASON_TAX: Reason
REASON_CARD: Reason
REASON_JAIL_FINE: Reason
REASON_BUILDING: Reason
REASON_BUILDING_SALE: Reason
REASON_MORTGAGE: Reason
REASON_REDEMPTION: Reason
REASON_INTEREST: Reason
REASON_TRADE: Reason
REASON_BANKRUPTCY: Reason
REASON_FINE: Reason
REASON_POT: Reason
REASON_SNAKE_EYES: Reason
REASON_UPGRADE: Reason
REASON_FARE: Reason
REASON_TILE: Reason
REASON_FOUNDATION: Reason
REASON_DEMOLITION: Reason
ARREST_UNSPECIFIED: Arrest
ARREST_SQUARE: Arrest
ARREST_CARD: Arrest
ARREST_DOUBLES: Arrest
RELEASE_UNSPECIFIED: Release
RELEASE_FINE: Release
RELEASE_CARD: Release
RELEASE_DOUBLES: Release
LOSS_UNSPECIFIED: Loss
LOSS_TAX: Loss
LOSS_CARD: Loss
LOSS_DEBT: Loss
LOT_UNSPECIFIED: Lot
LOT_DEED: Lot
LOT_HOUSE: Lot
LOT_HOTEL: Lot
ENDING_UNSPECIFIED: Ending
ENDING_LAST_PLAYER: Ending
ENDING_MAX_ROUNDS: Ending
ENDING_BANKRUPTCIES: Ending
ENDING_TIME_UP: Ending
ENDING_CANNOT_PAY: Ending
ENDING_GOAL: Ending
ENDING_FULL_TOWER: Ending
ENDING_SIDE_OUT: Ending

class Event(_message.Message):
    __slots__ = ("turn_began", "thrown", "moved", "paid", "card_drawn", "deed_moved", "buildings_moved", "jailed", "freed", "stayed_in_jail", "bid_placed", "passed", "mortgaged", "redeemed", "card_moved", "declined", "auction_opened", "auction_closed", "offer_made", "offer_accepted", "offer_rejected", "fell_short", "debt_set_off", "resignation_noted", "went_bankrupt", "game_ended", "dealt", "time_called", "claim_arose", "claim_made", "claim_lapsed", "lapped", "upgraded", "piece_moved", "tops_swapped", "top_lost", "group_completed", "card_played", "card_stopped", "side_chosen", "pieces_placed", "rent_waived")
    TURN_BEGAN_FIELD_NUMBER: _ClassVar[int]
    THROWN_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    CARD_DRAWN_FIELD_NUMBER: _ClassVar[int]
    DEED_MOVED_FIELD_NUMBER: _ClassVar[int]
    BUILDINGS_MOVED_FIELD_NUMBER: _ClassVar[int]
    JAILED_FIELD_NUMBER: _ClassVar[int]
    FREED_FIELD_NUMBER: _ClassVar[int]
    STAYED_IN_JAIL_FIELD_NUMBER: _ClassVar[int]
    BID_PLACED_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    MORTGAGED_FIELD_NUMBER: _ClassVar[int]
    REDEEMED_FIELD_NUMBER: _ClassVar[int]
    CARD_MOVED_FIELD_NUMBER: _ClassVar[int]
    DECLINED_FIELD_NUMBER: _ClassVar[int]
    AUCTION_OPENED_FIELD_NUMBER: _ClassVar[int]
    AUCTION_CLOSED_FIELD_NUMBER: _ClassVar[int]
    OFFER_MADE_FIELD_NUMBER: _ClassVar[int]
    OFFER_ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    OFFER_REJECTED_FIELD_NUMBER: _ClassVar[int]
    FELL_SHORT_FIELD_NUMBER: _ClassVar[int]
    DEBT_SET_OFF_FIELD_NUMBER: _ClassVar[int]
    RESIGNATION_NOTED_FIELD_NUMBER: _ClassVar[int]
    WENT_BANKRUPT_FIELD_NUMBER: _ClassVar[int]
    GAME_ENDED_FIELD_NUMBER: _ClassVar[int]
    DEALT_FIELD_NUMBER: _ClassVar[int]
    TIME_CALLED_FIELD_NUMBER: _ClassVar[int]
    CLAIM_AROSE_FIELD_NUMBER: _ClassVar[int]
    CLAIM_MADE_FIELD_NUMBER: _ClassVar[int]
    CLAIM_LAPSED_FIELD_NUMBER: _ClassVar[int]
    LAPPED_FIELD_NUMBER: _ClassVar[int]
    UPGRADED_FIELD_NUMBER: _ClassVar[int]
    PIECE_MOVED_FIELD_NUMBER: _ClassVar[int]
    TOPS_SWAPPED_FIELD_NUMBER: _ClassVar[int]
    TOP_LOST_FIELD_NUMBER: _ClassVar[int]
    GROUP_COMPLETED_FIELD_NUMBER: _ClassVar[int]
    CARD_PLAYED_FIELD_NUMBER: _ClassVar[int]
    CARD_STOPPED_FIELD_NUMBER: _ClassVar[int]
    SIDE_CHOSEN_FIELD_NUMBER: _ClassVar[int]
    PIECES_PLACED_FIELD_NUMBER: _ClassVar[int]
    RENT_WAIVED_FIELD_NUMBER: _ClassVar[int]
    turn_began: TurnBegan
    thrown: Thrown
    moved: Moved
    paid: Paid
    card_drawn: CardDrawn
    deed_moved: DeedMoved
    buildings_moved: BuildingsMoved
    jailed: Jailed
    freed: Freed
    stayed_in_jail: StayedInJail
    bid_placed: BidPlaced
    passed: Passed
    mortgaged: Mortgaged
    redeemed: Redeemed
    card_moved: CardMoved
    declined: Declined
    auction_opened: AuctionOpened
    auction_closed: AuctionClosed
    offer_made: OfferMade
    offer_accepted: OfferAccepted
    offer_rejected: OfferRejected
    fell_short: FellShort
    debt_set_off: DebtSetOff
    resignation_noted: ResignationNoted
    went_bankrupt: WentBankrupt
    game_ended: GameEnded
    dealt: Dealt
    time_called: TimeCalled
    claim_arose: ClaimArose
    claim_made: ClaimMade
    claim_lapsed: ClaimLapsed
    lapped: Lapped
    upgraded: Upgraded
    piece_moved: PieceMoved
    tops_swapped: TopsSwapped
    top_lost: TopLost
    group_completed: GroupCompleted
    card_played: CardPlayed
    card_stopped: CardStopped
    side_chosen: SideChosen
    pieces_placed: PiecesPlaced
    rent_waived: RentWaived
    def __init__(self, turn_began: _Optional[_Union[TurnBegan, _Mapping]] = ..., thrown: _Optional[_Union[Thrown, _Mapping]] = ..., moved: _Optional[_Union[Moved, _Mapping]] = ..., paid: _Optional[_Union[Paid, _Mapping]] = ..., card_drawn: _Optional[_Union[CardDrawn, _Mapping]] = ..., deed_moved: _Optional[_Union[DeedMoved, _Mapping]] = ..., buildings_moved: _Optional[_Union[BuildingsMoved, _Mapping]] = ..., jailed: _Optional[_Union[Jailed, _Mapping]] = ..., freed: _Optional[_Union[Freed, _Mapping]] = ..., stayed_in_jail: _Optional[_Union[StayedInJail, _Mapping]] = ..., bid_placed: _Optional[_Union[BidPlaced, _Mapping]] = ..., passed: _Optional[_Union[Passed, _Mapping]] = ..., mortgaged: _Optional[_Union[Mortgaged, _Mapping]] = ..., redeemed: _Optional[_Union[Redeemed, _Mapping]] = ..., card_moved: _Optional[_Union[CardMoved, _Mapping]] = ..., declined: _Optional[_Union[Declined, _Mapping]] = ..., auction_opened: _Optional[_Union[AuctionOpened, _Mapping]] = ..., auction_closed: _Optional[_Union[AuctionClosed, _Mapping]] = ..., offer_made: _Optional[_Union[OfferMade, _Mapping]] = ..., offer_accepted: _Optional[_Union[OfferAccepted, _Mapping]] = ..., offer_rejected: _Optional[_Union[OfferRejected, _Mapping]] = ..., fell_short: _Optional[_Union[FellShort, _Mapping]] = ..., debt_set_off: _Optional[_Union[DebtSetOff, _Mapping]] = ..., resignation_noted: _Optional[_Union[ResignationNoted, _Mapping]] = ..., went_bankrupt: _Optional[_Union[WentBankrupt, _Mapping]] = ..., game_ended: _Optional[_Union[GameEnded, _Mapping]] = ..., dealt: _Optional[_Union[Dealt, _Mapping]] = ..., time_called: _Optional[_Union[TimeCalled, _Mapping]] = ..., claim_arose: _Optional[_Union[ClaimArose, _Mapping]] = ..., claim_made: _Optional[_Union[ClaimMade, _Mapping]] = ..., claim_lapsed: _Optional[_Union[ClaimLapsed, _Mapping]] = ..., lapped: _Optional[_Union[Lapped, _Mapping]] = ..., upgraded: _Optional[_Union[Upgraded, _Mapping]] = ..., piece_moved: _Optional[_Union[PieceMoved, _Mapping]] = ..., tops_swapped: _Optional[_Union[TopsSwapped, _Mapping]] = ..., top_lost: _Optional[_Union[TopLost, _Mapping]] = ..., group_completed: _Optional[_Union[GroupCompleted, _Mapping]] = ..., card_played: _Optional[_Union[CardPlayed, _Mapping]] = ..., card_stopped: _Optional[_Union[CardStopped, _Mapping]] = ..., side_chosen: _Optional[_Union[SideChosen, _Mapping]] = ..., pieces_placed: _Optional[_Union[PiecesPlaced, _Mapping]] = ..., rent_waived: _Optional[_Union[RentWaived, _Mapping]] = ...) -> None: ...

class TurnBegan(_message.Message):
    __slots__ = ("seat", "round")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    seat: int
    round: int
    def __init__(self, seat: _Optional[int] = ..., round: _Optional[int] = ...) -> None: ...

class Thrown(_message.Message):
    __slots__ = ("seat", "dice", "purpose")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DICE_FIELD_NUMBER: _ClassVar[int]
    PURPOSE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    dice: _containers.RepeatedScalarFieldContainer[int]
    purpose: Purpose
    def __init__(self, seat: _Optional[int] = ..., dice: _Optional[_Iterable[int]] = ..., purpose: _Optional[_Union[Purpose, str]] = ...) -> None: ...

class Moved(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class Paid(_message.Message):
    __slots__ = ("payer", "payee", "amount", "reason", "square")
    PAYER_FIELD_NUMBER: _ClassVar[int]
    PAYEE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    payer: int
    payee: int
    amount: int
    reason: Reason
    square: int
    def __init__(self, payer: _Optional[int] = ..., payee: _Optional[int] = ..., amount: _Optional[int] = ..., reason: _Optional[_Union[Reason, str]] = ..., square: _Optional[int] = ...) -> None: ...

class CardDrawn(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: str
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[str] = ...) -> None: ...

class DeedMoved(_message.Message):
    __slots__ = ("square", "giver", "taker")
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    GIVER_FIELD_NUMBER: _ClassVar[int]
    TAKER_FIELD_NUMBER: _ClassVar[int]
    square: int
    giver: int
    taker: int
    def __init__(self, square: _Optional[int] = ..., giver: _Optional[int] = ..., taker: _Optional[int] = ...) -> None: ...

class BuildingsMoved(_message.Message):
    __slots__ = ("seat", "square", "houses", "hotels")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    HOUSES_FIELD_NUMBER: _ClassVar[int]
    HOTELS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    houses: int
    hotels: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ..., houses: _Optional[int] = ..., hotels: _Optional[int] = ...) -> None: ...

class Jailed(_message.Message):
    __slots__ = ("seat", "cause")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cause: Arrest
    def __init__(self, seat: _Optional[int] = ..., cause: _Optional[_Union[Arrest, str]] = ...) -> None: ...

class Freed(_message.Message):
    __slots__ = ("seat", "cause")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cause: Release
    def __init__(self, seat: _Optional[int] = ..., cause: _Optional[_Union[Release, str]] = ...) -> None: ...

class StayedInJail(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class BidPlaced(_message.Message):
    __slots__ = ("seat", "amount")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    amount: int
    def __init__(self, seat: _Optional[int] = ..., amount: _Optional[int] = ...) -> None: ...

class Passed(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class Mortgaged(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class Redeemed(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class CardMoved(_message.Message):
    __slots__ = ("card", "giver", "taker")
    CARD_FIELD_NUMBER: _ClassVar[int]
    GIVER_FIELD_NUMBER: _ClassVar[int]
    TAKER_FIELD_NUMBER: _ClassVar[int]
    card: str
    giver: int
    taker: int
    def __init__(self, card: _Optional[str] = ..., giver: _Optional[int] = ..., taker: _Optional[int] = ...) -> None: ...

class Declined(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class AuctionOpened(_message.Message):
    __slots__ = ("number", "lot", "square", "sealed", "bidders", "builder", "step")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    LOT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    BIDDERS_FIELD_NUMBER: _ClassVar[int]
    BUILDER_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    number: int
    lot: Lot
    square: int
    sealed: bool
    bidders: _containers.RepeatedCompositeFieldContainer[Bidder]
    builder: int
    step: int
    def __init__(self, number: _Optional[int] = ..., lot: _Optional[_Union[Lot, str]] = ..., square: _Optional[int] = ..., sealed: _Optional[bool] = ..., bidders: _Optional[_Iterable[_Union[Bidder, _Mapping]]] = ..., builder: _Optional[int] = ..., step: _Optional[int] = ...) -> None: ...

class AuctionClosed(_message.Message):
    __slots__ = ("number", "winner", "price")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    number: int
    winner: int
    price: int
    def __init__(self, number: _Optional[int] = ..., winner: _Optional[int] = ..., price: _Optional[int] = ...) -> None: ...

class OfferMade(_message.Message):
    __slots__ = ("number", "maker", "taker", "give", "get")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    MAKER_FIELD_NUMBER: _ClassVar[int]
    TAKER_FIELD_NUMBER: _ClassVar[int]
    GIVE_FIELD_NUMBER: _ClassVar[int]
    GET_FIELD_NUMBER: _ClassVar[int]
    number: int
    maker: int
    taker: int
    give: _commands_pb2.Bundle
    get: _commands_pb2.Bundle
    def __init__(self, number: _Optional[int] = ..., maker: _Optional[int] = ..., taker: _Optional[int] = ..., give: _Optional[_Union[_commands_pb2.Bundle, _Mapping]] = ..., get: _Optional[_Union[_commands_pb2.Bundle, _Mapping]] = ...) -> None: ...

class OfferAccepted(_message.Message):
    __slots__ = ("seat", "number")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    seat: int
    number: int
    def __init__(self, seat: _Optional[int] = ..., number: _Optional[int] = ...) -> None: ...

class OfferRejected(_message.Message):
    __slots__ = ("seat", "number")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    seat: int
    number: int
    def __init__(self, seat: _Optional[int] = ..., number: _Optional[int] = ...) -> None: ...

class FellShort(_message.Message):
    __slots__ = ("debtor", "creditor", "amount", "reason", "square")
    DEBTOR_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    debtor: int
    creditor: int
    amount: int
    reason: Reason
    square: int
    def __init__(self, debtor: _Optional[int] = ..., creditor: _Optional[int] = ..., amount: _Optional[int] = ..., reason: _Optional[_Union[Reason, str]] = ..., square: _Optional[int] = ...) -> None: ...

class DebtSetOff(_message.Message):
    __slots__ = ("debtor", "creditor", "amount")
    DEBTOR_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    debtor: int
    creditor: int
    amount: int
    def __init__(self, debtor: _Optional[int] = ..., creditor: _Optional[int] = ..., amount: _Optional[int] = ...) -> None: ...

class ResignationNoted(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class WentBankrupt(_message.Message):
    __slots__ = ("seat", "creditor", "resigned")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    creditor: int
    resigned: bool
    def __init__(self, seat: _Optional[int] = ..., creditor: _Optional[int] = ..., resigned: _Optional[bool] = ...) -> None: ...

class GameEnded(_message.Message):
    __slots__ = ("reason", "ranking", "worth")
    REASON_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    reason: Ending
    ranking: _containers.RepeatedScalarFieldContainer[int]
    worth: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, reason: _Optional[_Union[Ending, str]] = ..., ranking: _Optional[_Iterable[int]] = ..., worth: _Optional[_Iterable[int]] = ...) -> None: ...

class Dealt(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class TimeCalled(_message.Message):
    __slots__ = ("round",)
    ROUND_FIELD_NUMBER: _ClassVar[int]
    round: int
    def __init__(self, round: _Optional[int] = ...) -> None: ...

class ClaimArose(_message.Message):
    __slots__ = ("owner", "debtor", "amount", "square")
    OWNER_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    owner: int
    debtor: int
    amount: int
    square: int
    def __init__(self, owner: _Optional[int] = ..., debtor: _Optional[int] = ..., amount: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class ClaimMade(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class ClaimLapsed(_message.Message):
    __slots__ = ("owner", "debtor", "amount", "square")
    OWNER_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    owner: int
    debtor: int
    amount: int
    square: int
    def __init__(self, owner: _Optional[int] = ..., debtor: _Optional[int] = ..., amount: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class Lapped(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class Upgraded(_message.Message):
    __slots__ = ("seat", "level")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    seat: int
    level: int
    def __init__(self, seat: _Optional[int] = ..., level: _Optional[int] = ...) -> None: ...

class PieceMoved(_message.Message):
    __slots__ = ("piece", "giver", "taker")
    PIECE_FIELD_NUMBER: _ClassVar[int]
    GIVER_FIELD_NUMBER: _ClassVar[int]
    TAKER_FIELD_NUMBER: _ClassVar[int]
    piece: str
    giver: int
    taker: int
    def __init__(self, piece: _Optional[str] = ..., giver: _Optional[int] = ..., taker: _Optional[int] = ...) -> None: ...

class TopsSwapped(_message.Message):
    __slots__ = ("seat", "first", "second")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    seat: int
    first: int
    second: int
    def __init__(self, seat: _Optional[int] = ..., first: _Optional[int] = ..., second: _Optional[int] = ...) -> None: ...

class TopLost(_message.Message):
    __slots__ = ("seat", "cause")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cause: Loss
    def __init__(self, seat: _Optional[int] = ..., cause: _Optional[_Union[Loss, str]] = ...) -> None: ...

class GroupCompleted(_message.Message):
    __slots__ = ("seat", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class CardPlayed(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: str
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[str] = ...) -> None: ...

class CardStopped(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: str
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[str] = ...) -> None: ...

class SideChosen(_message.Message):
    __slots__ = ("seat", "side")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    side: _commands_pb2.Side
    def __init__(self, seat: _Optional[int] = ..., side: _Optional[_Union[_commands_pb2.Side, str]] = ...) -> None: ...

class PiecesPlaced(_message.Message):
    __slots__ = ("seat", "square", "piece", "count")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    PIECE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    square: int
    piece: str
    count: int
    def __init__(self, seat: _Optional[int] = ..., square: _Optional[int] = ..., piece: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class RentWaived(_message.Message):
    __slots__ = ("seat", "amount", "square")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    amount: int
    square: int
    def __init__(self, seat: _Optional[int] = ..., amount: _Optional[int] = ..., square: _Optional[int] = ...) -> None: ...

class Bidder(_message.Message):
    __slots__ = ("seat", "least", "most")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LEAST_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    seat: int
    least: int
    most: int
    def __init__(self, seat: _Optional[int] = ..., least: _Optional[int] = ..., most: _Optional[int] = ...) -> None: ...
