from rentier.v1 import backup_pb2 as _backup_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DescribeLogRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DescribeLogResponse(_message.Message):
    __slots__ = ("identity",)
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    identity: str
    def __init__(self, identity: _Optional[str] = ...) -> None: ...

class CutLogRequest(_message.Message):
    __slots__ = ("backup_version",)
    BACKUP_VERSION_FIELD_NUMBER: _ClassVar[int]
    backup_version: int
    def __init__(self, backup_version: _Optional[int] = ...) -> None: ...

class CutLogResponse(_message.Message):
    __slots__ = ("cut",)
    CUT_FIELD_NUMBER: _ClassVar[int]
    cut: _backup_pb2.LogCut
    def __init__(self, cut: _Optional[_Union[_backup_pb2.LogCut, _Mapping]] = ...) -> None: ...

class ReadLogRequest(_message.Message):
    __slots__ = ("topic", "number", "start", "stop")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    topic: str
    number: int
    start: int
    stop: int
    def __init__(self, topic: _Optional[str] = ..., number: _Optional[int] = ..., start: _Optional[int] = ..., stop: _Optional[int] = ...) -> None: ...

class ReadLogResponse(_message.Message):
    __slots__ = ("entries", "next", "is_last")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_FIELD_NUMBER: _ClassVar[int]
    IS_LAST_FIELD_NUMBER: _ClassVar[int]
    entries: _backup_pb2.LogEntries
    next: int
    is_last: bool
    def __init__(self, entries: _Optional[_Union[_backup_pb2.LogEntries, _Mapping]] = ..., next: _Optional[int] = ..., is_last: _Optional[bool] = ...) -> None: ...

class BeginRestoreRequest(_message.Message):
    __slots__ = ("backup_id", "identity", "time_ms")
    BACKUP_ID_FIELD_NUMBER: _ClassVar[int]
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    backup_id: str
    identity: str
    time_ms: int
    def __init__(self, backup_id: _Optional[str] = ..., identity: _Optional[str] = ..., time_ms: _Optional[int] = ...) -> None: ...

class BeginRestoreResponse(_message.Message):
    __slots__ = ("identity", "time_ms", "partition_count", "ticket")
    IDENTITY_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    PARTITION_COUNT_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    identity: str
    time_ms: int
    partition_count: int
    ticket: str
    def __init__(self, identity: _Optional[str] = ..., time_ms: _Optional[int] = ..., partition_count: _Optional[int] = ..., ticket: _Optional[str] = ...) -> None: ...

class AppendRestoredRequest(_message.Message):
    __slots__ = ("ticket", "entries", "bookmark")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    BOOKMARK_FIELD_NUMBER: _ClassVar[int]
    ticket: str
    entries: _backup_pb2.LogEntries
    bookmark: bytes
    def __init__(self, ticket: _Optional[str] = ..., entries: _Optional[_Union[_backup_pb2.LogEntries, _Mapping]] = ..., bookmark: _Optional[bytes] = ...) -> None: ...

class AppendRestoredResponse(_message.Message):
    __slots__ = ("stop", "ticket")
    STOP_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    stop: int
    ticket: str
    def __init__(self, stop: _Optional[int] = ..., ticket: _Optional[str] = ...) -> None: ...

class FinishRestoreRequest(_message.Message):
    __slots__ = ("backup_id",)
    BACKUP_ID_FIELD_NUMBER: _ClassVar[int]
    backup_id: str
    def __init__(self, backup_id: _Optional[str] = ...) -> None: ...

class FinishRestoreResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
