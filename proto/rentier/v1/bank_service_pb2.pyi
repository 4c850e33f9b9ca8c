from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetStatementRequest(_message.Message):
    __slots__ = ("game_id", "player", "page_size", "page_token")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    player: str
    page_size: int
    page_token: str
    def __init__(self, game_id: _Optional[str] = ..., player: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetStatementResponse(_message.Message):
    __slots__ = ("accounts", "lines", "certified", "refusal", "next_page_token")
    ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    CERTIFIED_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    accounts: _containers.RepeatedCompositeFieldContainer[AccountSummary]
    lines: _containers.RepeatedCompositeFieldContainer[StatementLine]
    certified: bool
    refusal: str
    next_page_token: str
    def __init__(self, accounts: _Optional[_Iterable[_Union[AccountSummary, _Mapping]]] = ..., lines: _Optional[_Iterable[_Union[StatementLine, _Mapping]]] = ..., certified: _Optional[bool] = ..., refusal: _Optional[str] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AccountSummary(_message.Message):
    __slots__ = ("name", "opening", "received", "paid", "closing", "deeds", "houses", "hotels", "account", "pieces")
    class PiecesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    CLOSING_FIELD_NUMBER: _ClassVar[int]
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    HOUSES_FIELD_NUMBER: _ClassVar[int]
    HOTELS_FIELD_NUMBER: _ClassVar[int]
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    name: str
    opening: int
    received: int
    paid: int
    closing: int
    deeds: _containers.RepeatedScalarFieldContainer[int]
    houses: int
    hotels: int
    account: int
    pieces: _containers.ScalarMap[str, int]
    def __init__(self, name: _Optional[str] = ..., opening: _Optional[int] = ..., received: _Optional[int] = ..., paid: _Optional[int] = ..., closing: _Optional[int] = ..., deeds: _Optional[_Iterable[int]] = ..., houses: _Optional[int] = ..., hotels: _Optional[int] = ..., account: _Optional[int] = ..., pieces: _Optional[_Mapping[str, int]] = ...) -> None: ...

class StatementLine(_message.Message):
    __slots__ = ("seq", "payer", "payee", "amount", "reason", "detail", "payer_balance", "payee_balance", "payer_account", "payee_account")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PAYER_FIELD_NUMBER: _ClassVar[int]
    PAYEE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    PAYER_BALANCE_FIELD_NUMBER: _ClassVar[int]
    PAYEE_BALANCE_FIELD_NUMBER: _ClassVar[int]
    PAYER_ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    PAYEE_ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    seq: int
    payer: str
    payee: str
    amount: int
    reason: str
    detail: str
    payer_balance: int
    payee_balance: int
    payer_account: int
    payee_account: int
    def __init__(self, seq: _Optional[int] = ..., payer: _Optional[str] = ..., payee: _Optional[str] = ..., amount: _Optional[int] = ..., reason: _Optional[str] = ..., detail: _Optional[str] = ..., payer_balance: _Optional[int] = ..., payee_balance: _Optional[int] = ..., payer_account: _Optional[int] = ..., payee_account: _Optional[int] = ...) -> None: ...

class ImportCertificateRequest(_message.Message):
    __slots__ = ("game_id", "entry")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    entry: bytes
    def __init__(self, game_id: _Optional[str] = ..., entry: _Optional[bytes] = ...) -> None: ...

class ImportCertificateResponse(_message.Message):
    __slots__ = ("existed",)
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    existed: bool
    def __init__(self, existed: _Optional[bool] = ...) -> None: ...
