from rentier.v1 import ladder_log_pb2 as _ladder_log_pb2
from rentier.v1 import lobby_pb2 as _lobby_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LadderPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LADDER_PHASE_UNSPECIFIED: _ClassVar[LadderPhase]
    LADDER_PHASE_OPEN: _ClassVar[LadderPhase]
    LADDER_PHASE_CLOSING: _ClassVar[LadderPhase]
    LADDER_PHASE_FINAL: _ClassVar[LadderPhase]
    LADDER_PHASE_FINISHED: _ClassVar[LadderPhase]
    LADDER_PHASE_CALLED_OFF: _ClassVar[LadderPhase]

class VersionState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERSION_STATE_UNSPECIFIED: _ClassVar[VersionState]
    VERSION_STATE_PENDING: _ClassVar[VersionState]
    VERSION_STATE_ACCEPTED: _ClassVar[VersionState]
    VERSION_STATE_FAILED: _ClassVar[VersionState]
LADDER_PHASE_UNSPECIFIED: LadderPhase
LADDER_PHASE_OPEN: LadderPhase
LADDER_PHASE_CLOSING: LadderPhase
LADDER_PHASE_FINAL: LadderPhase
LADDER_PHASE_FINISHED: LadderPhase
LADDER_PHASE_CALLED_OFF: LadderPhase
VERSION_STATE_UNSPECIFIED: VersionState
VERSION_STATE_PENDING: VersionState
VERSION_STATE_ACCEPTED: VersionState
VERSION_STATE_FAILED: VersionState

class CreateLadderRequest(_message.Message):
    __slots__ = ("request_id", "setup", "settings", "roster")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    ROSTER_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    setup: _lobby_pb2.Setup
    settings: _ladder_log_pb2.LadderSettings
    roster: _containers.RepeatedCompositeFieldContainer[RosterRow]
    def __init__(self, request_id: _Optional[str] = ..., setup: _Optional[_Union[_lobby_pb2.Setup, _Mapping]] = ..., settings: _Optional[_Union[_ladder_log_pb2.LadderSettings, _Mapping]] = ..., roster: _Optional[_Iterable[_Union[RosterRow, _Mapping]]] = ...) -> None: ...

class RosterRow(_message.Message):
    __slots__ = ("name", "roster_id", "email")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROSTER_ID_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    name: str
    roster_id: str
    email: str
    def __init__(self, name: _Optional[str] = ..., roster_id: _Optional[str] = ..., email: _Optional[str] = ...) -> None: ...

class CreateLadderResponse(_message.Message):
    __slots__ = ("ladder_id", "code")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    code: str
    def __init__(self, ladder_id: _Optional[str] = ..., code: _Optional[str] = ...) -> None: ...

class ListLaddersRequest(_message.Message):
    __slots__ = ("ladder_id", "public_only")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_ONLY_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    public_only: bool
    def __init__(self, ladder_id: _Optional[str] = ..., public_only: _Optional[bool] = ...) -> None: ...

class ListLaddersResponse(_message.Message):
    __slots__ = ("ladders",)
    LADDERS_FIELD_NUMBER: _ClassVar[int]
    ladders: _containers.RepeatedCompositeFieldContainer[Ladder]
    def __init__(self, ladders: _Optional[_Iterable[_Union[Ladder, _Mapping]]] = ...) -> None: ...

class Ladder(_message.Message):
    __slots__ = ("ladder_id", "name", "phase", "settings", "private", "paused", "entrants", "playing", "games", "final_tables", "final_tables_done", "length", "created_ms", "cancel_reason", "house_bots")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    PLAYING_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    FINAL_TABLES_FIELD_NUMBER: _ClassVar[int]
    FINAL_TABLES_DONE_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    CANCEL_REASON_FIELD_NUMBER: _ClassVar[int]
    HOUSE_BOTS_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    name: str
    phase: LadderPhase
    settings: _ladder_log_pb2.LadderSettings
    private: bool
    paused: bool
    entrants: int
    playing: int
    games: int
    final_tables: int
    final_tables_done: int
    length: int
    created_ms: int
    cancel_reason: str
    house_bots: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, ladder_id: _Optional[str] = ..., name: _Optional[str] = ..., phase: _Optional[_Union[LadderPhase, str]] = ..., settings: _Optional[_Union[_ladder_log_pb2.LadderSettings, _Mapping]] = ..., private: _Optional[bool] = ..., paused: _Optional[bool] = ..., entrants: _Optional[int] = ..., playing: _Optional[int] = ..., games: _Optional[int] = ..., final_tables: _Optional[int] = ..., final_tables_done: _Optional[int] = ..., length: _Optional[int] = ..., created_ms: _Optional[int] = ..., cancel_reason: _Optional[str] = ..., house_bots: _Optional[_Iterable[str]] = ...) -> None: ...

class GetLadderRequest(_message.Message):
    __slots__ = ("ladder_id",)
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    def __init__(self, ladder_id: _Optional[str] = ...) -> None: ...

class GetLadderResponse(_message.Message):
    __slots__ = ("ladder", "terms", "runner_problem", "code")
    LADDER_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    RUNNER_PROBLEM_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    ladder: Ladder
    terms: _tournament_pb2.Terms
    runner_problem: str
    code: str
    def __init__(self, ladder: _Optional[_Union[Ladder, _Mapping]] = ..., terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., runner_problem: _Optional[str] = ..., code: _Optional[str] = ...) -> None: ...

class GetLadderStandingsRequest(_message.Message):
    __slots__ = ("ladder_id", "before_final")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FINAL_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    before_final: bool
    def __init__(self, ladder_id: _Optional[str] = ..., before_final: _Optional[bool] = ...) -> None: ...

class GetLadderStandingsResponse(_message.Message):
    __slots__ = ("standings", "of_final")
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    OF_FINAL_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.RepeatedCompositeFieldContainer[LadderStanding]
    of_final: bool
    def __init__(self, standings: _Optional[_Iterable[_Union[LadderStanding, _Mapping]]] = ..., of_final: _Optional[bool] = ...) -> None: ...

class LadderStanding(_message.Message):
    __slots__ = ("rank", "player_id", "name", "house", "version", "submission", "rating", "low", "high", "games", "wins")
    RANK_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HOUSE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SUBMISSION_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    rank: int
    player_id: str
    name: str
    house: bool
    version: int
    submission: int
    rating: float
    low: float
    high: float
    games: int
    wins: int
    def __init__(self, rank: _Optional[int] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ..., house: _Optional[bool] = ..., version: _Optional[int] = ..., submission: _Optional[int] = ..., rating: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., games: _Optional[int] = ..., wins: _Optional[int] = ...) -> None: ...

class GetRatingHistoryRequest(_message.Message):
    __slots__ = ("ladder_id", "player_ids")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    player_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, ladder_id: _Optional[str] = ..., player_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class GetRatingHistoryResponse(_message.Message):
    __slots__ = ("series",)
    SERIES_FIELD_NUMBER: _ClassVar[int]
    series: _containers.RepeatedCompositeFieldContainer[RatingSeries]
    def __init__(self, series: _Optional[_Iterable[_Union[RatingSeries, _Mapping]]] = ...) -> None: ...

class RatingSeries(_message.Message):
    __slots__ = ("player_id", "name", "house", "points")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HOUSE_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    name: str
    house: bool
    points: _containers.RepeatedCompositeFieldContainer[RatingPoint]
    def __init__(self, player_id: _Optional[str] = ..., name: _Optional[str] = ..., house: _Optional[bool] = ..., points: _Optional[_Iterable[_Union[RatingPoint, _Mapping]]] = ...) -> None: ...

class RatingPoint(_message.Message):
    __slots__ = ("time_ms", "submission", "rating", "low", "high")
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    SUBMISSION_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    time_ms: int
    submission: int
    rating: float
    low: float
    high: float
    def __init__(self, time_ms: _Optional[int] = ..., submission: _Optional[int] = ..., rating: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class SubmitBotRequest(_message.Message):
    __slots__ = ("ladder_id", "file_name", "content")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    file_name: str
    content: bytes
    def __init__(self, ladder_id: _Optional[str] = ..., file_name: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class SubmitBotResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: Version
    def __init__(self, version: _Optional[_Union[Version, _Mapping]] = ...) -> None: ...

class Version(_message.Message):
    __slots__ = ("version", "submission", "player_id", "code_hash", "size_bytes", "submitted_ms", "state", "reason", "chosen", "games", "wins", "failed_games", "last_failure", "rating", "trial")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SUBMISSION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_HASH_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    SUBMITTED_MS_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    FAILED_GAMES_FIELD_NUMBER: _ClassVar[int]
    LAST_FAILURE_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    TRIAL_FIELD_NUMBER: _ClassVar[int]
    version: int
    submission: int
    player_id: str
    code_hash: bytes
    size_bytes: int
    submitted_ms: int
    state: VersionState
    reason: str
    chosen: bool
    games: int
    wins: int
    failed_games: int
    last_failure: _ladder_log_pb2.ProgramFailure
    rating: _ladder_log_pb2.VersionRating
    trial: int
    def __init__(self, version: _Optional[int] = ..., submission: _Optional[int] = ..., player_id: _Optional[str] = ..., code_hash: _Optional[bytes] = ..., size_bytes: _Optional[int] = ..., submitted_ms: _Optional[int] = ..., state: _Optional[_Union[VersionState, str]] = ..., reason: _Optional[str] = ..., chosen: _Optional[bool] = ..., games: _Optional[int] = ..., wins: _Optional[int] = ..., failed_games: _Optional[int] = ..., last_failure: _Optional[_Union[_ladder_log_pb2.ProgramFailure, _Mapping]] = ..., rating: _Optional[_Union[_ladder_log_pb2.VersionRating, _Mapping]] = ..., trial: _Optional[int] = ...) -> None: ...

class GetVersionRequest(_message.Message):
    __slots__ = ("ladder_id", "version", "wait")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    version: int
    wait: bool
    def __init__(self, ladder_id: _Optional[str] = ..., version: _Optional[int] = ..., wait: _Optional[bool] = ...) -> None: ...

class GetVersionResponse(_message.Message):
    __slots__ = ("version", "outputs", "runner_problem")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    RUNNER_PROBLEM_FIELD_NUMBER: _ClassVar[int]
    version: Version
    outputs: _containers.RepeatedCompositeFieldContainer[ProgramOutput]
    runner_problem: str
    def __init__(self, version: _Optional[_Union[Version, _Mapping]] = ..., outputs: _Optional[_Iterable[_Union[ProgramOutput, _Mapping]]] = ..., runner_problem: _Optional[str] = ...) -> None: ...

class ProgramOutput(_message.Message):
    __slots__ = ("version", "game_id", "text")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    version: int
    game_id: str
    text: str
    def __init__(self, version: _Optional[int] = ..., game_id: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class ListVersionsRequest(_message.Message):
    __slots__ = ("ladder_id", "player_id")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    player_id: str
    def __init__(self, ladder_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class ListVersionsResponse(_message.Message):
    __slots__ = ("versions", "name", "submissions_left")
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SUBMISSIONS_LEFT_FIELD_NUMBER: _ClassVar[int]
    versions: _containers.RepeatedCompositeFieldContainer[Version]
    name: str
    submissions_left: int
    def __init__(self, versions: _Optional[_Iterable[_Union[Version, _Mapping]]] = ..., name: _Optional[str] = ..., submissions_left: _Optional[int] = ...) -> None: ...

class ReadCodeRequest(_message.Message):
    __slots__ = ("ladder_id", "version", "part")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    version: int
    part: int
    def __init__(self, ladder_id: _Optional[str] = ..., version: _Optional[int] = ..., part: _Optional[int] = ...) -> None: ...

class ReadCodeResponse(_message.Message):
    __slots__ = ("content", "parts")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    parts: int
    def __init__(self, content: _Optional[bytes] = ..., parts: _Optional[int] = ...) -> None: ...

class ListMatchesRequest(_message.Message):
    __slots__ = ("ladder_id", "player_id", "failures_only", "page_size", "page_token")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    FAILURES_ONLY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    player_id: str
    failures_only: bool
    page_size: int
    page_token: str
    def __init__(self, ladder_id: _Optional[str] = ..., player_id: _Optional[str] = ..., failures_only: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMatchesResponse(_message.Message):
    __slots__ = ("matches", "next_page_token")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[PlayedMatch]
    next_page_token: str
    def __init__(self, matches: _Optional[_Iterable[_Union[PlayedMatch, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PlayedMatch(_message.Message):
    __slots__ = ("match", "result", "players", "time_ms")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    match: _ladder_log_pb2.Match
    result: _ladder_log_pb2.MatchEnded
    players: _containers.RepeatedCompositeFieldContainer[MatchPlayer]
    time_ms: int
    def __init__(self, match: _Optional[_Union[_ladder_log_pb2.Match, _Mapping]] = ..., result: _Optional[_Union[_ladder_log_pb2.MatchEnded, _Mapping]] = ..., players: _Optional[_Iterable[_Union[MatchPlayer, _Mapping]]] = ..., time_ms: _Optional[int] = ...) -> None: ...

class MatchPlayer(_message.Message):
    __slots__ = ("version", "player_id", "name", "submission")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SUBMISSION_FIELD_NUMBER: _ClassVar[int]
    version: int
    player_id: str
    name: str
    submission: int
    def __init__(self, version: _Optional[int] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ..., submission: _Optional[int] = ...) -> None: ...

class GetProgramOutputRequest(_message.Message):
    __slots__ = ("ladder_id", "match", "version")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    match: int
    version: int
    def __init__(self, ladder_id: _Optional[str] = ..., match: _Optional[int] = ..., version: _Optional[int] = ...) -> None: ...

class GetProgramOutputResponse(_message.Message):
    __slots__ = ("outputs",)
    OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    outputs: _containers.RepeatedCompositeFieldContainer[ProgramOutput]
    def __init__(self, outputs: _Optional[_Iterable[_Union[ProgramOutput, _Mapping]]] = ...) -> None: ...

class DirectLadderRequest(_message.Message):
    __slots__ = ("ladder_id", "act")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    act: _ladder_log_pb2.LadderAct
    def __init__(self, ladder_id: _Optional[str] = ..., act: _Optional[_Union[_ladder_log_pb2.LadderAct, _Mapping]] = ...) -> None: ...

class DirectLadderResponse(_message.Message):
    __slots__ = ("ladder",)
    LADDER_FIELD_NUMBER: _ClassVar[int]
    ladder: Ladder
    def __init__(self, ladder: _Optional[_Union[Ladder, _Mapping]] = ...) -> None: ...

class AddToRosterRequest(_message.Message):
    __slots__ = ("ladder_id", "roster")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    ROSTER_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    roster: _containers.RepeatedCompositeFieldContainer[RosterRow]
    def __init__(self, ladder_id: _Optional[str] = ..., roster: _Optional[_Iterable[_Union[RosterRow, _Mapping]]] = ...) -> None: ...

class AddToRosterResponse(_message.Message):
    __slots__ = ("entered",)
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    entered: int
    def __init__(self, entered: _Optional[int] = ...) -> None: ...

class GetRosterRequest(_message.Message):
    __slots__ = ("ladder_id", "with_tokens")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    WITH_TOKENS_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    with_tokens: bool
    def __init__(self, ladder_id: _Optional[str] = ..., with_tokens: _Optional[bool] = ...) -> None: ...

class GetRosterResponse(_message.Message):
    __slots__ = ("entrants",)
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    entrants: _containers.RepeatedCompositeFieldContainer[RosterEntrant]
    def __init__(self, entrants: _Optional[_Iterable[_Union[RosterEntrant, _Mapping]]] = ...) -> None: ...

class RosterEntrant(_message.Message):
    __slots__ = ("player_id", "row", "latest", "chosen", "ladder", "final", "disqualified", "token")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    LATEST_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    row: RosterRow
    latest: Version
    chosen: Version
    ladder: LadderStanding
    final: LadderStanding
    disqualified: bool
    token: str
    def __init__(self, player_id: _Optional[str] = ..., row: _Optional[_Union[RosterRow, _Mapping]] = ..., latest: _Optional[_Union[Version, _Mapping]] = ..., chosen: _Optional[_Union[Version, _Mapping]] = ..., ladder: _Optional[_Union[LadderStanding, _Mapping]] = ..., final: _Optional[_Union[LadderStanding, _Mapping]] = ..., disqualified: _Optional[bool] = ..., token: _Optional[str] = ...) -> None: ...

class ReadLadderRequest(_message.Message):
    __slots__ = ("ladder_id", "from_seq")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_SEQ_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    from_seq: int
    def __init__(self, ladder_id: _Optional[str] = ..., from_seq: _Optional[int] = ...) -> None: ...

class ReadLadderResponse(_message.Message):
    __slots__ = ("entries",)
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, entries: _Optional[_Iterable[bytes]] = ...) -> None: ...
