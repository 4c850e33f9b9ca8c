from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Side(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SIDE_UNSPECIFIED: _ClassVar[Side]
    SIDE_COMPETITOR: _ClassVar[Side]
    SIDE_MONOPOLIST: _ClassVar[Side]
SIDE_UNSPECIFIED: Side
SIDE_COMPETITOR: Side
SIDE_MONOPOLIST: Side

class Command(_message.Message):
    __slots__ = ("roll", "end", "buy", "decline", "build", "bail", "use_card", "mortgage", "redeem", "sell", "sell_group", "offer", "accept", "reject", "close_auction", "bid", "keep", "bankrupt", "resign", "claim", "choose", "upgrade", "play", "time_up", "fine", "target", "swap", "buy_office", "join", "press", "construct", "demolish")
    ROLL_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    BUY_FIELD_NUMBER: _ClassVar[int]
    DECLINE_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    BAIL_FIELD_NUMBER: _ClassVar[int]
    USE_CARD_FIELD_NUMBER: _ClassVar[int]
    MORTGAGE_FIELD_NUMBER: _ClassVar[int]
    REDEEM_FIELD_NUMBER: _ClassVar[int]
    SELL_FIELD_NUMBER: _ClassVar[int]
    SELL_GROUP_FIELD_NUMBER: _ClassVar[int]
    OFFER_FIELD_NUMBER: _ClassVar[int]
    ACCEPT_FIELD_NUMBER: _ClassVar[int]
    REJECT_FIELD_NUMBER: _ClassVar[int]
    CLOSE_AUCTION_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    BANKRUPT_FIELD_NUMBER: _ClassVar[int]
    RESIGN_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    CHOOSE_FIELD_NUMBER: _ClassVar[int]
    UPGRADE_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    TIME_UP_FIELD_NUMBER: _ClassVar[int]
    FINE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SWAP_FIELD_NUMBER: _ClassVar[int]
    BUY_OFFICE_FIELD_NUMBER: _ClassVar[int]
    JOIN_FIELD_NUMBER: _ClassVar[int]
    PRESS_FIELD_NUMBER: _ClassVar[int]
    CONSTRUCT_FIELD_NUMBER: _ClassVar[int]
    DEMOLISH_FIELD_NUMBER: _ClassVar[int]
    roll: Roll
    end: End
    buy: Buy
    decline: Decline
    build: Build
    bail: Bail
    use_card: UseCard
    mortgage: Mortgage
    redeem: Redeem
    sell: Sell
    sell_group: SellGroup
    offer: Offer
    accept: Accept
    reject: Reject
    close_auction: CloseAuction
    bid: Bid
    keep: Keep
    bankrupt: Bankrupt
    resign: Resign
    claim: ClaimRent
    choose: Choose
    upgrade: Upgrade
    play: PlayCard
    time_up: TimeUp
    fine: Fine
    target: Target
    swap: Swap
    buy_office: BuyOffice
    join: Join
    press: Press
    construct: Construct
    demolish: Demolish
    def __init__(self, roll: _Optional[_Union[Roll, _Mapping]] = ..., end: _Optional[_Union[End, _Mapping]] = ..., buy: _Optional[_Union[Buy, _Mapping]] = ..., decline: _Optional[_Union[Decline, _Mapping]] = ..., build: _Optional[_Union[Build, _Mapping]] = ..., bail: _Optional[_Union[Bail, _Mapping]] = ..., use_card: _Optional[_Union[UseCard, _Mapping]] = ..., mortgage: _Optional[_Union[Mortgage, _Mapping]] = ..., redeem: _Optional[_Union[Redeem, _Mapping]] = ..., sell: _Optional[_Union[Sell, _Mapping]] = ..., sell_group: _Optional[_Union[SellGroup, _Mapping]] = ..., offer: _Optional[_Union[Offer, _Mapping]] = ..., accept: _Optional[_Union[Accept, _Mapping]] = ..., reject: _Optional[_Union[Reject, _Mapping]] = ..., close_auction: _Optional[_Union[CloseAuction, _Mapping]] = ..., bid: _Optional[_Union[Bid, _Mapping]] = ..., keep: _Optional[_Union[Keep, _Mapping]] = ..., bankrupt: _Optional[_Union[Bankrupt, _Mapping]] = ..., resign: _Optional[_Union[Resign, _Mapping]] = ..., claim: _Optional[_Union[ClaimRent, _Mapping]] = ..., choose: _Optional[_Union[Choose, _Mapping]] = ..., upgrade: _Optional[_Union[Upgrade, _Mapping]] = ..., play: _Optional[_Union[PlayCard, _Mapping]] = ..., time_up: _Optional[_Union[TimeUp, _Mapping]] = ..., fine: _Optional[_Union[Fine, _Mapping]] = ..., target: _Optional[_Union[Target, _Mapping]] = ..., swap: _Optional[_Union[Swap, _Mapping]] = ..., buy_office: _Optional[_Union[BuyOffice, _Mapping]] = ..., join: _Optional[_Union[Join, _Mapping]] = ..., press: _Optional[_Union[Press, _Mapping]] = ..., construct: _Optional[_Union[Construct, _Mapping]] = ..., demolish: _Optional[_Union[Demolish, _Mapping]] = ..., **kwargs) -> None: ...

class Roll(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class End(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Buy(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Decline(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Build(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Bail(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UseCard(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Mortgage(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Redeem(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Sell(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class SellGroup(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Offer(_message.Message):
    __slots__ = ("to", "give", "get")
    TO_FIELD_NUMBER: _ClassVar[int]
    GIVE_FIELD_NUMBER: _ClassVar[int]
    GET_FIELD_NUMBER: _ClassVar[int]
    to: int
    give: Bundle
    get: Bundle
    def __init__(self, to: _Optional[int] = ..., give: _Optional[_Union[Bundle, _Mapping]] = ..., get: _Optional[_Union[Bundle, _Mapping]] = ...) -> None: ...

class Accept(_message.Message):
    __slots__ = ("offer",)
    OFFER_FIELD_NUMBER: _ClassVar[int]
    offer: int
    def __init__(self, offer: _Optional[int] = ...) -> None: ...

class Reject(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class CloseAuction(_message.Message):
    __slots__ = ("answers",)
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    def __init__(self, answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ...) -> None: ...

class Bid(_message.Message):
    __slots__ = ("amount",)
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    amount: int
    def __init__(self, amount: _Optional[int] = ...) -> None: ...

class Pass(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Keep(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Bankrupt(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Resign(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ClaimRent(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Choose(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Upgrade(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PlayCard(_message.Message):
    __slots__ = ("card",)
    CARD_FIELD_NUMBER: _ClassVar[int]
    card: str
    def __init__(self, card: _Optional[str] = ...) -> None: ...

class TimeUp(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Fine(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class Target(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class Swap(_message.Message):
    __slots__ = ("first", "second")
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    first: int
    second: int
    def __init__(self, first: _Optional[int] = ..., second: _Optional[int] = ...) -> None: ...

class BuyOffice(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Join(_message.Message):
    __slots__ = ("side",)
    SIDE_FIELD_NUMBER: _ClassVar[int]
    side: Side
    def __init__(self, side: _Optional[_Union[Side, str]] = ...) -> None: ...

class Press(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Construct(_message.Message):
    __slots__ = ("piece", "square")
    PIECE_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    piece: str
    square: int
    def __init__(self, piece: _Optional[str] = ..., square: _Optional[int] = ...) -> None: ...

class Demolish(_message.Message):
    __slots__ = ("square",)
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    square: int
    def __init__(self, square: _Optional[int] = ...) -> None: ...

class Bundle(_message.Message):
    __slots__ = ("deeds", "cards", "cash")
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    CASH_FIELD_NUMBER: _ClassVar[int]
    deeds: _containers.RepeatedScalarFieldContainer[int]
    cards: int
    cash: int
    def __init__(self, deeds: _Optional[_Iterable[int]] = ..., cards: _Optional[int] = ..., cash: _Optional[int] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("seat", "amount")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    amount: int
    def __init__(self, seat: _Optional[int] = ..., amount: _Optional[int] = ...) -> None: ...
