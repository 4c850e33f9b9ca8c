from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class Webhook(_message.Message):
    __slots__ = ("webhook_id", "url", "kinds", "player_id", "event_id", "owner", "created_ms", "secret", "cursor", "token_id", "expires_ms")
    WEBHOOK_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    webhook_id: str
    url: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    player_id: str
    event_id: str
    owner: str
    created_ms: int
    secret: str
    cursor: str
    token_id: str
    expires_ms: int
    def __init__(self, webhook_id: _Optional[str] = ..., url: _Optional[str] = ..., kinds: _Optional[_Iterable[str]] = ..., player_id: _Optional[str] = ..., event_id: _Optional[str] = ..., owner: _Optional[str] = ..., created_ms: _Optional[int] = ..., secret: _Optional[str] = ..., cursor: _Optional[str] = ..., token_id: _Optional[str] = ..., expires_ms: _Optional[int] = ...) -> None: ...

class Deliveries(_message.Message):
    __slots__ = ("delivered", "given_up", "failures", "last_failure", "last_try_ms", "next_try_ms", "stopped")
    DELIVERED_FIELD_NUMBER: _ClassVar[int]
    GIVEN_UP_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    LAST_FAILURE_FIELD_NUMBER: _ClassVar[int]
    LAST_TRY_MS_FIELD_NUMBER: _ClassVar[int]
    NEXT_TRY_MS_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    delivered: int
    given_up: int
    failures: int
    last_failure: str
    last_try_ms: int
    next_try_ms: int
    stopped: bool
    def __init__(self, delivered: _Optional[int] = ..., given_up: _Optional[int] = ..., failures: _Optional[int] = ..., last_failure: _Optional[str] = ..., last_try_ms: _Optional[int] = ..., next_try_ms: _Optional[int] = ..., stopped: _Optional[bool] = ...) -> None: ...
