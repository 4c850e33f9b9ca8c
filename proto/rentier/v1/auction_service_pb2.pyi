from rentier.v1 import auction_pb2 as _auction_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SubmitRequest(_message.Message):
    __slots__ = ("game_id", "number", "submissions", "after")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SUBMISSIONS_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    number: int
    submissions: _containers.RepeatedCompositeFieldContainer[_auction_pb2.Submission]
    after: int
    def __init__(self, game_id: _Optional[str] = ..., number: _Optional[int] = ..., submissions: _Optional[_Iterable[_Union[_auction_pb2.Submission, _Mapping]]] = ..., after: _Optional[int] = ...) -> None: ...

class SubmitResponse(_message.Message):
    __slots__ = ("replies",)
    REPLIES_FIELD_NUMBER: _ClassVar[int]
    replies: _containers.RepeatedCompositeFieldContainer[Reply]
    def __init__(self, replies: _Optional[_Iterable[_Union[Reply, _Mapping]]] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("refusal_code", "refusal")
    REFUSAL_CODE_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    refusal_code: str
    refusal: str
    def __init__(self, refusal_code: _Optional[str] = ..., refusal: _Optional[str] = ...) -> None: ...
