from rentier.v1 import play_pb2 as _play_pb2
from rentier.v1 import position_pb2 as _position_pb2
from rentier.v1 import watch_pb2 as _watch_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListBotsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListBotsResponse(_message.Message):
    __slots__ = ("bots", "host_keys")
    BOTS_FIELD_NUMBER: _ClassVar[int]
    HOST_KEYS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[HostedBot]
    host_keys: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, bots: _Optional[_Iterable[_Union[HostedBot, _Mapping]]] = ..., host_keys: _Optional[_Iterable[bytes]] = ...) -> None: ...

class HostedBot(_message.Message):
    __slots__ = ("name", "code_hash", "house")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CODE_HASH_FIELD_NUMBER: _ClassVar[int]
    HOUSE_FIELD_NUMBER: _ClassVar[int]
    name: str
    code_hash: bytes
    house: bool
    def __init__(self, name: _Optional[str] = ..., code_hash: _Optional[bytes] = ..., house: _Optional[bool] = ...) -> None: ...

class ImportGameRequest(_message.Message):
    __slots__ = ("game_id", "entries")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, game_id: _Optional[str] = ..., entries: _Optional[_Iterable[bytes]] = ...) -> None: ...

class ImportGameResponse(_message.Message):
    __slots__ = ("existed",)
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    existed: bool
    def __init__(self, existed: _Optional[bool] = ...) -> None: ...

class PerformRequest(_message.Message):
    __slots__ = ("partition", "actions", "player_ids", "listener", "call")
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_IDS_FIELD_NUMBER: _ClassVar[int]
    LISTENER_FIELD_NUMBER: _ClassVar[int]
    CALL_FIELD_NUMBER: _ClassVar[int]
    partition: int
    actions: _containers.RepeatedCompositeFieldContainer[_play_pb2.Action]
    player_ids: _containers.RepeatedScalarFieldContainer[str]
    listener: str
    call: int
    def __init__(self, partition: _Optional[int] = ..., actions: _Optional[_Iterable[_Union[_play_pb2.Action, _Mapping]]] = ..., player_ids: _Optional[_Iterable[str]] = ..., listener: _Optional[str] = ..., call: _Optional[int] = ...) -> None: ...

class PerformResponse(_message.Message):
    __slots__ = ("outcomes", "receipts", "tables")
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    outcomes: _containers.RepeatedCompositeFieldContainer[_play_pb2.Outcome]
    receipts: _containers.RepeatedScalarFieldContainer[bytes]
    tables: _containers.RepeatedCompositeFieldContainer[TableNews]
    def __init__(self, outcomes: _Optional[_Iterable[_Union[_play_pb2.Outcome, _Mapping]]] = ..., receipts: _Optional[_Iterable[bytes]] = ..., tables: _Optional[_Iterable[_Union[TableNews, _Mapping]]] = ...) -> None: ...

class AttendRequest(_message.Message):
    __slots__ = ("partition", "listener", "first", "arrived", "left", "watched", "unwatched", "followed", "gateway", "moved")
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    LISTENER_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    ARRIVED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    WATCHED_FIELD_NUMBER: _ClassVar[int]
    UNWATCHED_FIELD_NUMBER: _ClassVar[int]
    FOLLOWED_FIELD_NUMBER: _ClassVar[int]
    GATEWAY_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    partition: int
    listener: str
    first: bool
    arrived: _containers.RepeatedCompositeFieldContainer[Attendee]
    left: _containers.RepeatedCompositeFieldContainer[Attendee]
    watched: _containers.RepeatedScalarFieldContainer[str]
    unwatched: _containers.RepeatedScalarFieldContainer[str]
    followed: _containers.RepeatedScalarFieldContainer[str]
    gateway: str
    moved: bool
    def __init__(self, partition: _Optional[int] = ..., listener: _Optional[str] = ..., first: _Optional[bool] = ..., arrived: _Optional[_Iterable[_Union[Attendee, _Mapping]]] = ..., left: _Optional[_Iterable[_Union[Attendee, _Mapping]]] = ..., watched: _Optional[_Iterable[str]] = ..., unwatched: _Optional[_Iterable[str]] = ..., followed: _Optional[_Iterable[str]] = ..., gateway: _Optional[str] = ..., moved: _Optional[bool] = ...) -> None: ...

class Attendee(_message.Message):
    __slots__ = ("player_id", "event_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    event_id: str
    def __init__(self, player_id: _Optional[str] = ..., event_id: _Optional[str] = ...) -> None: ...

class AttendResponse(_message.Message):
    __slots__ = ("lost", "owner")
    LOST_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    lost: bool
    owner: str
    def __init__(self, lost: _Optional[bool] = ..., owner: _Optional[str] = ...) -> None: ...

class ListenRequest(_message.Message):
    __slots__ = ("partition", "listener", "call", "wait_ms")
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    LISTENER_FIELD_NUMBER: _ClassVar[int]
    CALL_FIELD_NUMBER: _ClassVar[int]
    WAIT_MS_FIELD_NUMBER: _ClassVar[int]
    partition: int
    listener: str
    call: int
    wait_ms: int
    def __init__(self, partition: _Optional[int] = ..., listener: _Optional[str] = ..., call: _Optional[int] = ..., wait_ms: _Optional[int] = ...) -> None: ...

class ListenResponse(_message.Message):
    __slots__ = ("tables", "lost", "seatings")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    SEATINGS_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableNews]
    lost: bool
    seatings: _containers.RepeatedCompositeFieldContainer[Seating]
    def __init__(self, tables: _Optional[_Iterable[_Union[TableNews, _Mapping]]] = ..., lost: _Optional[bool] = ..., seatings: _Optional[_Iterable[_Union[Seating, _Mapping]]] = ...) -> None: ...

class Seating(_message.Message):
    __slots__ = ("player_id", "game_id", "is_new")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    IS_NEW_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    game_id: str
    is_new: bool
    def __init__(self, player_id: _Optional[str] = ..., game_id: _Optional[str] = ..., is_new: _Optional[bool] = ...) -> None: ...

class ReportSeatingsRequest(_message.Message):
    __slots__ = ("partition", "seated", "ended", "moved")
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    SEATED_FIELD_NUMBER: _ClassVar[int]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    partition: int
    seated: _containers.RepeatedCompositeFieldContainer[Seating]
    ended: _containers.RepeatedCompositeFieldContainer[Seating]
    moved: bool
    def __init__(self, partition: _Optional[int] = ..., seated: _Optional[_Iterable[_Union[Seating, _Mapping]]] = ..., ended: _Optional[_Iterable[_Union[Seating, _Mapping]]] = ..., moved: _Optional[bool] = ...) -> None: ...

class ReportSeatingsResponse(_message.Message):
    __slots__ = ("owner",)
    OWNER_FIELD_NUMBER: _ClassVar[int]
    owner: str
    def __init__(self, owner: _Optional[str] = ...) -> None: ...

class SendHeartbeatRequest(_message.Message):
    __slots__ = ("partition",)
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    partition: int
    def __init__(self, partition: _Optional[int] = ...) -> None: ...

class SendHeartbeatResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Member(_message.Message):
    __slots__ = ("id", "owned_partition")
    ID_FIELD_NUMBER: _ClassVar[int]
    OWNED_PARTITION_FIELD_NUMBER: _ClassVar[int]
    id: str
    owned_partition: int
    def __init__(self, id: _Optional[str] = ..., owned_partition: _Optional[int] = ...) -> None: ...

class CheckInRequest(_message.Message):
    __slots__ = ("partition", "member", "coordinator", "version")
    PARTITION_FIELD_NUMBER: _ClassVar[int]
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    COORDINATOR_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    partition: int
    member: Member
    coordinator: str
    version: int
    def __init__(self, partition: _Optional[int] = ..., member: _Optional[_Union[Member, _Mapping]] = ..., coordinator: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class CheckInResponse(_message.Message):
    __slots__ = ("coordinator", "version", "whole", "joined", "left")
    COORDINATOR_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    JOINED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    coordinator: str
    version: int
    whole: bool
    joined: _containers.RepeatedCompositeFieldContainer[Member]
    left: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, coordinator: _Optional[str] = ..., version: _Optional[int] = ..., whole: _Optional[bool] = ..., joined: _Optional[_Iterable[_Union[Member, _Mapping]]] = ..., left: _Optional[_Iterable[str]] = ...) -> None: ...

class TableNews(_message.Message):
    __slots__ = ("game_id", "next_seq", "entries", "position", "over", "seats", "time_ms", "encoded_position", "serial", "nobody_asked", "all_seats")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEQ_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    ENCODED_POSITION_FIELD_NUMBER: _ClassVar[int]
    SERIAL_FIELD_NUMBER: _ClassVar[int]
    NOBODY_ASKED_FIELD_NUMBER: _ClassVar[int]
    ALL_SEATS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    next_seq: int
    entries: _containers.RepeatedScalarFieldContainer[bytes]
    position: _position_pb2.Position
    over: bool
    seats: _containers.RepeatedCompositeFieldContainer[SeatNews]
    time_ms: int
    encoded_position: bytes
    serial: int
    nobody_asked: bool
    all_seats: bool
    def __init__(self, game_id: _Optional[str] = ..., next_seq: _Optional[int] = ..., entries: _Optional[_Iterable[bytes]] = ..., position: _Optional[_Union[_position_pb2.Position, _Mapping]] = ..., over: _Optional[bool] = ..., seats: _Optional[_Iterable[_Union[SeatNews, _Mapping]]] = ..., time_ms: _Optional[int] = ..., encoded_position: _Optional[bytes] = ..., serial: _Optional[int] = ..., nobody_asked: _Optional[bool] = ..., all_seats: _Optional[bool] = ...) -> None: ...

class SeatNews(_message.Message):
    __slots__ = ("player_id", "seat", "prompt", "version", "encoded_prompt")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    ENCODED_PROMPT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    seat: int
    prompt: _play_pb2.Prompt
    version: str
    encoded_prompt: bytes
    def __init__(self, player_id: _Optional[str] = ..., seat: _Optional[int] = ..., prompt: _Optional[_Union[_play_pb2.Prompt, _Mapping]] = ..., version: _Optional[str] = ..., encoded_prompt: _Optional[bytes] = ...) -> None: ...
