from rentier.v1 import storage_pb2 as _storage_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class BackupHeader(_message.Message):
    __slots__ = ("time_ms", "cut", "host_keys", "secret")
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    CUT_FIELD_NUMBER: _ClassVar[int]
    HOST_KEYS_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    time_ms: int
    cut: LogCut
    host_keys: _containers.RepeatedCompositeFieldContainer[HostKeyFile]
    secret: bytes
    def __init__(self, time_ms: _Optional[int] = ..., cut: _Optional[_Union[LogCut, _Mapping]] = ..., host_keys: _Optional[_Iterable[_Union[HostKeyFile, _Mapping]]] = ..., secret: _Optional[bytes] = ...) -> None: ...

class HostKeyFile(_message.Message):
    __slots__ = ("name", "pem")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PEM_FIELD_NUMBER: _ClassVar[int]
    name: str
    pem: bytes
    def __init__(self, name: _Optional[str] = ..., pem: _Optional[bytes] = ...) -> None: ...

class LogCut(_message.Message):
    __slots__ = ("identity", "partition_count", "partitions")
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    PARTITION_COUNT_FIELD_NUMBER: _ClassVar[int]
    PARTITIONS_FIELD_NUMBER: _ClassVar[int]
    identity: str
    partition_count: int
    partitions: _containers.RepeatedCompositeFieldContainer[PartitionCut]
    def __init__(self, identity: _Optional[str] = ..., partition_count: _Optional[int] = ..., partitions: _Optional[_Iterable[_Union[PartitionCut, _Mapping]]] = ...) -> None: ...

class PartitionCut(_message.Message):
    __slots__ = ("topic", "number", "stop", "bookmark")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    BOOKMARK_FIELD_NUMBER: _ClassVar[int]
    topic: str
    number: int
    stop: int
    bookmark: _storage_pb2.Bookmark
    def __init__(self, topic: _Optional[str] = ..., number: _Optional[int] = ..., stop: _Optional[int] = ..., bookmark: _Optional[_Union[_storage_pb2.Bookmark, _Mapping]] = ...) -> None: ...

class LogEntries(_message.Message):
    __slots__ = ("topic", "number", "offsets", "keys", "values")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    topic: str
    number: int
    offsets: _containers.RepeatedScalarFieldContainer[int]
    keys: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, topic: _Optional[str] = ..., number: _Optional[int] = ..., offsets: _Optional[_Iterable[int]] = ..., keys: _Optional[_Iterable[str]] = ..., values: _Optional[_Iterable[bytes]] = ...) -> None: ...
