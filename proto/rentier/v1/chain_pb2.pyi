from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class Link(_message.Message):
    __slots__ = ("stream", "seq", "previous_hash", "seal")
    STREAM_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    SEAL_FIELD_NUMBER: _ClassVar[int]
    stream: str
    seq: int
    previous_hash: bytes
    seal: bytes
    def __init__(self, stream: _Optional[str] = ..., seq: _Optional[int] = ..., previous_hash: _Optional[bytes] = ..., seal: _Optional[bytes] = ...) -> None: ...
