from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class OpenTournamentRequest(_message.Message):
    __slots__ = ("terms", "entrants", "seed")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    terms: _tournament_pb2.Terms
    entrants: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    seed: str
    def __init__(self, terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., entrants: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., seed: _Optional[str] = ...) -> None: ...

class OpenTournamentResponse(_message.Message):
    __slots__ = ("tournament_id", "existed")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    existed: bool
    def __init__(self, tournament_id: _Optional[str] = ..., existed: _Optional[bool] = ...) -> None: ...

class GetTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class GetTournamentResponse(_message.Message):
    __slots__ = ("name", "entrants", "rounds", "round", "tables_per_round", "tables_decided", "finished", "host_key")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLES_PER_ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLES_DECIDED_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    name: str
    entrants: int
    rounds: int
    round: int
    tables_per_round: int
    tables_decided: int
    finished: bool
    host_key: bytes
    def __init__(self, name: _Optional[str] = ..., entrants: _Optional[int] = ..., rounds: _Optional[int] = ..., round: _Optional[int] = ..., tables_per_round: _Optional[int] = ..., tables_decided: _Optional[int] = ..., finished: _Optional[bool] = ..., host_key: _Optional[bytes] = ...) -> None: ...

class ListStandingsRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListStandingsResponse(_message.Message):
    __slots__ = ("standings", "next_page_token")
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.RepeatedCompositeFieldContainer[StandingLine]
    next_page_token: str
    def __init__(self, standings: _Optional[_Iterable[_Union[StandingLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class StandingLine(_message.Message):
    __slots__ = ("name", "bot", "placed")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    PLACED_FIELD_NUMBER: _ClassVar[int]
    name: str
    bot: str
    placed: _tournament_pb2.Placed
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ..., placed: _Optional[_Union[_tournament_pb2.Placed, _Mapping]] = ...) -> None: ...

class ListTablesRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableLine]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[TableLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TableLine(_message.Message):
    __slots__ = ("round", "table", "game_id", "seats", "ranking", "void_reason")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    round: int
    table: int
    game_id: str
    seats: _containers.RepeatedScalarFieldContainer[str]
    ranking: _containers.RepeatedScalarFieldContainer[str]
    void_reason: str
    def __init__(self, round: _Optional[int] = ..., table: _Optional[int] = ..., game_id: _Optional[str] = ..., seats: _Optional[_Iterable[str]] = ..., ranking: _Optional[_Iterable[str]] = ..., void_reason: _Optional[str] = ...) -> None: ...

class ImportTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "entries")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, tournament_id: _Optional[str] = ..., entries: _Optional[_Iterable[bytes]] = ...) -> None: ...

class ImportTournamentResponse(_message.Message):
    __slots__ = ("existed", "repeated")
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    existed: bool
    repeated: bool
    def __init__(self, existed: _Optional[bool] = ..., repeated: _Optional[bool] = ...) -> None: ...
