from rentier.v1 import act_pb2 as _act_pb2
from rentier.v1 import edition_pb2 as _edition_pb2
from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TournamentRecord(_message.Message):
    __slots__ = ("tournament_id", "seq", "previous_hash", "seal", "time_ms", "opening", "entered", "round_began", "table_seated", "table_decided", "placed", "closing", "act", "bye", "table_drawn", "tags_updated", "restored")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    SEAL_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    ROUND_BEGAN_FIELD_NUMBER: _ClassVar[int]
    TABLE_SEATED_FIELD_NUMBER: _ClassVar[int]
    TABLE_DECIDED_FIELD_NUMBER: _ClassVar[int]
    PLACED_FIELD_NUMBER: _ClassVar[int]
    CLOSING_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    BYE_FIELD_NUMBER: _ClassVar[int]
    TABLE_DRAWN_FIELD_NUMBER: _ClassVar[int]
    TAGS_UPDATED_FIELD_NUMBER: _ClassVar[int]
    RESTORED_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    seq: int
    previous_hash: bytes
    seal: bytes
    time_ms: int
    opening: TournamentOpening
    entered: Entered
    round_began: RoundBegan
    table_seated: TableSeated
    table_decided: TableDecided
    placed: Placed
    closing: TournamentClosing
    act: _act_pb2.Act
    bye: Bye
    table_drawn: TableSeated
    tags_updated: TagsUpdated
    restored: Restored
    def __init__(self, tournament_id: _Optional[str] = ..., seq: _Optional[int] = ..., previous_hash: _Optional[bytes] = ..., seal: _Optional[bytes] = ..., time_ms: _Optional[int] = ..., opening: _Optional[_Union[TournamentOpening, _Mapping]] = ..., entered: _Optional[_Union[Entered, _Mapping]] = ..., round_began: _Optional[_Union[RoundBegan, _Mapping]] = ..., table_seated: _Optional[_Union[TableSeated, _Mapping]] = ..., table_decided: _Optional[_Union[TableDecided, _Mapping]] = ..., placed: _Optional[_Union[Placed, _Mapping]] = ..., closing: _Optional[_Union[TournamentClosing, _Mapping]] = ..., act: _Optional[_Union[_act_pb2.Act, _Mapping]] = ..., bye: _Optional[_Union[Bye, _Mapping]] = ..., table_drawn: _Optional[_Union[TableSeated, _Mapping]] = ..., tags_updated: _Optional[_Union[TagsUpdated, _Mapping]] = ..., restored: _Optional[_Union[Restored, _Mapping]] = ...) -> None: ...

class Restored(_message.Message):
    __slots__ = ("backup_ms", "dice_commitment")
    BACKUP_MS_FIELD_NUMBER: _ClassVar[int]
    DICE_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    backup_ms: int
    dice_commitment: bytes
    def __init__(self, backup_ms: _Optional[int] = ..., dice_commitment: _Optional[bytes] = ...) -> None: ...

class TournamentOpening(_message.Message):
    __slots__ = ("format_version", "terms", "host_key", "dice_commitment", "wrapped_secret", "seeded", "admission", "pairing_version")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    DICE_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    WRAPPED_SECRET_FIELD_NUMBER: _ClassVar[int]
    SEEDED_FIELD_NUMBER: _ClassVar[int]
    ADMISSION_FIELD_NUMBER: _ClassVar[int]
    PAIRING_VERSION_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    terms: Terms
    host_key: bytes
    dice_commitment: bytes
    wrapped_secret: bytes
    seeded: bool
    admission: Admission
    pairing_version: int
    def __init__(self, format_version: _Optional[int] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ..., host_key: _Optional[bytes] = ..., dice_commitment: _Optional[bytes] = ..., wrapped_secret: _Optional[bytes] = ..., seeded: _Optional[bool] = ..., admission: _Optional[_Union[Admission, _Mapping]] = ..., pairing_version: _Optional[int] = ...) -> None: ...

class Admission(_message.Message):
    __slots__ = ("seats", "expires_ms", "creator", "pseudonyms", "closed")
    SEATS_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    PSEUDONYMS_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    seats: int
    expires_ms: int
    creator: str
    pseudonyms: bool
    closed: bool
    def __init__(self, seats: _Optional[int] = ..., expires_ms: _Optional[int] = ..., creator: _Optional[str] = ..., pseudonyms: _Optional[bool] = ..., closed: _Optional[bool] = ...) -> None: ...

class Terms(_message.Message):
    __slots__ = ("name", "format", "rounds", "rules", "edition", "options", "points", "tie_breaks", "clock", "private", "regulations")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    EDITION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAKS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    REGULATIONS_FIELD_NUMBER: _ClassVar[int]
    name: str
    format: str
    rounds: int
    rules: str
    edition: _edition_pb2.Edition
    options: _edition_pb2.Options
    points: _containers.RepeatedCompositeFieldContainer[PointsTable]
    tie_breaks: _containers.RepeatedScalarFieldContainer[str]
    clock: _game_pb2.Clock
    private: bool
    regulations: Regulations
    def __init__(self, name: _Optional[str] = ..., format: _Optional[str] = ..., rounds: _Optional[int] = ..., rules: _Optional[str] = ..., edition: _Optional[_Union[_edition_pb2.Edition, _Mapping]] = ..., options: _Optional[_Union[_edition_pb2.Options, _Mapping]] = ..., points: _Optional[_Iterable[_Union[PointsTable, _Mapping]]] = ..., tie_breaks: _Optional[_Iterable[str]] = ..., clock: _Optional[_Union[_game_pb2.Clock, _Mapping]] = ..., private: _Optional[bool] = ..., regulations: _Optional[_Union[Regulations, _Mapping]] = ...) -> None: ...

class Regulations(_message.Message):
    __slots__ = ("stages", "table_size", "last_entry_round", "missed_round_points", "check_in", "manual", "round_starts_ms", "protest_ms", "seeding", "unrated", "games_at_once")
    STAGES_FIELD_NUMBER: _ClassVar[int]
    TABLE_SIZE_FIELD_NUMBER: _ClassVar[int]
    LAST_ENTRY_ROUND_FIELD_NUMBER: _ClassVar[int]
    MISSED_ROUND_POINTS_FIELD_NUMBER: _ClassVar[int]
    CHECK_IN_FIELD_NUMBER: _ClassVar[int]
    MANUAL_FIELD_NUMBER: _ClassVar[int]
    ROUND_STARTS_MS_FIELD_NUMBER: _ClassVar[int]
    PROTEST_MS_FIELD_NUMBER: _ClassVar[int]
    SEEDING_FIELD_NUMBER: _ClassVar[int]
    UNRATED_FIELD_NUMBER: _ClassVar[int]
    GAMES_AT_ONCE_FIELD_NUMBER: _ClassVar[int]
    stages: _containers.RepeatedCompositeFieldContainer[Stage]
    table_size: int
    last_entry_round: int
    missed_round_points: int
    check_in: bool
    manual: bool
    round_starts_ms: _containers.RepeatedScalarFieldContainer[int]
    protest_ms: int
    seeding: str
    unrated: bool
    games_at_once: int
    def __init__(self, stages: _Optional[_Iterable[_Union[Stage, _Mapping]]] = ..., table_size: _Optional[int] = ..., last_entry_round: _Optional[int] = ..., missed_round_points: _Optional[int] = ..., check_in: _Optional[bool] = ..., manual: _Optional[bool] = ..., round_starts_ms: _Optional[_Iterable[int]] = ..., protest_ms: _Optional[int] = ..., seeding: _Optional[str] = ..., unrated: _Optional[bool] = ..., games_at_once: _Optional[int] = ...) -> None: ...

class Stage(_message.Message):
    __slots__ = ("format", "rounds", "table_size", "cut", "advance", "carry")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    TABLE_SIZE_FIELD_NUMBER: _ClassVar[int]
    CUT_FIELD_NUMBER: _ClassVar[int]
    ADVANCE_FIELD_NUMBER: _ClassVar[int]
    CARRY_FIELD_NUMBER: _ClassVar[int]
    format: str
    rounds: int
    table_size: int
    cut: int
    advance: int
    carry: bool
    def __init__(self, format: _Optional[str] = ..., rounds: _Optional[int] = ..., table_size: _Optional[int] = ..., cut: _Optional[int] = ..., advance: _Optional[int] = ..., carry: _Optional[bool] = ...) -> None: ...

class Rating(_message.Message):
    __slots__ = ("mu", "sigma")
    MU_FIELD_NUMBER: _ClassVar[int]
    SIGMA_FIELD_NUMBER: _ClassVar[int]
    mu: float
    sigma: float
    def __init__(self, mu: _Optional[float] = ..., sigma: _Optional[float] = ...) -> None: ...

class Bye(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class PointsTable(_message.Message):
    __slots__ = ("by_place",)
    BY_PLACE_FIELD_NUMBER: _ClassVar[int]
    by_place: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, by_place: _Optional[_Iterable[int]] = ...) -> None: ...

class Entered(_message.Message):
    __slots__ = ("entrant", "lot", "club", "sheet_rating", "rating", "address_tag", "id_tag", "rating_key")
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    LOT_FIELD_NUMBER: _ClassVar[int]
    CLUB_FIELD_NUMBER: _ClassVar[int]
    SHEET_RATING_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_TAG_FIELD_NUMBER: _ClassVar[int]
    ID_TAG_FIELD_NUMBER: _ClassVar[int]
    RATING_KEY_FIELD_NUMBER: _ClassVar[int]
    entrant: _game_pb2.Seat
    lot: int
    club: str
    sheet_rating: float
    rating: Rating
    address_tag: bytes
    id_tag: bytes
    rating_key: str
    def __init__(self, entrant: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ..., lot: _Optional[int] = ..., club: _Optional[str] = ..., sheet_rating: _Optional[float] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ..., address_tag: _Optional[bytes] = ..., id_tag: _Optional[bytes] = ..., rating_key: _Optional[str] = ...) -> None: ...

class TagsUpdated(_message.Message):
    __slots__ = ("player_id", "address_tag", "id_tag")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_TAG_FIELD_NUMBER: _ClassVar[int]
    ID_TAG_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    address_tag: bytes
    id_tag: bytes
    def __init__(self, player_id: _Optional[str] = ..., address_tag: _Optional[bytes] = ..., id_tag: _Optional[bytes] = ...) -> None: ...

class RoundBegan(_message.Message):
    __slots__ = ("round", "tables", "stage", "rounds", "games")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    round: int
    tables: int
    stage: int
    rounds: int
    games: int
    def __init__(self, round: _Optional[int] = ..., tables: _Optional[int] = ..., stage: _Optional[int] = ..., rounds: _Optional[int] = ..., games: _Optional[int] = ...) -> None: ...

class TableSeated(_message.Message):
    __slots__ = ("game_id", "table", "seats", "removed")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    table: _game_pb2.TableRef
    seats: _containers.RepeatedCompositeFieldContainer[_game_pb2.Seat]
    removed: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, game_id: _Optional[str] = ..., table: _Optional[_Union[_game_pb2.TableRef, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[_game_pb2.Seat, _Mapping]]] = ..., removed: _Optional[_Iterable[str]] = ...) -> None: ...

class TableDecided(_message.Message):
    __slots__ = ("game_id", "final_hash", "ranking", "worth", "void_reason", "absent", "ruled")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    FINAL_HASH_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    RULED_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    final_hash: bytes
    ranking: _containers.RepeatedScalarFieldContainer[str]
    worth: _containers.RepeatedScalarFieldContainer[int]
    void_reason: str
    absent: _containers.RepeatedScalarFieldContainer[str]
    ruled: bool
    def __init__(self, game_id: _Optional[str] = ..., final_hash: _Optional[bytes] = ..., ranking: _Optional[_Iterable[str]] = ..., worth: _Optional[_Iterable[int]] = ..., void_reason: _Optional[str] = ..., absent: _Optional[_Iterable[str]] = ..., ruled: _Optional[bool] = ...) -> None: ...

class Placed(_message.Message):
    __slots__ = ("player_id", "rank", "points", "wins", "opposition", "worth", "games", "tie_breaks", "decided_by", "status", "stage", "rating")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    OPPOSITION_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAKS_FIELD_NUMBER: _ClassVar[int]
    DECIDED_BY_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    rank: int
    points: int
    wins: int
    opposition: int
    worth: int
    games: int
    tie_breaks: _containers.RepeatedScalarFieldContainer[float]
    decided_by: str
    status: str
    stage: int
    rating: Rating
    def __init__(self, player_id: _Optional[str] = ..., rank: _Optional[int] = ..., points: _Optional[int] = ..., wins: _Optional[int] = ..., opposition: _Optional[int] = ..., worth: _Optional[int] = ..., games: _Optional[int] = ..., tie_breaks: _Optional[_Iterable[float]] = ..., decided_by: _Optional[str] = ..., status: _Optional[str] = ..., stage: _Optional[int] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...

class TournamentClosing(_message.Message):
    __slots__ = ("dice_secret", "cancel_reason", "renewed_secrets")
    DICE_SECRET_FIELD_NUMBER: _ClassVar[int]
    CANCEL_REASON_FIELD_NUMBER: _ClassVar[int]
    RENEWED_SECRETS_FIELD_NUMBER: _ClassVar[int]
    dice_secret: bytes
    cancel_reason: str
    renewed_secrets: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, dice_secret: _Optional[bytes] = ..., cancel_reason: _Optional[str] = ..., renewed_secrets: _Optional[_Iterable[bytes]] = ...) -> None: ...
