from rentier.v1 import archive_service_pb2 as _archive_service_pb2
from rentier.v1 import bank_service_pb2 as _bank_service_pb2
from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import notification_service_pb2 as _notification_service_pb2
from rentier.v1 import position_pb2 as _position_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from rentier.v1 import tournament_service_pb2 as _tournament_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetGameRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class GetGameResponse(_message.Message):
    __slots__ = ("opening", "position", "next_seq", "over")
    OPENING_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    opening: _game_pb2.GameOpening
    position: _position_pb2.Position
    next_seq: int
    over: bool
    def __init__(self, opening: _Optional[_Union[_game_pb2.GameOpening, _Mapping]] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ..., next_seq: _Optional[int] = ..., over: _Optional[bool] = ...) -> None: ...

class WatchGameRequest(_message.Message):
    __slots__ = ("game_id", "from_seq")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_SEQ_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    from_seq: int
    def __init__(self, game_id: _Optional[str] = ..., from_seq: _Optional[int] = ...) -> None: ...

class WatchGameResponse(_message.Message):
    __slots__ = ("records", "next_seq", "position")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[_game_pb2.GameRecord]
    next_seq: int
    position: _position_pb2.Position
    def __init__(self, records: _Optional[_Iterable[_Union[_game_pb2.GameRecord, _Mapping]]] = ..., next_seq: _Optional[int] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ...) -> None: ...

class GetJournalRequest(_message.Message):
    __slots__ = ("game_id", "page_size", "page_token")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    page_size: int
    page_token: str
    def __init__(self, game_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetJournalResponse(_message.Message):
    __slots__ = ("lines", "next_page_token")
    LINES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedCompositeFieldContainer[JournalLine]
    next_page_token: str
    def __init__(self, lines: _Optional[_Iterable[_Union[JournalLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class JournalLine(_message.Message):
    __slots__ = ("seq", "time_ms", "remark", "lapse", "text")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    LAPSE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    seq: int
    time_ms: int
    remark: _game_pb2.Remark
    lapse: _game_pb2.Lapse
    text: str
    def __init__(self, seq: _Optional[int] = ..., time_ms: _Optional[int] = ..., remark: _Optional[_Union[_game_pb2.Remark, _Mapping]] = ..., lapse: _Optional[_Union[_game_pb2.Lapse, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class WatchTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "from_seq")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_SEQ_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    from_seq: int
    def __init__(self, tournament_id: _Optional[str] = ..., from_seq: _Optional[int] = ...) -> None: ...

class WatchTournamentResponse(_message.Message):
    __slots__ = ("records", "next_seq")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[_tournament_pb2.TournamentRecord]
    next_seq: int
    def __init__(self, records: _Optional[_Iterable[_Union[_tournament_pb2.TournamentRecord, _Mapping]]] = ..., next_seq: _Optional[int] = ...) -> None: ...
