from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Batch(_message.Message):
    __slots__ = ("keys", "values")
    KEYS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, keys: _Optional[_Iterable[str]] = ..., values: _Optional[_Iterable[bytes]] = ...) -> None: ...

class MergedBatch(_message.Message):
    __slots__ = ("record",)
    RECORD_FIELD_NUMBER: _ClassVar[int]
    record: _game_pb2.GameRecord
    def __init__(self, record: _Optional[_Union[_game_pb2.GameRecord, _Mapping]] = ...) -> None: ...

class GameColumns(_message.Message):
    __slots__ = ("seq", "previous_hash", "events")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    seq: _containers.RepeatedScalarFieldContainer[int]
    previous_hash: _containers.RepeatedScalarFieldContainer[bytes]
    events: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, seq: _Optional[_Iterable[int]] = ..., previous_hash: _Optional[_Iterable[bytes]] = ..., events: _Optional[_Iterable[bytes]] = ...) -> None: ...

class Bookmark(_message.Message):
    __slots__ = ("places",)
    PLACES_FIELD_NUMBER: _ClassVar[int]
    places: _containers.RepeatedCompositeFieldContainer[Place]
    def __init__(self, places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ("topic", "partition", "offset", "live")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    topic: str
    partition: int
    offset: int
    live: _containers.RepeatedCompositeFieldContainer[LiveStream]
    def __init__(self, topic: _Optional[str] = ..., partition: _Optional[int] = ..., offset: _Optional[int] = ..., live: _Optional[_Iterable[_Union[LiveStream, _Mapping]]] = ...) -> None: ...

class LiveStream(_message.Message):
    __slots__ = ("key", "bounds", "unloaded")
    KEY_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    UNLOADED_FIELD_NUMBER: _ClassVar[int]
    key: str
    bounds: _containers.RepeatedScalarFieldContainer[int]
    unloaded: UnloadedStream
    def __init__(self, key: _Optional[str] = ..., bounds: _Optional[_Iterable[int]] = ..., unloaded: _Optional[_Union[UnloadedStream, _Mapping]] = ...) -> None: ...

class UnloadedStream(_message.Message):
    __slots__ = ("wait_ms", "due_ms", "length", "player_ids")
    WAIT_MS_FIELD_NUMBER: _ClassVar[int]
    DUE_MS_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    wait_ms: int
    due_ms: int
    length: int
    player_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, wait_ms: _Optional[int] = ..., due_ms: _Optional[int] = ..., length: _Optional[int] = ..., player_ids: _Optional[_Iterable[str]] = ...) -> None: ...
