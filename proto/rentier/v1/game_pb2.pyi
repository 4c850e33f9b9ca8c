from rentier.v1 import commands_pb2 as _commands_pb2
from rentier.v1 import edition_pb2 as _edition_pb2
from rentier.v1 import events_pb2 as _events_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RemarkKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REMARK_KIND_UNSPECIFIED: _ClassVar[RemarkKind]
    REMARK_KIND_ARRIVED: _ClassVar[RemarkKind]
    REMARK_KIND_DISCONNECTED: _ClassVar[RemarkKind]
    REMARK_KIND_REFUSED: _ClassVar[RemarkKind]
    REMARK_KIND_LATE: _ClassVar[RemarkKind]
    REMARK_KIND_OUTAGE: _ClassVar[RemarkKind]
    REMARK_KIND_PAUSED: _ClassVar[RemarkKind]
    REMARK_KIND_RESUMED: _ClassVar[RemarkKind]
    REMARK_KIND_TIME_ADDED: _ClassVar[RemarkKind]
    REMARK_KIND_FINED: _ClassVar[RemarkKind]
    REMARK_KIND_FINE_DROPPED: _ClassVar[RemarkKind]
    REMARK_KIND_RESTORED: _ClassVar[RemarkKind]

class Control(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONTROL_UNSPECIFIED: _ClassVar[Control]
    CONTROL_HOUSE_BOT: _ClassVar[Control]
    CONTROL_REGISTERED_BOT: _ClassVar[Control]
    CONTROL_OUTSIDE: _ClassVar[Control]

class DecisionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECISION_KIND_UNSPECIFIED: _ClassVar[DecisionKind]
    DECISION_KIND_ROLL: _ClassVar[DecisionKind]
    DECISION_KIND_BUY: _ClassVar[DecisionKind]
    DECISION_KIND_AUCTION: _ClassVar[DecisionKind]
    DECISION_KIND_PLACE: _ClassVar[DecisionKind]
    DECISION_KIND_DEBT: _ClassVar[DecisionKind]
    DECISION_KIND_OFFER: _ClassVar[DecisionKind]
    DECISION_KIND_MORTGAGES: _ClassVar[DecisionKind]
    DECISION_KIND_END: _ClassVar[DecisionKind]
    DECISION_KIND_OVER: _ClassVar[DecisionKind]
    DECISION_KIND_CHOOSE: _ClassVar[DecisionKind]
    DECISION_KIND_UPGRADE: _ClassVar[DecisionKind]
    DECISION_KIND_CLAIM: _ClassVar[DecisionKind]
    DECISION_KIND_SUPPLY: _ClassVar[DecisionKind]
    DECISION_KIND_SWAP: _ClassVar[DecisionKind]
    DECISION_KIND_TARGET: _ClassVar[DecisionKind]
    DECISION_KIND_REPLY: _ClassVar[DecisionKind]
    DECISION_KIND_SIDE: _ClassVar[DecisionKind]
    DECISION_KIND_PLAN: _ClassVar[DecisionKind]

class Cause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CAUSE_UNSPECIFIED: _ClassVar[Cause]
    CAUSE_ABSENT: _ClassVar[Cause]
    CAUSE_BOT_ERROR: _ClassVar[Cause]
    CAUSE_ILLEGAL_ANSWER: _ClassVar[Cause]
    CAUSE_COMMAND_LIMIT: _ClassVar[Cause]
    CAUSE_TIMEOUT: _ClassVar[Cause]
    CAUSE_NO_SHOW: _ClassVar[Cause]
    CAUSE_REMOVED: _ClassVar[Cause]
REMARK_KIND_UNSPECIFIED: RemarkKind
REMARK_KIND_ARRIVED: RemarkKind
REMARK_KIND_DISCONNECTED: RemarkKind
REMARK_KIND_REFUSED: RemarkKind
REMARK_KIND_LATE: RemarkKind
REMARK_KIND_OUTAGE: RemarkKind
REMARK_KIND_PAUSED: RemarkKind
REMARK_KIND_RESUMED: RemarkKind
REMARK_KIND_TIME_ADDED: RemarkKind
REMARK_KIND_FINED: RemarkKind
REMARK_KIND_FINE_DROPPED: RemarkKind
REMARK_KIND_RESTORED: RemarkKind
CONTROL_UNSPECIFIED: Control
CONTROL_HOUSE_BOT: Control
CONTROL_REGISTERED_BOT: Control
CONTROL_OUTSIDE: Control
DECISION_KIND_UNSPECIFIED: DecisionKind
DECISION_KIND_ROLL: DecisionKind
DECISION_KIND_BUY: DecisionKind
DECISION_KIND_AUCTION: DecisionKind
DECISION_KIND_PLACE: DecisionKind
DECISION_KIND_DEBT: DecisionKind
DECISION_KIND_OFFER: DecisionKind
DECISION_KIND_MORTGAGES: DecisionKind
DECISION_KIND_END: DecisionKind
DECISION_KIND_OVER: DecisionKind
DECISION_KIND_CHOOSE: DecisionKind
DECISION_KIND_UPGRADE: DecisionKind
DECISION_KIND_CLAIM: DecisionKind
DECISION_KIND_SUPPLY: DecisionKind
DECISION_KIND_SWAP: DecisionKind
DECISION_KIND_TARGET: DecisionKind
DECISION_KIND_REPLY: DecisionKind
DECISION_KIND_SIDE: DecisionKind
DECISION_KIND_PLAN: DecisionKind
CAUSE_UNSPECIFIED: Cause
CAUSE_ABSENT: Cause
CAUSE_BOT_ERROR: Cause
CAUSE_ILLEGAL_ANSWER: Cause
CAUSE_COMMAND_LIMIT: Cause
CAUSE_TIMEOUT: Cause
CAUSE_NO_SHOW: Cause
CAUSE_REMOVED: Cause

class GameRecord(_message.Message):
    __slots__ = ("game_id", "seq", "previous_hash", "seal", "time_ms", "seat", "command", "events", "waiting", "command_id", "lapses", "clocks_ms", "opening", "closing", "remarks", "answer_ids", "ahead_ms", "orders_given", "by_order")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    SEAL_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    LAPSES_FIELD_NUMBER: _ClassVar[int]
    CLOCKS_MS_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    CLOSING_FIELD_NUMBER: _ClassVar[int]
    REMARKS_FIELD_NUMBER: _ClassVar[int]
    ANSWER_IDS_FIELD_NUMBER: _ClassVar[int]
    AHEAD_MS_FIELD_NUMBER: _ClassVar[int]
    ORDERS_GIVEN_FIELD_NUMBER: _ClassVar[int]
    BY_ORDER_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seq: int
    previous_hash: bytes
    seal: bytes
    time_ms: int
    seat: int
    command: _commands_pb2.Command
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    waiting: Decision
    command_id: str
    lapses: _containers.RepeatedCompositeFieldContainer[Lapse]
    clocks_ms: _containers.RepeatedScalarFieldContainer[int]
    opening: GameOpening
    closing: GameClosing
    remarks: _containers.RepeatedCompositeFieldContainer[Remark]
    answer_ids: _containers.RepeatedScalarFieldContainer[str]
    ahead_ms: int
    orders_given: OrdersGiven
    by_order: bool
    def __init__(self, game_id: _Optional[str] = ..., seq: _Optional[int] = ..., previous_hash: _Optional[bytes] = ..., seal: _Optional[bytes] = ..., time_ms: _Optional[int] = ..., seat: _Optional[int] = ..., command: _Optional[_Union[_commands_pb2.Command, _Mapping]] = ..., events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., waiting: _Optional[_Union[Decision, _Mapping]] = ..., command_id: _Optional[str] = ..., lapses: _Optional[_Iterable[_Union[Lapse, _Mapping]]] = ..., clocks_ms: _Optional[_Iterable[int]] = ..., opening: _Optional[_Union[GameOpening, _Mapping]] = ..., closing: _Optional[_Union[GameClosing, _Mapping]] = ..., remarks: _Optional[_Iterable[_Union[Remark, _Mapping]]] = ..., answer_ids: _Optional[_Iterable[str]] = ..., ahead_ms: _Optional[int] = ..., orders_given: _Optional[_Union[OrdersGiven, _Mapping]] = ..., by_order: _Optional[bool] = ...) -> None: ...

class StandingOrders(_message.Message):
    __slots__ = ("orders",)
    ORDERS_FIELD_NUMBER: _ClassVar[int]
    orders: _containers.RepeatedCompositeFieldContainer[StandingOrder]
    def __init__(self, orders: _Optional[_Iterable[_Union[StandingOrder, _Mapping]]] = ...) -> None: ...

class StandingOrder(_message.Message):
    __slots__ = ("decision", "unless")
    DECISION_FIELD_NUMBER: _ClassVar[int]
    UNLESS_FIELD_NUMBER: _ClassVar[int]
    decision: DecisionKind
    unless: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, decision: _Optional[_Union[DecisionKind, str]] = ..., unless: _Optional[_Iterable[str]] = ...) -> None: ...

class OrdersGiven(_message.Message):
    __slots__ = ("seat", "command_id", "orders")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    ORDERS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    command_id: str
    orders: StandingOrders
    def __init__(self, seat: _Optional[int] = ..., command_id: _Optional[str] = ..., orders: _Optional[_Union[StandingOrders, _Mapping]] = ...) -> None: ...

class GameOpening(_message.Message):
    __slots__ = ("format_version", "rules_version", "rules", "edition", "options", "seats", "host_key", "dice_commitment", "seeded", "table", "clock", "private", "rules_revision")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    EDITION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    DICE_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    SEEDED_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    RULES_REVISION_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    rules_version: int
    rules: str
    edition: _edition_pb2.Edition
    options: _edition_pb2.Options
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    host_key: bytes
    dice_commitment: bytes
    seeded: bool
    table: TableRef
    clock: Clock
    private: bool
    rules_revision: int
    def __init__(self, format_version: _Optional[int] = ..., rules_version: _Optional[int] = ..., rules: _Optional[str] = ..., edition: _Optional[_Union[_edition_pb2.Edition, _Mapping]] = ..., options: _Optional[_Union[_edition_pb2.Options, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., host_key: _Optional[bytes] = ..., dice_commitment: _Optional[bytes] = ..., seeded: _Optional[bool] = ..., table: _Optional[_Union[TableRef, _Mapping]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., private: _Optional[bool] = ..., rules_revision: _Optional[int] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ("preset", "decision_ms", "bank_ms", "no_show_ms", "actions_per_turn")
    PRESET_FIELD_NUMBER: _ClassVar[int]
    DECISION_MS_FIELD_NUMBER: _ClassVar[int]
    BANK_MS_FIELD_NUMBER: _ClassVar[int]
    NO_SHOW_MS_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_PER_TURN_FIELD_NUMBER: _ClassVar[int]
    preset: str
    decision_ms: int
    bank_ms: int
    no_show_ms: int
    actions_per_turn: int
    def __init__(self, preset: _Optional[str] = ..., decision_ms: _Optional[int] = ..., bank_ms: _Optional[int] = ..., no_show_ms: _Optional[int] = ..., actions_per_turn: _Optional[int] = ...) -> None: ...

class Remark(_message.Message):
    __slots__ = ("kind", "seat", "time_ms", "verb", "prompt_id", "refusal_code", "span_ms", "left_out", "command_id", "dice_commitment")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    PROMPT_ID_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_CODE_FIELD_NUMBER: _ClassVar[int]
    SPAN_MS_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    DICE_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    kind: RemarkKind
    seat: int
    time_ms: int
    verb: str
    prompt_id: int
    refusal_code: str
    span_ms: int
    left_out: int
    command_id: str
    dice_commitment: bytes
    def __init__(self, kind: _Optional[_Union[RemarkKind, str]] = ..., seat: _Optional[int] = ..., time_ms: _Optional[int] = ..., verb: _Optional[str] = ..., prompt_id: _Optional[int] = ..., refusal_code: _Optional[str] = ..., span_ms: _Optional[int] = ..., left_out: _Optional[int] = ..., command_id: _Optional[str] = ..., dice_commitment: _Optional[bytes] = ...) -> None: ...

class GameClosing(_message.Message):
    __slots__ = ("dice_secret", "halt_reason", "renewed_secrets")
    DICE_SECRET_FIELD_NUMBER: _ClassVar[int]
    HALT_REASON_FIELD_NUMBER: _ClassVar[int]
    RENEWED_SECRETS_FIELD_NUMBER: _ClassVar[int]
    dice_secret: bytes
    halt_reason: str
    renewed_secrets: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, dice_secret: _Optional[bytes] = ..., halt_reason: _Optional[str] = ..., renewed_secrets: _Optional[_Iterable[bytes]] = ...) -> None: ...

class TableRef(_message.Message):
    __slots__ = ("tournament_id", "round", "table", "attempt", "dice_label", "rotation", "first_seat_starts", "terms_hash", "after_restore", "renewed_ms")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    DICE_LABEL_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    FIRST_SEAT_STARTS_FIELD_NUMBER: _ClassVar[int]
    TERMS_HASH_FIELD_NUMBER: _ClassVar[int]
    AFTER_RESTORE_FIELD_NUMBER: _ClassVar[int]
    RENEWED_MS_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    round: int
    table: int
    attempt: int
    dice_label: str
    rotation: int
    first_seat_starts: bool
    terms_hash: bytes
    after_restore: bool
    renewed_ms: int
    def __init__(self, tournament_id: _Optional[str] = ..., round: _Optional[int] = ..., table: _Optional[int] = ..., attempt: _Optional[int] = ..., dice_label: _Optional[str] = ..., rotation: _Optional[int] = ..., first_seat_starts: _Optional[bool] = ..., terms_hash: _Optional[bytes] = ..., after_restore: _Optional[bool] = ..., renewed_ms: _Optional[int] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ("player_id", "name", "control", "bot", "bot_hash", "nonce")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BOT_HASH_FIELD_NUMBER: _ClassVar[int]
    NONCE_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    name: str
    control: Control
    bot: str
    bot_hash: bytes
    nonce: bytes
    def __init__(self, player_id: _Optional[str] = ..., name: _Optional[str] = ..., control: _Optional[_Union[Control, str]] = ..., bot: _Optional[str] = ..., bot_hash: _Optional[bytes] = ..., nonce: _Optional[bytes] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ("kind", "seat", "deadline_ms")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    kind: DecisionKind
    seat: int
    deadline_ms: int
    def __init__(self, kind: _Optional[_Union[DecisionKind, str]] = ..., seat: _Optional[int] = ..., deadline_ms: _Optional[int] = ...) -> None: ...

class Lapse(_message.Message):
    __slots__ = ("seat", "cause", "detail", "deadline_ms")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cause: Cause
    detail: str
    deadline_ms: int
    def __init__(self, seat: _Optional[int] = ..., cause: _Optional[_Union[Cause, str]] = ..., detail: _Optional[str] = ..., deadline_ms: _Optional[int] = ...) -> None: ...
