from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListGamesRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "tournament_id", "player_id", "in_play_only", "public_only")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    IN_PLAY_ONLY_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_ONLY_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    tournament_id: str
    player_id: str
    in_play_only: bool
    public_only: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ..., in_play_only: _Optional[bool] = ..., public_only: _Optional[bool] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games", "next_page_token", "damaged")
    class DamagedEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    DAMAGED_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[GameSummary]
    next_page_token: str
    damaged: _containers.ScalarMap[str, str]
    def __init__(self, games: _Optional[_Iterable[_Union[GameSummary, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., damaged: _Optional[_Mapping[str, str]] = ...) -> None: ...

class GameSummary(_message.Message):
    __slots__ = ("game_id", "table", "players", "finished", "winner", "records", "started_ms")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    STARTED_MS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    table: _game_pb2.TableRef
    players: _containers.RepeatedScalarFieldContainer[str]
    finished: bool
    winner: str
    records: int
    started_ms: int
    def __init__(self, game_id: _Optional[str] = ..., table: _Optional[_Union[_game_pb2.TableRef, _Mapping]] = ..., players: _Optional[_Iterable[str]] = ..., finished: _Optional[bool] = ..., winner: _Optional[str] = ..., records: _Optional[int] = ..., started_ms: _Optional[int] = ...) -> None: ...

class ReadGameRequest(_message.Message):
    __slots__ = ("game_id", "from_seq")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_SEQ_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    from_seq: int
    def __init__(self, game_id: _Optional[str] = ..., from_seq: _Optional[int] = ...) -> None: ...

class ReadGameResponse(_message.Message):
    __slots__ = ("entries", "more")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    more: bool
    def __init__(self, entries: _Optional[_Iterable[bytes]] = ..., more: _Optional[bool] = ...) -> None: ...

class ListLapsesRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLapsesResponse(_message.Message):
    __slots__ = ("lapses", "next_page_token")
    LAPSES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lapses: _containers.RepeatedCompositeFieldContainer[LapseCount]
    next_page_token: str
    def __init__(self, lapses: _Optional[_Iterable[_Union[LapseCount, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class LapseCount(_message.Message):
    __slots__ = ("player_id", "name", "cause", "count", "games", "game_id", "seq", "detail")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    name: str
    cause: _game_pb2.Cause
    count: int
    games: int
    game_id: str
    seq: int
    detail: str
    def __init__(self, player_id: _Optional[str] = ..., name: _Optional[str] = ..., cause: _Optional[_Union[_game_pb2.Cause, str]] = ..., count: _Optional[int] = ..., games: _Optional[int] = ..., game_id: _Optional[str] = ..., seq: _Optional[int] = ..., detail: _Optional[str] = ...) -> None: ...
