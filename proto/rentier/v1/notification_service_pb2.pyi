from rentier.v1 import webhook_pb2 as _webhook_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetFeedRequest(_message.Message):
    __slots__ = ("game_id", "page_size", "page_token")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    page_size: int
    page_token: str
    def __init__(self, game_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetFeedResponse(_message.Message):
    __slots__ = ("lines", "next_page_token")
    LINES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[FeedLine]
    next_page_token: str
    def __init__(self, lines: _Optional[_Iterable[_Union[FeedLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class FeedLine(_message.Message):
    __slots__ = ("seq", "round", "text")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    seq: int
    round: int
    text: str
    def __init__(self, seq: _Optional[int] = ..., round: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...

class GetInboxRequest(_message.Message):
    __slots__ = ("player", "page_size", "page_token")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    player: str
    page_size: int
    page_token: str
    def __init__(self, player: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetInboxResponse(_message.Message):
    __slots__ = ("notices", "next_page_token")
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    notices: _containers.RepeatedCompositeFieldContainer[Notice]
    next_page_token: str
    def __init__(self, notices: _Optional[_Iterable[_Union[Notice, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Notice(_message.Message):
    __slots__ = ("kind", "tournament_id", "game_id", "time_ms", "text", "notice_id", "player_id", "seq", "deadline_ms")
    KIND_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NOTICE_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    tournament_id: str
    game_id: str
    time_ms: int
    text: str
    notice_id: str
    player_id: str
    seq: int
    deadline_ms: int
    def __init__(self, kind: _Optional[str] = ..., tournament_id: _Optional[str] = ..., game_id: _Optional[str] = ..., time_ms: _Optional[int] = ..., text: _Optional[str] = ..., notice_id: _Optional[str] = ..., player_id: _Optional[str] = ..., seq: _Optional[int] = ..., deadline_ms: _Optional[int] = ...) -> None: ...

class NoticeFilter(_message.Message):
    __slots__ = ("event_id", "player_id", "kinds")
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    player_id: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, event_id: _Optional[str] = ..., player_id: _Optional[str] = ..., kinds: _Optional[_Iterable[str]] = ...) -> None: ...

class ReadNoticesRequest(_message.Message):
    __slots__ = ("filter", "cursor", "page_size", "as_of")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    AS_OF_FIELD_NUMBER: _ClassVar[int]
    filter: NoticeFilter
    cursor: str
    page_size: int
    as_of: str
    def __init__(self, filter: _Optional[_Union[NoticeFilter, _Mapping]] = ..., cursor: _Optional[str] = ..., page_size: _Optional[int] = ..., as_of: _Optional[str] = ...) -> None: ...

class ReadNoticesResponse(_message.Message):
    __slots__ = ("notices", "cursor", "more")
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    notices: _containers.RepeatedCompositeFieldContainer[Notice]
    cursor: str
    more: bool
    def __init__(self, notices: _Optional[_Iterable[_Union[Notice, _Mapping]]] = ..., cursor: _Optional[str] = ..., more: _Optional[bool] = ...) -> None: ...

class AwaitNoticesRequest(_message.Message):
    __slots__ = ("cursor",)
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    def __init__(self, cursor: _Optional[str] = ...) -> None: ...

class AwaitNoticesResponse(_message.Message):
    __slots__ = ("cursor", "concerned", "everybody")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    CONCERNED_FIELD_NUMBER: _ClassVar[int]
    EVERYBODY_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    concerned: _containers.RepeatedCompositeFieldContainer[NoticeFilter]
    everybody: bool
    def __init__(self, cursor: _Optional[str] = ..., concerned: _Optional[_Iterable[_Union[NoticeFilter, _Mapping]]] = ..., everybody: _Optional[bool] = ...) -> None: ...

class CheckWebhookRequest(_message.Message):
    __slots__ = ("url", "kinds")
    URL_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    url: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, url: _Optional[str] = ..., kinds: _Optional[_Iterable[str]] = ...) -> None: ...

class CheckWebhookResponse(_message.Message):
    __slots__ = ("cursor",)
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    def __init__(self, cursor: _Optional[str] = ...) -> None: ...

class GetDeliveriesRequest(_message.Message):
    __slots__ = ("webhook_id",)
    WEBHOOK_ID_FIELD_NUMBER: _ClassVar[int]
    webhook_id: str
    def __init__(self, webhook_id: _Optional[str] = ...) -> None: ...

class GetDeliveriesResponse(_message.Message):
    __slots__ = ("deliveries",)
    DELIVERIES_FIELD_NUMBER: _ClassVar[int]
    deliveries: _webhook_pb2.Deliveries
    def __init__(self, deliveries: _Optional[_Union[_webhook_pb2.Deliveries, _Mapping]] = ...) -> None: ...

class NoticeCursor(_message.Message):
    __slots__ = ("log", "places")
    LOG_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    log: int
    places: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, log: _Optional[int] = ..., places: _Optional[_Iterable[int]] = ...) -> None: ...

class DeliveryRecord(_message.Message):
    __slots__ = ("created_ms", "cursor", "deliveries", "retries", "paused_until_ms", "done")
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    DELIVERIES_FIELD_NUMBER: _ClassVar[int]
    RETRIES_FIELD_NUMBER: _ClassVar[int]
    PAUSED_UNTIL_MS_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    created_ms: int
    cursor: str
    deliveries: _webhook_pb2.Deliveries
    retries: _containers.RepeatedCompositeFieldContainer[NoticeRetry]
    paused_until_ms: int
    done: _containers.RepeatedCompositeFieldContainer[NoticeRange]
    def __init__(self, created_ms: _Optional[int] = ..., cursor: _Optional[str] = ..., deliveries: _Optional[_Union[_webhook_pb2.Deliveries, _Mapping]] = ..., retries: _Optional[_Iterable[_Union[NoticeRetry, _Mapping]]] = ..., paused_until_ms: _Optional[int] = ..., done: _Optional[_Iterable[_Union[NoticeRange, _Mapping]]] = ...) -> None: ...

class NoticeRange(_message.Message):
    __slots__ = ("source", "start", "stop")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    source: int
    start: int
    stop: int
    def __init__(self, source: _Optional[int] = ..., start: _Optional[int] = ..., stop: _Optional[int] = ...) -> None: ...

class NoticeRetry(_message.Message):
    __slots__ = ("notice", "waited_ms", "last_try_ms", "next_try_ms")
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    WAITED_MS_FIELD_NUMBER: _ClassVar[int]
    LAST_TRY_MS_FIELD_NUMBER: _ClassVar[int]
    NEXT_TRY_MS_FIELD_NUMBER: _ClassVar[int]
    notice: Notice
    waited_ms: int
    last_try_ms: int
    next_try_ms: int
    def __init__(self, notice: _Optional[_Union[Notice, _Mapping]] = ..., waited_ms: _Optional[int] = ..., last_try_ms: _Optional[int] = ..., next_try_ms: _Optional[int] = ...) -> None: ...
