from rentier.v1 import commands_pb2 as _commands_pb2
from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import position_pb2 as _position_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PlayRequest(_message.Message):
    __slots__ = ("follow", "actions")
    FOLLOW_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    follow: FollowRequest
    actions: _containers.RepeatedCompositeFieldContainer[Action]
    def __init__(self, follow: _Optional[_Union[FollowRequest, _Mapping]] = ..., actions: _Optional[_Iterable[_Union[Action, _Mapping]]] = ...) -> None: ...

class FollowRequest(_message.Message):
    __slots__ = ("event_id", "records", "cursors")
    class CursorsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    CURSORS_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    records: bool
    cursors: _containers.ScalarMap[str, int]
    def __init__(self, event_id: _Optional[str] = ..., records: _Optional[bool] = ..., cursors: _Optional[_Mapping[str, int]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("outcomes", "updates", "prompts", "receipts")
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    UPDATES_FIELD_NUMBER: _ClassVar[int]
    PROMPTS_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    outcomes: _containers.RepeatedCompositeFieldContainer[Outcome]
    updates: _containers.RepeatedCompositeFieldContainer[GameUpdate]
    prompts: _containers.RepeatedCompositeFieldContainer[Prompt]
    receipts: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, outcomes: _Optional[_Iterable[_Union[Outcome, _Mapping]]] = ..., updates: _Optional[_Iterable[_Union[GameUpdate, _Mapping]]] = ..., prompts: _Optional[_Iterable[_Union[Prompt, _Mapping]]] = ..., receipts: _Optional[_Iterable[bytes]] = ...) -> None: ...

class Prompt(_message.Message):
    __slots__ = ("game_id", "id", "command_id", "seat", "kind", "legal", "default_command", "deadline_ms", "time_left_ms", "position", "square", "price", "has_orders")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_COMMAND_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_MS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SQUARE_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    HAS_ORDERS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    id: int
    command_id: str
    seat: int
    kind: _game_pb2.DecisionKind
    legal: _position_pb2.Legal
    default_command: _commands_pb2.Command
    deadline_ms: int
    time_left_ms: int
    position: _position_pb2.Position
    square: int
    price: int
    has_orders: bool
    def __init__(self, game_id: _Optional[str] = ..., id: _Optional[int] = ..., command_id: _Optional[str] = ..., seat: _Optional[int] = ..., kind: _Optional[_Union[_game_pb2.DecisionKind, str]] = ..., legal: _Optional[_Union[_position_pb2.Legal, _Mapping]] = ..., default_command: _Optional[_Union[_commands_pb2.Command, _Mapping]] = ..., deadline_ms: _Optional[int] = ..., time_left_ms: _Optional[int] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ..., square: _Optional[int] = ..., price: _Optional[int] = ..., has_orders: _Optional[bool] = ...) -> None: ...

class Action(_message.Message):
    __slots__ = ("game_id", "prompt_id", "command_id", "command", "failure", "then", "orders")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_ID_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    THEN_FIELD_NUMBER: _ClassVar[int]
    ORDERS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    prompt_id: int
    command_id: str
    command: _commands_pb2.Command
    failure: _game_pb2.Lapse
    then: _containers.RepeatedCompositeFieldContainer[_commands_pb2.Command]
    orders: _game_pb2.StandingOrders
    def __init__(self, game_id: _Optional[str] = ..., prompt_id: _Optional[int] = ..., command_id: _Optional[str] = ..., command: _Optional[_Union[_commands_pb2.Command, _Mapping]] = ..., failure: _Optional[_Union[_game_pb2.Lapse, _Mapping]] = ..., then: _Optional[_Iterable[_Union[_commands_pb2.Command, _Mapping]]] = ..., orders: _Optional[_Union[_game_pb2.StandingOrders, _Mapping]] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ("game_id", "command_id", "refusal_code", "refusal", "seq", "then_played", "then_refusal_code")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_CODE_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    THEN_PLAYED_FIELD_NUMBER: _ClassVar[int]
    THEN_REFUSAL_CODE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    command_id: str
    refusal_code: str
    refusal: str
    seq: int
    then_played: int
    then_refusal_code: str
    def __init__(self, game_id: _Optional[str] = ..., command_id: _Optional[str] = ..., refusal_code: _Optional[str] = ..., refusal: _Optional[str] = ..., seq: _Optional[int] = ..., then_played: _Optional[int] = ..., then_refusal_code: _Optional[str] = ...) -> None: ...

class GameUpdate(_message.Message):
    __slots__ = ("game_id", "seat", "next_seq", "entries", "opening", "position", "over", "secret_withheld")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    SECRET_WITHHELD_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    next_seq: int
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    opening: _game_pb2.GameOpening
    position: _position_pb2.Position
    over: bool
    secret_withheld: bool
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., next_seq: _Optional[int] = ..., entries: _Optional[_Iterable[bytes]] = ..., opening: _Optional[_Union[_game_pb2.GameOpening, _Mapping]] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ..., over: _Optional[bool] = ..., secret_withheld: _Optional[bool] = ...) -> None: ...

class ActRequest(_message.Message):
    __slots__ = ("action",)
    ACTION_FIELD_NUMBER: _ClassVar[int]
    action: Action
    def __init__(self, action: _Optional[_Union[Action, _Mapping]] = ...) -> None: ...

class ActResponse(_message.Message):
    __slots__ = ("outcome", "receipt")
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    outcome: Outcome
    receipt: bytes
    def __init__(self, outcome: _Optional[_Union[Outcome, _Mapping]] = ..., receipt: _Optional[bytes] = ...) -> None: ...
