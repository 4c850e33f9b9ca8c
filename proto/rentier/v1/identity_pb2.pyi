from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ROLE_UNSPECIFIED: _ClassVar[Role]
    ROLE_SPECTATOR: _ClassVar[Role]
    ROLE_PLAYER: _ClassVar[Role]
    ROLE_DIRECTOR: _ClassVar[Role]
    ROLE_OPERATOR: _ClassVar[Role]

class TokenState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOKEN_STATE_UNSPECIFIED: _ClassVar[TokenState]
    TOKEN_STATE_VALID: _ClassVar[TokenState]
    TOKEN_STATE_EXPIRED: _ClassVar[TokenState]
    TOKEN_STATE_REVOKED: _ClassVar[TokenState]
    TOKEN_STATE_SECRET_REPLACED: _ClassVar[TokenState]
ROLE_UNSPECIFIED: Role
ROLE_SPECTATOR: Role
ROLE_PLAYER: Role
ROLE_DIRECTOR: Role
ROLE_OPERATOR: Role
TOKEN_STATE_UNSPECIFIED: TokenState
TOKEN_STATE_VALID: TokenState
TOKEN_STATE_EXPIRED: TokenState
TOKEN_STATE_REVOKED: TokenState
TOKEN_STATE_SECRET_REPLACED: TokenState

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
    __slots__ = ("token", "token_id", "player_id", "untraced", "event_id", "successor", "dry_run", "force")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    UNTRACED_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    SUCCESSOR_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    token: str
    token_id: str
    player_id: str
    untraced: bool
    event_id: str
    successor: str
    dry_run: bool
    force: bool
    def __init__(self, token: _Optional[str] = ..., token_id: _Optional[str] = ..., player_id: _Optional[str] = ..., untraced: _Optional[bool] = ..., event_id: _Optional[str] = ..., successor: _Optional[str] = ..., dry_run: _Optional[bool] = ..., force: _Optional[bool] = ...) -> None: ...

class RevocationReport(_message.Message):
    __slots__ = ("links", "other_tokens", "webhooks", "links_kept", "may_have_untraced")
    LINKS_FIELD_NUMBER: _ClassVar[int]
    OTHER_TOKENS_FIELD_NUMBER: _ClassVar[int]
    WEBHOOKS_FIELD_NUMBER: _ClassVar[int]
    LINKS_KEPT_FIELD_NUMBER: _ClassVar[int]
    MAY_HAVE_UNTRACED_FIELD_NUMBER: _ClassVar[int]
    links: int
    other_tokens: int
    webhooks: int
    links_kept: int
    may_have_untraced: bool
    def __init__(self, links: _Optional[int] = ..., other_tokens: _Optional[int] = ..., webhooks: _Optional[int] = ..., links_kept: _Optional[int] = ..., may_have_untraced: _Optional[bool] = ...) -> None: ...

class RevokeTokenResponse(_message.Message):
    __slots__ = ("report", "token_id", "event_id", "successor_id")
    REPORT_FIELD_NUMBER: _ClassVar[int]
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    SUCCESSOR_ID_FIELD_NUMBER: _ClassVar[int]
    report: RevocationReport
    token_id: str
    event_id: str
    successor_id: str
    def __init__(self, report: _Optional[_Union[RevocationReport, _Mapping]] = ..., token_id: _Optional[str] = ..., event_id: _Optional[str] = ..., successor_id: _Optional[str] = ...) -> None: ...

class ListTokensRequest(_message.Message):
    __slots__ = ("event_id", "player_id", "issuer_id", "include_ended", "page_size", "page_token")
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    ISSUER_ID_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_ENDED_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    player_id: str
    issuer_id: str
    include_ended: bool
    page_size: int
    page_token: str
    def __init__(self, event_id: _Optional[str] = ..., player_id: _Optional[str] = ..., issuer_id: _Optional[str] = ..., include_ended: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTokensResponse(_message.Message):
    __slots__ = ("tokens", "next_page_token")
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedCompositeFieldContainer[ListedToken]
    next_page_token: str
    def __init__(self, tokens: _Optional[_Iterable[_Union[ListedToken, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListedToken(_message.Message):
    __slots__ = ("grant", "state", "issued_ms", "issuer_id", "issuer_name", "untraced", "successor_id", "from_code")
    GRANT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    ISSUED_MS_FIELD_NUMBER: _ClassVar[int]
    ISSUER_ID_FIELD_NUMBER: _ClassVar[int]
    ISSUER_NAME_FIELD_NUMBER: _ClassVar[int]
    UNTRACED_FIELD_NUMBER: _ClassVar[int]
    SUCCESSOR_ID_FIELD_NUMBER: _ClassVar[int]
    FROM_CODE_FIELD_NUMBER: _ClassVar[int]
    grant: Grant
    state: TokenState
    issued_ms: int
    issuer_id: str
    issuer_name: str
    untraced: bool
    successor_id: str
    from_code: bool
    def __init__(self, grant: _Optional[_Union[Grant, _Mapping]] = ..., state: _Optional[_Union[TokenState, str]] = ..., issued_ms: _Optional[int] = ..., issuer_id: _Optional[str] = ..., issuer_name: _Optional[str] = ..., untraced: _Optional[bool] = ..., successor_id: _Optional[str] = ..., from_code: _Optional[bool] = ...) -> None: ...

class ReplaceCodeRequest(_message.Message):
    __slots__ = ("event_id",)
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    def __init__(self, event_id: _Optional[str] = ...) -> None: ...

class ReplaceCodeResponse(_message.Message):
    __slots__ = ("code",)
    CODE_FIELD_NUMBER: _ClassVar[int]
    code: str
    def __init__(self, code: _Optional[str] = ...) -> None: ...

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
