from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Certificate(_message.Message):
    __slots__ = ("game_id", "table", "time_ms", "final_hash", "ranking", "worth", "refusal", "absent")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    FINAL_HASH_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    table: _game_pb2.TableRef
    time_ms: int
    final_hash: bytes
    ranking: _containers.RepeatedScalarFieldContainer[str]
    worth: _containers.RepeatedScalarFieldContainer[int]
    refusal: str
    absent: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, game_id: _Optional[str] = ..., table: _Optional[_Union[_game_pb2.TableRef, _Mapping]] = ..., time_ms: _Optional[int] = ..., final_hash: _Optional[bytes] = ..., ranking: _Optional[_Iterable[str]] = ..., worth: _Optional[_Iterable[int]] = ..., refusal: _Optional[str] = ..., absent: _Optional[_Iterable[str]] = ...) -> None: ...
