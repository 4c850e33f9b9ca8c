from rentier.v1 import act_pb2 as _act_pb2
from rentier.v1 import game_pb2 as _game_pb2
from rentier.v1 import game_service_pb2 as _game_service_pb2
from rentier.v1 import position_pb2 as _position_pb2
from rentier.v1 import tournament_pb2 as _tournament_pb2
from rentier.v1 import tournament_service_pb2 as _tournament_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Setup(_message.Message):
    __slots__ = ("name", "rules", "max_rounds", "clock", "private", "pseudonyms", "bots", "seed", "edition", "edition_toml", "options")
    NAME_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    PSEUDONYMS_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    EDITION_FIELD_NUMBER: _ClassVar[int]
    EDITION_TOML_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    name: str
    rules: str
    max_rounds: int
    clock: _game_pb2.Clock
    private: bool
    pseudonyms: bool
    bots: _containers.RepeatedScalarFieldContainer[str]
    seed: str
    edition: str
    edition_toml: str
    options: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., rules: _Optional[str] = ..., max_rounds: _Optional[int] = ..., clock: _Optional[_Union[_game_pb2.Clock, _Mapping]] = ..., private: _Optional[bool] = ..., pseudonyms: _Optional[bool] = ..., bots: _Optional[_Iterable[str]] = ..., seed: _Optional[str] = ..., edition: _Optional[str] = ..., edition_toml: _Optional[str] = ..., options: _Optional[_Iterable[str]] = ...) -> None: ...

class CreateGameRequest(_message.Message):
    __slots__ = ("request_id", "setup", "seats", "nonce", "reserved_name")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    NONCE_FIELD_NUMBER: _ClassVar[int]
    RESERVED_NAME_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    setup: Setup
    seats: int
    nonce: bytes
    reserved_name: str
    def __init__(self, request_id: _Optional[str] = ..., setup: _Optional[_Union[Setup, _Mapping]] = ..., seats: _Optional[int] = ..., nonce: _Optional[bytes] = ..., reserved_name: _Optional[str] = ...) -> None: ...

class CreateGameResponse(_message.Message):
    __slots__ = ("game_id", "event_id", "code")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    event_id: str
    code: str
    def __init__(self, game_id: _Optional[str] = ..., event_id: _Optional[str] = ..., code: _Optional[str] = ...) -> None: ...

class JoinGameRequest(_message.Message):
    __slots__ = ("game_id", "code", "name", "nonce")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NONCE_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    code: str
    name: str
    nonce: bytes
    def __init__(self, game_id: _Optional[str] = ..., code: _Optional[str] = ..., name: _Optional[str] = ..., nonce: _Optional[bytes] = ...) -> None: ...

class JoinGameResponse(_message.Message):
    __slots__ = ("game_id", "seat", "position", "next_seq")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seat: int
    position: _position_pb2.Position
    next_seq: int
    def __init__(self, game_id: _Optional[str] = ..., seat: _Optional[int] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ..., next_seq: _Optional[int] = ...) -> None: ...

class CreateTournamentRequest(_message.Message):
    __slots__ = ("request_id", "setup", "rounds", "seats", "format", "points", "tie_breaks", "regulations", "registration_closed", "why")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAKS_FIELD_NUMBER: _ClassVar[int]
    REGULATIONS_FIELD_NUMBER: _ClassVar[int]
    REGISTRATION_CLOSED_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    setup: Setup
    rounds: int
    seats: int
    format: str
    points: _containers.RepeatedCompositeFieldContainer[_tournament_pb2.PointsTable]
    tie_breaks: _containers.RepeatedScalarFieldContainer[str]
    regulations: _tournament_pb2.Regulations
    registration_closed: bool
    why: str
    def __init__(self, request_id: _Optional[str] = ..., setup: _Optional[_Union[Setup, _Mapping]] = ..., rounds: _Optional[int] = ..., seats: _Optional[int] = ..., format: _Optional[str] = ..., points: _Optional[_Iterable[_Union[_tournament_pb2.PointsTable, _Mapping]]] = ..., tie_breaks: _Optional[_Iterable[str]] = ..., regulations: _Optional[_Union[_tournament_pb2.Regulations, _Mapping]] = ..., registration_closed: _Optional[bool] = ..., why: _Optional[str] = ...) -> None: ...

class CreateTournamentResponse(_message.Message):
    __slots__ = ("tournament_id", "code")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    code: str
    def __init__(self, tournament_id: _Optional[str] = ..., code: _Optional[str] = ...) -> None: ...

class CheckTournamentRequest(_message.Message):
    __slots__ = ("tournament", "signups")
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    SIGNUPS_FIELD_NUMBER: _ClassVar[int]
    tournament: CreateTournamentRequest
    signups: _containers.RepeatedCompositeFieldContainer[_act_pb2.Signup]
    def __init__(self, tournament: _Optional[_Union[CreateTournamentRequest, _Mapping]] = ..., signups: _Optional[_Iterable[_Union[_act_pb2.Signup, _Mapping]]] = ...) -> None: ...

class CheckTournamentResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class EnterTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "code", "name", "nonce")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NONCE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    code: str
    name: str
    nonce: bytes
    def __init__(self, tournament_id: _Optional[str] = ..., code: _Optional[str] = ..., name: _Optional[str] = ..., nonce: _Optional[bytes] = ...) -> None: ...

class EnterTournamentResponse(_message.Message):
    __slots__ = ("tournament_id", "entrant")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    tournament_id: str
    entrant: _game_pb2.Seat
    def __init__(self, tournament_id: _Optional[str] = ..., entrant: _Optional[_Union[_game_pb2.Seat, _Mapping]] = ...) -> None: ...
