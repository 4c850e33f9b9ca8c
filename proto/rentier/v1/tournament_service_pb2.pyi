from rentier.v1 import act_pb2 as _act_pb2
from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import result_pb2 as _result_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class OpenTournamentRequest(_message.Message):
    __slots__ = ("terms", "entrants", "seed", "backgrounds", "entrants_by_row")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    BACKGROUNDS_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_BY_ROW_FIELD_NUMBER: _ClassVar[int]
    terms: _tournament_pb2.Terms
    entrants: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    seed: str
    backgrounds: _containers.RepeatedCompositeFieldContainer[_act_pb2.Signup]
    entrants_by_row: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    def __init__(self, terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., entrants: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., seed: _Optional[str] = ..., backgrounds: _Optional[_Iterable[_Union[_act_pb2.Signup, _Mapping]]] = ..., entrants_by_row: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ...) -> None: ...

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
    __slots__ = ("name", "entrants", "rounds", "round", "tables_per_round", "tables_decided", "finished", "host_key", "tournament_id", "format", "private", "open", "seats", "cancel_reason", "game_id", "created_ms", "round_games", "round_games_decided", "irregular")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLES_PER_ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLES_DECIDED_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    CANCEL_REASON_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    ROUND_GAMES_FIELD_NUMBER: _ClassVar[int]
    ROUND_GAMES_DECIDED_FIELD_NUMBER: _ClassVar[int]
    IRREGULAR_FIELD_NUMBER: _ClassVar[int]
    name: str
    entrants: int
    rounds: int
    round: int
    tables_per_round: int
    tables_decided: int
    finished: bool
    host_key: bytes
    tournament_id: str
    format: str
    private: bool
    open: bool
    seats: int
    cancel_reason: str
    game_id: str
    created_ms: int
    round_games: int
    round_games_decided: int
    irregular: bool
    def __init__(self, name: _Optional[str] = ..., entrants: _Optional[int] = ..., rounds: _Optional[int] = ..., round: _Optional[int] = ..., tables_per_round: _Optional[int] = ..., tables_decided: _Optional[int] = ..., finished: _Optional[bool] = ..., host_key: _Optional[bytes] = ..., tournament_id: _Optional[str] = ..., format: _Optional[str] = ..., private: _Optional[bool] = ..., open: _Optional[bool] = ..., seats: _Optional[int] = ..., cancel_reason: _Optional[str] = ..., game_id: _Optional[str] = ..., created_ms: _Optional[int] = ..., round_games: _Optional[int] = ..., round_games_decided: _Optional[int] = ..., irregular: _Optional[bool] = ...) -> None: ...

class AnnounceTournamentRequest(_message.Message):
    __slots__ = ("key", "terms", "admission", "entrants", "seed", "most_per_creator", "act", "most_per_group", "match_id", "host_key")
    KEY_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ADMISSION_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    MOST_PER_CREATOR_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    MOST_PER_GROUP_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    key: str
    terms: _tournament_pb2.Terms
    admission: _tournament_pb2.Admission
    entrants: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    seed: str
    most_per_creator: int
    act: _act_pb2.Act
    most_per_group: int
    match_id: str
    host_key: bytes
    def __init__(self, key: _Optional[str] = ..., terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., admission: _Optional[_Union[_tournament_pb2.Admission, _Mapping]] = ..., entrants: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., seed: _Optional[str] = ..., most_per_creator: _Optional[int] = ..., act: _Optional[_Union[_act_pb2.Act, _Mapping]] = ..., most_per_group: _Optional[int] = ..., match_id: _Optional[str] = ..., host_key: _Optional[bytes] = ...) -> None: ...

class AnnounceTournamentResponse(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class CheckAnnouncementRequest(_message.Message):
    __slots__ = ("announcement", "signups")
    ANNOUNCEMENT_FIELD_NUMBER: _ClassVar[int]
    SIGNUPS_FIELD_NUMBER: _ClassVar[int]
    announcement: AnnounceTournamentRequest
    signups: _containers.RepeatedCompositeFieldContainer[_act_pb2.Signup]
    def __init__(self, announcement: _Optional[_Union[AnnounceTournamentRequest, _Mapping]] = ..., signups: _Optional[_Iterable[_Union[_act_pb2.Signup, _Mapping]]] = ...) -> None: ...

class CheckAnnouncementResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class MatchSignupsRequest(_message.Message):
    __slots__ = ("tournament_id", "signups")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SIGNUPS_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    signups: _containers.RepeatedCompositeFieldContainer[_act_pb2.Signup]
    def __init__(self, tournament_id: _Optional[str] = ..., signups: _Optional[_Iterable[_Union[_act_pb2.Signup, _Mapping]]] = ...) -> None: ...

class MatchSignupsResponse(_message.Message):
    __slots__ = ("matches",)
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[SignupMatch]
    def __init__(self, matches: _Optional[_Iterable[_Union[SignupMatch, _Mapping]]] = ...) -> None: ...

class SignupMatch(_message.Message):
    __slots__ = ("name", "player_id", "doubt")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DOUBT_FIELD_NUMBER: _ClassVar[int]
    name: str
    player_id: str
    doubt: str
    def __init__(self, name: _Optional[str] = ..., player_id: _Optional[str] = ..., doubt: _Optional[str] = ...) -> None: ...

class AddEntrantRequest(_message.Message):
    __slots__ = ("tournament_id", "entrant", "known_elsewhere")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    KNOWN_ELSEWHERE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    entrant: _game_pb2.Seat
    known_elsewhere: bool
    def __init__(self, tournament_id: _Optional[str] = ..., entrant: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ..., known_elsewhere: _Optional[bool] = ...) -> None: ...

class AddEntrantResponse(_message.Message):
    __slots__ = ("entrant", "number", "waits_for_players")
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    WAITS_FOR_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    entrant: _game_pb2.Seat
    number: int
    waits_for_players: bool
    def __init__(self, entrant: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ..., number: _Optional[int] = ..., waits_for_players: _Optional[bool] = ...) -> None: ...

class GetEntrantRequest(_message.Message):
    __slots__ = ("tournament_id", "player_id", "name")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    player_id: str
    name: str
    def __init__(self, tournament_id: _Optional[str] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class GetEntrantResponse(_message.Message):
    __slots__ = ("entrant", "number")
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    entrant: _game_pb2.Seat
    number: int
    def __init__(self, entrant: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ..., number: _Optional[int] = ...) -> None: ...

class StartTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "by")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    by: str
    def __init__(self, tournament_id: _Optional[str] = ..., by: _Optional[str] = ...) -> None: ...

class StartTournamentResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListEventsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "open_only", "player_id", "public_only", "event_id", "newest_first", "lone", "with_matches")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    OPEN_ONLY_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_ONLY_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    NEWEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    LONE_FIELD_NUMBER: _ClassVar[int]
    WITH_MATCHES_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    open_only: bool
    player_id: str
    public_only: bool
    event_id: str
    newest_first: bool
    lone: bool
    with_matches: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., open_only: _Optional[bool] = ..., player_id: _Optional[str] = ..., public_only: _Optional[bool] = ..., event_id: _Optional[str] = ..., newest_first: _Optional[bool] = ..., lone: _Optional[bool] = ..., with_matches: _Optional[bool] = ...) -> None: ...

class ListEventsResponse(_message.Message):
    __slots__ = ("events", "next_page_token")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[GetTournamentResponse]
    next_page_token: str
    def __init__(self, events: _Optional[_Iterable[_Union[GetTournamentResponse, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ReadTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "from_seq")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_SEQ_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    from_seq: int
    def __init__(self, tournament_id: _Optional[str] = ..., from_seq: _Optional[int] = ...) -> None: ...

class ReadTournamentResponse(_message.Message):
    __slots__ = ("entries",)
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, entries: _Optional[_Iterable[bytes]] = ...) -> None: ...

class AwaitTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "length")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    length: int
    def __init__(self, tournament_id: _Optional[str] = ..., length: _Optional[int] = ...) -> None: ...

class AwaitTournamentResponse(_message.Message):
    __slots__ = ("length", "over")
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    length: int
    over: bool
    def __init__(self, length: _Optional[int] = ..., over: _Optional[bool] = ...) -> None: ...

class ListStandingsRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token", "search")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    search: str
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., search: _Optional[str] = ...) -> None: ...

class ListStandingsResponse(_message.Message):
    __slots__ = ("standings", "next_page_token", "tie_breaks", "final", "total")
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAKS_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.RepeatedCompositeFieldContainer[StandingLine]
    next_page_token: str
    tie_breaks: _containers.RepeatedScalarFieldContainer[str]
    final: bool
    total: int
    def __init__(self, standings: _Optional[_Iterable[_Union[StandingLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., tie_breaks: _Optional[_Iterable[str]] = ..., final: _Optional[bool] = ..., total: _Optional[int] = ...) -> None: ...

class StandingLine(_message.Message):
    __slots__ = ("name", "bot", "placed", "club", "win_rate_low", "win_rate_high")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    PLACED_FIELD_NUMBER: _ClassVar[int]
    CLUB_FIELD_NUMBER: _ClassVar[int]
    WIN_RATE_LOW_FIELD_NUMBER: _ClassVar[int]
    WIN_RATE_HIGH_FIELD_NUMBER: _ClassVar[int]
    name: str
    bot: str
    placed: _tournament_pb2.Placed
    club: str
    win_rate_low: float
    win_rate_high: float
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ..., placed: _Optional[_Union[_tournament_pb2.Placed, _Mapping]] = ..., club: _Optional[str] = ..., win_rate_low: _Optional[float] = ..., win_rate_high: _Optional[float] = ...) -> None: ...

class ListTablesRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token", "round", "player", "search", "game_ids")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    GAME_IDS_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    round: int
    player: str
    search: str
    game_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., round: _Optional[int] = ..., player: _Optional[str] = ..., search: _Optional[str] = ..., game_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ListTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token", "byes", "total")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BYES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableLine]
    next_page_token: str
    byes: _containers.RepeatedCompositeFieldContainer[ByeLine]
    total: int
    def __init__(self, tables: _Optional[_Iterable[_Union[TableLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., byes: _Optional[_Iterable[_Union[ByeLine, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class TableLine(_message.Message):
    __slots__ = ("round", "table", "game_id", "seats", "ranking", "void_reason", "attempt", "rotation", "absent", "ruled", "waiting", "result")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    RULED_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    round: int
    table: int
    game_id: str
    seats: _containers.RepeatedScalarFieldContainer[str]
    ranking: _containers.RepeatedScalarFieldContainer[str]
    void_reason: str
    attempt: int
    rotation: int
    absent: _containers.RepeatedScalarFieldContainer[str]
    ruled: bool
    waiting: bool
    result: _result_pb2.GameResult
    def __init__(self, round: _Optional[int] = ..., table: _Optional[int] = ..., game_id: _Optional[str] = ..., seats: _Optional[_Iterable[str]] = ..., ranking: _Optional[_Iterable[str]] = ..., void_reason: _Optional[str] = ..., attempt: _Optional[int] = ..., rotation: _Optional[int] = ..., absent: _Optional[_Iterable[str]] = ..., ruled: _Optional[bool] = ..., waiting: _Optional[bool] = ..., result: _Optional[_Union[_result_pb2.GameResult, _Mapping]] = ...) -> None: ...

class ByeLine(_message.Message):
    __slots__ = ("round", "name")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    round: int
    name: str
    def __init__(self, round: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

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

class DirectRequest(_message.Message):
    __slots__ = ("tournament_id", "act")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    act: _act_pb2.Act
    def __init__(self, tournament_id: _Optional[str] = ..., act: _Optional[_Union[_act_pb2.Act, _Mapping]] = ...) -> None: ...

class DirectResponse(_message.Message):
    __slots__ = ("seq", "entered")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    seq: int
    entered: int
    def __init__(self, seq: _Optional[int] = ..., entered: _Optional[int] = ...) -> None: ...

class GetAgendaRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    def __init__(self, tournament_id: _Optional[str] = ...) -> None: ...

class GetAgendaResponse(_message.Message):
    __slots__ = ("waiting_for", "paused", "due_ms", "protests", "in_play", "terms", "stage", "records", "rounds", "formats", "announcement", "too_few_players")
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    DUE_MS_FIELD_NUMBER: _ClassVar[int]
    PROTESTS_FIELD_NUMBER: _ClassVar[int]
    IN_PLAY_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    FORMATS_FIELD_NUMBER: _ClassVar[int]
    ANNOUNCEMENT_FIELD_NUMBER: _ClassVar[int]
    TOO_FEW_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    waiting_for: str
    paused: bool
    due_ms: int
    protests: _containers.RepeatedCompositeFieldContainer[ActLine]
    in_play: _containers.RepeatedScalarFieldContainer[str]
    terms: _tournament_pb2.Terms
    stage: int
    records: int
    rounds: _containers.RepeatedCompositeFieldContainer[_tournament_pb2.RoundBegan]
    formats: _containers.RepeatedScalarFieldContainer[str]
    announcement: ActLine
    too_few_players: bool
    def __init__(self, waiting_for: _Optional[str] = ..., paused: _Optional[bool] = ..., due_ms: _Optional[int] = ..., protests: _Optional[_Iterable[_Union[ActLine, _Mapping]]] = ..., in_play: _Optional[_Iterable[str]] = ..., terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., stage: _Optional[int] = ..., records: _Optional[int] = ..., rounds: _Optional[_Iterable[_Union[_tournament_pb2.RoundBegan, _Mapping]]] = ..., formats: _Optional[_Iterable[str]] = ..., announcement: _Optional[_Union[ActLine, _Mapping]] = ..., too_few_players: _Optional[bool] = ...) -> None: ...

class ListActsRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListActsResponse(_message.Message):
    __slots__ = ("acts", "next_page_token")
    ACTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    acts: _containers.RepeatedCompositeFieldContainer[ActLine]
    next_page_token: str
    def __init__(self, acts: _Optional[_Iterable[_Union[ActLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ActLine(_message.Message):
    __slots__ = ("seq", "time_ms", "act", "text")
    SEQ_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    seq: int
    time_ms: int
    act: _act_pb2.Act
    text: str
    def __init__(self, seq: _Optional[int] = ..., time_ms: _Optional[int] = ..., act: _Optional[_Union[_act_pb2.Act, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class ListEntrantsRequest(_message.Message):
    __slots__ = ("tournament_id", "page_size", "page_token", "player_ids")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    page_size: int
    page_token: str
    player_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tournament_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., player_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ListEntrantsResponse(_message.Message):
    __slots__ = ("entrants", "next_page_token")
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entrants: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    next_page_token: str
    def __init__(self, entrants: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListRatingsRequest(_message.Message):
    __slots__ = ("public_only", "page_size", "page_token")
    PUBLIC_ONLY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    public_only: bool
    page_size: int
    page_token: str
    def __init__(self, public_only: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRatingsResponse(_message.Message):
    __slots__ = ("ratings", "next_page_token")
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[RatingLine]
    next_page_token: str
    def __init__(self, ratings: _Optional[_Iterable[_Union[RatingLine, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RatingLine(_message.Message):
    __slots__ = ("name", "rating", "tournament_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    rating: _tournament_pb2.Rating
    tournament_id: str
    def __init__(self, name: _Optional[str] = ..., rating: _Optional[_Union[_tournament_pb2.Rating, _Mapping]] = ..., tournament_id: _Optional[str] = ...) -> None: ...

class GetTableRequest(_message.Message):
    __slots__ = ("game_id",)
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, game_id: _Optional[str] = ...) -> None: ...

class GetTableResponse(_message.Message):
    __slots__ = ("hidden",)
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    hidden: bool
    def __init__(self, hidden: _Optional[bool] = ...) -> None: ...
