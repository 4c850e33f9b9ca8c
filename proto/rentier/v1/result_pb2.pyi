from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GameResult(_message.Message):
    __slots__ = ("state", "ranking", "unplaced", "ruling", "replay", "replayed_as", "final", "note")
    STATE_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    UNPLACED_FIELD_NUMBER: _ClassVar[int]
    RULING_FIELD_NUMBER: _ClassVar[int]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    REPLAYED_AS_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    state: str
    ranking: _containers.RepeatedCompositeFieldContainer[Finisher]
    unplaced: _containers.RepeatedCompositeFieldContainer[Finisher]
    ruling: Ruling
    replay: Ruling
    replayed_as: str
    final: bool
    note: str
    def __init__(self, state: _Optional[str] = ..., ranking: _Optional[_Iterable[_Union[Finisher, _Mapping]]] = ..., unplaced: _Optional[_Iterable[_Union[Finisher, _Mapping]]] = ..., ruling: _Optional[_Union[Ruling, _Mapping]] = ..., replay: _Optional[_Union[Ruling, _Mapping]] = ..., replayed_as: _Optional[str] = ..., final: _Optional[bool] = ..., note: _Optional[str] = ...) -> None: ...

class Finisher(_message.Message):
    __slots__ = ("name", "seat", "worth")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    name: str
    seat: int
    worth: int
    def __init__(self, name: _Optional[str] = ..., seat: _Optional[int] = ..., worth: _Optional[int] = ...) -> None: ...

class Ruling(_message.Message):
    __slots__ = ("kind", "by", "why", "time_ms", "text")
    KIND_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    kind: str
    by: str
    why: str
    time_ms: int
    text: str
    def __init__(self, kind: _Optional[str] = ..., by: _Optional[str] = ..., why: _Optional[str] = ..., time_ms: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...
