from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import ladder_pb2 as _ladder_pb2
from rentier.v1 import ladder_log_pb2 as _ladder_log_pb2
from rentier.v1 import tournament_service_pb2 as _tournament_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class OpenLadderRequest(_message.Message):
    __slots__ = ("key", "opening", "roster")
    KEY_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    ROSTER_FIELD_NUMBER: _ClassVar[int]
    key: str
    opening: _ladder_log_pb2.LadderOpening
    roster: _containers.RepeatedCompositeFieldContainer[_ladder_pb2.RosterRow]
    def __init__(self, key: _Optional[str] = ..., opening: _Optional[_Union[_ladder_log_pb2.LadderOpening, _Mapping]] = ..., roster: _Optional[_Iterable[_Union[_ladder_pb2.RosterRow, _Mapping]]] = ...) -> None: ...

class OpenLadderResponse(_message.Message):
    __slots__ = ("ladder_id",)
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    def __init__(self, ladder_id: _Optional[str] = ...) -> None: ...

class StoreSubmissionRequest(_message.Message):
    __slots__ = ("ladder_id", "player_id", "file_name", "content")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    player_id: str
    file_name: str
    content: bytes
    def __init__(self, ladder_id: _Optional[str] = ..., player_id: _Optional[str] = ..., file_name: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class StoreSubmissionResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _ladder_pb2.Version
    def __init__(self, version: _Optional[_Union[_ladder_pb2.Version, _Mapping]] = ...) -> None: ...

class EraseEntrantRequest(_message.Message):
    __slots__ = ("ladder_id", "player_id")
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    ladder_id: str
    player_id: str
    def __init__(self, ladder_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class EraseEntrantResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class TakeJobRequest(_message.Message):
    __slots__ = ("problem",)
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    problem: str
    def __init__(self, problem: _Optional[str] = ...) -> None: ...

class TakeJobResponse(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("match_id", "ladder_id", "kind", "programs", "limits")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    LADDER_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PROGRAMS_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    ladder_id: str
    kind: _ladder_log_pb2.MatchKind
    programs: _containers.RepeatedCompositeFieldContainer[JobProgram]
    limits: _ladder_log_pb2.ProgramLimits
    def __init__(self, match_id: _Optional[str] = ..., ladder_id: _Optional[str] = ..., kind: _Optional[_Union[_ladder_log_pb2.MatchKind, str]] = ..., programs: _Optional[_Iterable[_Union[JobProgram, _Mapping]]] = ..., limits: _Optional[_Union[_ladder_log_pb2.ProgramLimits, _Mapping]] = ...) -> None: ...

class JobProgram(_message.Message):
    __slots__ = ("version", "player_id", "code_hash", "must_play")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_HASH_FIELD_NUMBER: _ClassVar[int]
    MUST_PLAY_FIELD_NUMBER: _ClassVar[int]
    version: int
    player_id: str
    code_hash: bytes
    must_play: bool
    def __init__(self, version: _Optional[int] = ..., player_id: _Optional[str] = ..., code_hash: _Optional[bytes] = ..., must_play: _Optional[bool] = ...) -> None: ...

class KeepJobRequest(_message.Message):
    __slots__ = ("match_id", "lost")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    lost: _containers.RepeatedCompositeFieldContainer[LostTime]
    def __init__(self, match_id: _Optional[str] = ..., lost: _Optional[_Iterable[_Union[LostTime, _Mapping]]] = ...) -> None: ...

class LostTime(_message.Message):
    __slots__ = ("game_id", "player_id", "span_ms")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    SPAN_MS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    player_id: str
    span_ms: int
    def __init__(self, game_id: _Optional[str] = ..., player_id: _Optional[str] = ..., span_ms: _Optional[int] = ...) -> None: ...

class KeepJobResponse(_message.Message):
    __slots__ = ("over",)
    OVER_FIELD_NUMBER: _ClassVar[int]
    over: bool
    def __init__(self, over: _Optional[bool] = ...) -> None: ...

class BeginJobRequest(_message.Message):
    __slots__ = ("match_id",)
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    def __init__(self, match_id: _Optional[str] = ...) -> None: ...

class BeginJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class IssueSeatTokenRequest(_message.Message):
    __slots__ = ("game_id", "player_id")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    player_id: str
    def __init__(self, game_id: _Optional[str] = ..., player_id: _Optional[str] = ...) -> None: ...

class IssueSeatTokenResponse(_message.Message):
    __slots__ = ("token",)
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class FinishJobRequest(_message.Message):
    __slots__ = ("match_id", "fault", "interrupted", "failures", "outputs")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    INTERRUPTED_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    fault: str
    interrupted: bool
    failures: _containers.RepeatedCompositeFieldContainer[_ladder_log_pb2.ProgramFailure]
    outputs: _containers.RepeatedCompositeFieldContainer[_ladder_pb2.ProgramOutput]
    def __init__(self, match_id: _Optional[str] = ..., fault: _Optional[str] = ..., interrupted: _Optional[bool] = ..., failures: _Optional[_Iterable[_Union[_ladder_log_pb2.ProgramFailure, _Mapping]]] = ..., outputs: _Optional[_Iterable[_Union[_ladder_pb2.ProgramOutput, _Mapping]]] = ...) -> None: ...

class FinishJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class StoredOutput(_message.Message):
    __slots__ = ("match", "outputs")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    OUTPUTS_FIELD_NUMBER: _ClassVar[int]
    match: int
    outputs: _containers.RepeatedCompositeFieldContainer[_ladder_pb2.ProgramOutput]
    def __init__(self, match: _Optional[int] = ..., outputs: _Optional[_Iterable[_Union[_ladder_pb2.ProgramOutput, _Mapping]]] = ...) -> None: ...

class LadderSnapshot(_message.Message):
    __slots__ = ("first", "length", "head", "entrants", "versions", "disqualified", "drawn", "in_play", "ladder", "final", "final_began", "final_tables_done", "paused", "closing", "last_drawn_ms")
    FIRST_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    DRAWN_FIELD_NUMBER: _ClassVar[int]
    IN_PLAY_FIELD_NUMBER: _ClassVar[int]
    LADDER_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    FINAL_BEGAN_FIELD_NUMBER: _ClassVar[int]
    FINAL_TABLES_DONE_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    CLOSING_FIELD_NUMBER: _ClassVar[int]
    LAST_DRAWN_MS_FIELD_NUMBER: _ClassVar[int]
    first: _ladder_log_pb2.LadderRecord
    length: int
    head: bytes
    entrants: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    versions: _containers.RepeatedCompositeFieldContainer[_ladder_pb2.Version]
    disqualified: _containers.RepeatedScalarFieldContainer[str]
    drawn: int
    in_play: _containers.RepeatedCompositeFieldContainer[_ladder_log_pb2.Match]
    ladder: TallySnapshot
    final: TallySnapshot
    final_began: _ladder_log_pb2.LadderRecord
    final_tables_done: _containers.RepeatedScalarFieldContainer[int]
    paused: bool
    closing: _ladder_log_pb2.LadderClosing
    last_drawn_ms: int
    def __init__(self, first: _Optional[_Union[_ladder_log_pb2.LadderRecord, _Mapping]] = ..., length: _Optional[int] = ..., head: _Optional[bytes] = ..., entrants: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., versions: _Optional[_Iterable[_Union[_ladder_pb2.Version, _Mapping]]] = ..., disqualified: _Optional[_Iterable[str]] = ..., drawn: _Optional[int] = ..., in_play: _Optional[_Iterable[_Union[_ladder_log_pb2.Match, _Mapping]]] = ..., ladder: _Optional[_Union[TallySnapshot, _Mapping]] = ..., final: _Optional[_Union[TallySnapshot, _Mapping]] = ..., final_began: _Optional[_Union[_ladder_log_pb2.LadderRecord, _Mapping]] = ..., final_tables_done: _Optional[_Iterable[int]] = ..., paused: _Optional[bool] = ..., closing: _Optional[_Union[_ladder_log_pb2.LadderClosing, _Mapping]] = ..., last_drawn_ms: _Optional[int] = ...) -> None: ...

class TallySnapshot(_message.Message):
    __slots__ = ("ahead", "games", "wins", "total_games", "unrated_matches", "rated")
    class GamesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    class WinsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    AHEAD_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_GAMES_FIELD_NUMBER: _ClassVar[int]
    UNRATED_MATCHES_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    ahead: _containers.RepeatedScalarFieldContainer[int]
    games: _containers.ScalarMap[int, int]
    wins: _containers.ScalarMap[int, int]
    total_games: int
    unrated_matches: int
    rated: _ladder_log_pb2.Rated
    def __init__(self, ahead: _Optional[_Iterable[int]] = ..., games: _Optional[_Mapping[int, int]] = ..., wins: _Optional[_Mapping[int, int]] = ..., total_games: _Optional[int] = ..., unrated_matches: _Optional[int] = ..., rated: _Optional[_Union[_ladder_log_pb2.Rated, _Mapping]] = ...) -> None: ...
