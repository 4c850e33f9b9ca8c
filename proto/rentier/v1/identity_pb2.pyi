from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ROLE_UNSPECIFIED: _ClassVar[Role]
    ROLE_SPECTATOR: _ClassVar[Role]
    ROLE_PLAYER: _ClassVar[Role]
    ROLE_DIRECTOR: _ClassVar[Role]
    ROLE_OPERATOR: _ClassVar[Role]
ROLE_UNSPECIFIED: Role
ROLE_SPECTATOR: Role
ROLE_PLAYER: Role
ROLE_DIRECTOR: Role
ROLE_OPERATOR: Role

class Grant(_message.Message):
    __slots__ = ("token_id", "role", "event_id", "player_id", "name", "expires_ms", "renewable")
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    RENEWABLE_FIELD_NUMBER: _ClassVar[int]
    token_id: str
    role: Role
    event_id: str
    player_id: str
    name: str
    expires_ms: int
    renewable: bool
    def __init__(self, token_id: _Optional[str] = ..., role: _Optional[_Union[Role, str]] = ..., event_id: _Optional[str] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ..., expires_ms: _Optional[int] = ..., renewable: _Optional[bool] = ...) -> None: ...

class RegisterRequest(_message.Message):
    __slots__ = ("request_id", "code", "name", "email", "nonce")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    NONCE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    code: str
    name: str
    email: str
    nonce: bytes
    def __init__(self, request_id: _Optional[str] = ..., code: _Optional[str] = ..., name: _Optional[str] = ..., email: _Optional[str] = ..., nonce: _Optional[bytes] = ...) -> None: ...

class RegisterResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[Grant, _Mapping]] = ...) -> None: ...

class GetGrantRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetGrantResponse(_message.Message):
    __slots__ = ("grant",)
    GRANT_FIELD_NUMBER: _ClassVar[int]
    grant: Grant
    def __init__(self, grant: _Optional[_Union[Grant, _Mapping]] = ...) -> None: ...

class IssueTokenRequest(_message.Message):
    __slots__ = ("role", "event_id", "name", "player_id", "life_s", "fixed_life")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    LIFE_S_FIELD_NUMBER: _ClassVar[int]
    FIXED_LIFE_FIELD_NUMBER: _ClassVar[int]
    role: Role
    event_id: str
    name: str
    player_id: str
    life_s: int
    fixed_life: bool
    def __init__(self, role: _Optional[_Union[Role, str]] = ..., event_id: _Optional[str] = ..., name: _Optional[str] = ..., player_id: _Optional[str] = ..., life_s: _Optional[int] = ..., fixed_life: _Optional[bool] = ...) -> None: ...

class IssueTokenResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[Grant, _Mapping]] = ...) -> None: ...

class RenewTokenRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RenewTokenResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[Grant, _Mapping]] = ...) -> None: ...

class RevokeTokenRequest(_message.Message):
    __slots__ = ("token", "token_id", "player_id", "event_id")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    token: str
    token_id: str
    player_id: str
    event_id: str
    def __init__(self, token: _Optional[str] = ..., token_id: _Optional[str] = ..., player_id: _Optional[str] = ..., event_id: _Optional[str] = ...) -> None: ...

class RevokeTokenResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ErasePlayerRequest(_message.Message):
    __slots__ = ("player_id", "event_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    event_id: str
    def __init__(self, player_id: _Optional[str] = ..., event_id: _Optional[str] = ...) -> None: ...

class ErasePlayerResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
