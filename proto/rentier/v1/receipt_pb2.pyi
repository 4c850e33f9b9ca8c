from rentier.v1 import commands_pb2 as _commands_pb2
from rentier.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Receipt(_message.Message):
    __slots__ = ("claim", "path", "host_key", "signature", "last_record")
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    HOST_KEY_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    LAST_RECORD_FIELD_NUMBER: _ClassVar[int]
    claim: bytes
    path: _containers.RepeatedScalarFieldContainer[bytes]
    host_key: bytes
    signature: bytes
    last_record: bytes
    def __init__(self, claim: _Optional[bytes] = ..., path: _Optional[_Iterable[bytes]] = ..., host_key: _Optional[bytes] = ..., signature: _Optional[bytes] = ..., last_record: _Optional[bytes] = ...) -> None: ...

class Claim(_message.Message):
    __slots__ = ("game_id", "seq", "hash", "seat", "command_id", "command", "command_seq", "then", "orders")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    SEQ_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    COMMAND_ID_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    COMMAND_SEQ_FIELD_NUMBER: _ClassVar[int]
    THEN_FIELD_NUMBER: _ClassVar[int]
    ORDERS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    seq: int
    hash: bytes
    seat: int
    command_id: str
    command: _commands_pb2.Command
    command_seq: int
    then: _containers.RepeatedCompositeFieldContainer[_commands_pb2.Command]
    orders: _game_pb2.StandingOrders
    def __init__(self, game_id: _Optional[str] = ..., seq: _Optional[int] = ..., hash: _Optional[bytes] = ..., seat: _Optional[int] = ..., command_id: _Optional[str] = ..., command: _Optional[_Union[_commands_pb2.Command, _Mapping]] = ..., command_seq: _Optional[int] = ..., then: _Optional[_Iterable[_Union[_commands_pb2.Command, _Mapping]]] = ..., orders: _Optional[_Union[_game_pb2.StandingOrders, _Mapping]] = ...) -> None: ...
