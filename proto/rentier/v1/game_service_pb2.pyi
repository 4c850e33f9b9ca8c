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
