from rentier.v1 import commands_pb2 as _commands_pb2
from rentier.v1 import events_pb2 as _events_pb2
from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AuctionRecord(_message.Message):
    __slots__ = ("game_id", "number", "time_ms", "opened", "taken", "closed")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    OPENED_FIELD_NUMBER: _ClassVar[int]
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    number: int
    time_ms: int
    opened: _events_pb2.AuctionOpened
    taken: Submission
    closed: AuctionResult
    def __init__(self, game_id: _Optional[str] = ..., number: _Optional[int] = ..., time_ms: _Optional[int] = ..., opened: _Optional[_Union[_events_pb2.AuctionOpened, _Mapping]] = ..., taken: _Optional[_Union[Submission, _Mapping]] = ..., closed: _Optional[_Union[AuctionResult, _Mapping]] = ...) -> None: ...

class Submission(_message.Message):
    __slots__ = ("command_id", "answer", "lapse")
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    LAPSE_FIELD_NUMBER: _ClassVar[int]
    command_id: str
    answer: _commands_pb2.Answer
    lapse: _game_pb2.Lapse
    def __init__(self, command_id: _Optional[str] = ..., answer: _Optional[_Union[_commands_pb2.Answer, _Mapping]] = ..., lapse: _Optional[_Union[_game_pb2.Lapse, _Mapping]] = ...) -> None: ...

class AuctionResult(_message.Message):
    __slots__ = ("taken", "winner", "price")
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    PRICE_FIELD_NUMBER: _ClassVar[int]
    taken: _containers.RepeatedCompositeFieldContainer[Submission]
    winner: int
    price: int
    def __init__(self, taken: _Optional[_Iterable[_Union[Submission, _Mapping]]] = ..., winner: _Optional[int] = ..., price: _Optional[int] = ...) -> None: ...
