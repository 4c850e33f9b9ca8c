from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MatchKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MATCH_KIND_UNSPECIFIED: _ClassVar[MatchKind]
    MATCH_KIND_TRIAL: _ClassVar[MatchKind]
    MATCH_KIND_LADDER: _ClassVar[MatchKind]
    MATCH_KIND_FINAL: _ClassVar[MatchKind]

class FailureKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FAILURE_KIND_UNSPECIFIED: _ClassVar[FailureKind]
    FAILURE_KIND_BUILD: _ClassVar[FailureKind]
    FAILURE_KIND_CRASH: _ClassVar[FailureKind]
    FAILURE_KIND_MEMORY: _ClassVar[FailureKind]
    FAILURE_KIND_CPU: _ClassVar[FailureKind]
    FAILURE_KIND_PROCESSES: _ClassVar[FailureKind]
    FAILURE_KIND_FILES: _ClassVar[FailureKind]
    FAILURE_KIND_TIMEOUT: _ClassVar[FailureKind]
    FAILURE_KIND_NO_SHOW: _ClassVar[FailureKind]
    FAILURE_KIND_BAD_MOVE: _ClassVar[FailureKind]
MATCH_KIND_UNSPECIFIED: MatchKind
MATCH_KIND_TRIAL: MatchKind
MATCH_KIND_LADDER: MatchKind
MATCH_KIND_FINAL: MatchKind
FAILURE_KIND_UNSPECIFIED: FailureKind
FAILURE_KIND_BUILD: FailureKind
FAILURE_KIND_CRASH: FailureKind
FAILURE_KIND_MEMORY: FailureKind
FAILURE_KIND_CPU: FailureKind
FAILURE_KIND_PROCESSES: FailureKind
FAILURE_KIND_FILES: FailureKind
FAILURE_KIND_TIMEOUT: FailureKind
FAILURE_KIND_NO_SHOW: FailureKind
FAILURE_KIND_BAD_MOVE: FailureKind

class LadderRecord(_message.Message):
    __slots__ = ("ladder_id", "seq", "previous_hash", "seal", "time_ms", "opening", "entered", "submitted", "match_drawn", "match_ended", "tried", "rated", "act", "final_began", "closing")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    SEAL_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    SUBMITTED_FIELD_NUMBER: _ClassVar[int]
    MATCH_DRAWN_FIELD_NUMBER: _ClassVar[int]
    MATCH_ENDED_FIELD_NUMBER: _ClassVar[int]
    TRIED_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    FINAL_BEGAN_FIELD_NUMBER: _ClassVar[int]
    CLOSING_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    seq: int
    previous_hash: bytes
    seal: bytes
    time_ms: int
    opening: LadderOpening
    entered: _game_pb2.Seat
    submitted: Submitted
    match_drawn: Match
    match_ended: MatchEnded
    tried: Tried
    rated: Rated
    act: LadderAct
    final_began: FinalBegan
    closing: LadderClosing
    def __init__(self, ladder_id: _Optional[str] = ..., seq: _Optional[int] = ..., previous_hash: _Optional[bytes] = ..., seal: _Optional[bytes] = ..., time_ms: _Optional[int] = ..., opening: _Optional[_Union[LadderOpening, _Mapping]] = ..., entered: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ..., submitted: _Optional[_Union[Submitted, _Mapping]] = ..., match_drawn: _Optional[_Union[Match, _Mapping]] = ..., match_ended: _Optional[_Union[MatchEnded, _Mapping]] = ..., tried: _Optional[_Union[Tried, _Mapping]] = ..., rated: _Optional[_Union[Rated, _Mapping]] = ..., act: _Optional[_Union[LadderAct, _Mapping]] = ..., final_began: _Optional[_Union[FinalBegan, _Mapping]] = ..., closing: _Optional[_Union[LadderClosing, _Mapping]] = ...) -> None: ...

class LadderOpening(_message.Message):
    __slots__ = ("format_version", "terms", "settings", "host_key", "house_bots", "by")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    HOUSE_BOTS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    terms: _tournament_pb2.Terms
    settings: LadderSettings
    host_key: bytes
    house_bots: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    by: str
    def __init__(self, format_version: _Optional[int] = ..., terms: _Optional[_Union[_tournament_pb2.Terms, _Mapping]] = ..., settings: _Optional[_Union[LadderSettings, _Mapping]] = ..., host_key: _Optional[bytes] = ..., house_bots: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., by: _Optional[str] = ...) -> None: ...

class LadderSettings(_message.Message):
    __slots__ = ("deadline_ms", "submissions_per_day", "cores", "table_size", "final_rounds", "enough_games", "limits", "open_to_code")
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    SUBMISSIONS_PER_DAY_FIELD_NUMBER: _ClassVar[int]
    CORES_FIELD_NUMBER: _ClassVar[int]
    TABLE_SIZE_FIELD_NUMBER: _ClassVar[int]
    FINAL_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    ENOUGH_GAMES_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    OPEN_TO_CODE_FIELD_NUMBER: _ClassVar[int]
    deadline_ms: int
    submissions_per_day: int
    cores: int
    table_size: int
    final_rounds: int
    enough_games: int
    limits: ProgramLimits
    open_to_code: bool
    def __init__(self, deadline_ms: _Optional[int] = ..., submissions_per_day: _Optional[int] = ..., cores: _Optional[int] = ..., table_size: _Optional[int] = ..., final_rounds: _Optional[int] = ..., enough_games: _Optional[int] = ..., limits: _Optional[_Union[ProgramLimits, _Mapping]] = ..., open_to_code: _Optional[bool] = ...) -> None: ...

class ProgramLimits(_message.Message):
    __slots__ = ("memory_mb", "cpu_s", "build_s")
    MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    CPU_S_FIELD_NUMBER: _ClassVar[int]
    BUILD_S_FIELD_NUMBER: _ClassVar[int]
    memory_mb: int
    cpu_s: int
    build_s: int
    def __init__(self, memory_mb: _Optional[int] = ..., cpu_s: _Optional[int] = ..., build_s: _Optional[int] = ...) -> None: ...

class Submitted(_message.Message):
    __slots__ = ("version", "player_id", "code_hash", "size_bytes")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_HASH_FIELD_NUMBER: _ClassVar[int]
    SIZE_BYTES_FIELD_NUMBER: _ClassVar[int]
    version: int
    player_id: str
    code_hash: bytes
    size_bytes: int
    def __init__(self, version: _Optional[int] = ..., player_id: _Optional[str] = ..., code_hash: _Optional[bytes] = ..., size_bytes: _Optional[int] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("number", "kind", "versions", "final_table")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    FINAL_TABLE_FIELD_NUMBER: _ClassVar[int]
    number: int
    kind: MatchKind
    versions: _containers.RepeatedScalarFieldContainer[int]
    final_table: int
    def __init__(self, number: _Optional[int] = ..., kind: _Optional[_Union[MatchKind, str]] = ..., versions: _Optional[_Iterable[int]] = ..., final_table: _Optional[int] = ...) -> None: ...

class MatchEnded(_message.Message):
    __slots__ = ("number", "void_reason", "final_hash", "games", "failures")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    FINAL_HASH_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    number: int
    void_reason: str
    final_hash: bytes
    games: _containers.RepeatedCompositeFieldContainer[MatchGame]
    failures: _containers.RepeatedCompositeFieldContainer[ProgramFailure]
    def __init__(self, number: _Optional[int] = ..., void_reason: _Optional[str] = ..., final_hash: _Optional[bytes] = ..., games: _Optional[_Iterable[_Union[MatchGame, _Mapping]]] = ..., failures: _Optional[_Iterable[_Union[ProgramFailure, _Mapping]]] = ...) -> None: ...

class MatchGame(_message.Message):
    __slots__ = ("game_id", "ranking")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    ranking: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, game_id: _Optional[str] = ..., ranking: _Optional[_Iterable[int]] = ...) -> None: ...

class ProgramFailure(_message.Message):
    __slots__ = ("version", "game_id", "seq", "kind", "detail")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    version: int
    game_id: str
    seq: int
    kind: FailureKind
    detail: str
    def __init__(self, version: _Optional[int] = ..., game_id: _Optional[str] = ..., seq: _Optional[int] = ..., kind: _Optional[_Union[FailureKind, str]] = ..., detail: _Optional[str] = ...) -> None: ...

class Tried(_message.Message):
    __slots__ = ("version", "reason")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    version: int
    reason: str
    def __init__(self, version: _Optional[int] = ..., reason: _Optional[str] = ...) -> None: ...

class Rated(_message.Message):
    __slots__ = ("ratings",)
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[VersionRating]
    def __init__(self, ratings: _Optional[_Iterable[_Union[VersionRating, _Mapping]]] = ...) -> None: ...

class VersionRating(_message.Message):
    __slots__ = ("version", "rating", "deviation")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    DEVIATION_FIELD_NUMBER: _ClassVar[int]
    version: int
    rating: float
    deviation: float
    def __init__(self, version: _Optional[int] = ..., rating: _Optional[float] = ..., deviation: _Optional[float] = ...) -> None: ...

class LadderAct(_message.Message):
    __slots__ = ("by", "why", "deadline_ms", "paused", "disqualify", "choose", "cancel", "open_to_code")
    BY_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_MS_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFY_FIELD_NUMBER: _ClassVar[int]
    CHOOSE_FIELD_NUMBER: _ClassVar[int]
    CANCEL_FIELD_NUMBER: _ClassVar[int]
    OPEN_TO_CODE_FIELD_NUMBER: _ClassVar[int]
    by: str
    why: str
    deadline_ms: int
    paused: bool
    disqualify: str
    choose: int
    cancel: bool
    open_to_code: bool
    def __init__(self, by: _Optional[str] = ..., why: _Optional[str] = ..., deadline_ms: _Optional[int] = ..., paused: _Optional[bool] = ..., disqualify: _Optional[str] = ..., choose: _Optional[int] = ..., cancel: _Optional[bool] = ..., open_to_code: _Optional[bool] = ...) -> None: ...

class FinalBegan(_message.Message):
    __slots__ = ("versions",)
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    versions: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, versions: _Optional[_Iterable[int]] = ...) -> None: ...

class LadderClosing(_message.Message):
    __slots__ = ("cancel_reason",)
    CANCEL_REASON_FIELD_NUMBER: _ClassVar[int]
    cancel_reason: str
    def __init__(self, cancel_reason: _Optional[str] = ...) -> None: ...
