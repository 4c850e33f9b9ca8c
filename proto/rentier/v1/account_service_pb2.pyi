from rentier.v1 import identity_pb2 as _identity_pb2
from rentier.v1 import webhook_pb2 as _webhook_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Player(_message.Message):
    __slots__ = ("player_id", "name", "email", "event_id", "created_ms")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    CREATED_MS_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    name: str
    email: str
    event_id: str
    created_ms: int
    def __init__(self, player_id: _Optional[str] = ..., name: _Optional[str] = ..., email: _Optional[str] = ..., event_id: _Optional[str] = ..., created_ms: _Optional[int] = ...) -> None: ...

class Claims(_message.Message):
    __slots__ = ("token_id", "role", "event_id", "game_id", "player_id", "name", "issued_ms", "expires_ms", "renewed_ms", "renewable", "issuer_id", "untraced")
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ISSUED_MS_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
    RENEWED_MS_FIELD_NUMBER: _ClassVar[int]
    RENEWABLE_FIELD_NUMBER: _ClassVar[int]
    ISSUER_ID_FIELD_NUMBER: _ClassVar[int]
    UNTRACED_FIELD_NUMBER: _ClassVar[int]
    token_id: str
    role: _identity_pb2.Role
    event_id: str
    game_id: str
    player_id: str
    name: str
    issued_ms: int
    expires_ms: int
    renewed_ms: int
    renewable: bool
    issuer_id: str
    untraced: bool
    def __init__(self, token_id: _Optional[str] = ..., role: _Optional[_Union[_identity_pb2.Role, str]] = ..., event_id: _Optional[str] = ..., game_id: _Optional[str] = ..., player_id: _Optional[str] = ..., name: _Optional[str] = ..., issued_ms: _Optional[int] = ..., expires_ms: _Optional[int] = ..., renewed_ms: _Optional[int] = ..., renewable: _Optional[bool] = ..., issuer_id: _Optional[str] = ..., untraced: _Optional[bool] = ...) -> None: ...

class Issuance(_message.Message):
    __slots__ = ("claims", "made_ms", "holders", "secret_id")
    class Holder(_message.Message):
        __slots__ = ("player_id", "expires_ms")
        PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
        EXPIRES_MS_FIELD_NUMBER: _ClassVar[int]
        player_id: str
        expires_ms: int
        def __init__(self, player_id: _Optional[str] = ..., expires_ms: _Optional[int] = ...) -> None: ...
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    MADE_MS_FIELD_NUMBER: _ClassVar[int]
    HOLDERS_FIELD_NUMBER: _ClassVar[int]
    SECRET_ID_FIELD_NUMBER: _ClassVar[int]
    claims: Claims
    made_ms: int
    holders: _containers.RepeatedCompositeFieldContainer[Issuance.Holder]
    secret_id: bytes
    def __init__(self, claims: _Optional[_Union[Claims, _Mapping]] = ..., made_ms: _Optional[int] = ..., holders: _Optional[_Iterable[_Union[Issuance.Holder, _Mapping]]] = ..., secret_id: _Optional[bytes] = ...) -> None: ...

class DelegateTokenRequest(_message.Message):
    __slots__ = ("issuer", "wanted")
    ISSUER_FIELD_NUMBER: _ClassVar[int]
    WANTED_FIELD_NUMBER: _ClassVar[int]
    issuer: Claims
    wanted: _identity_pb2.IssueTokenRequest
    def __init__(self, issuer: _Optional[_Union[Claims, _Mapping]] = ..., wanted: _Optional[_Union[_identity_pb2.IssueTokenRequest, _Mapping]] = ...) -> None: ...

class DelegateTokenResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: _identity_pb2.Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[_identity_pb2.Grant, _Mapping]] = ...) -> None: ...

class IssueLinksRequest(_message.Message):
    __slots__ = ("issuer", "event_id", "players")
    ISSUER_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    issuer: Claims
    event_id: str
    players: _containers.RepeatedCompositeFieldContainer[Player]
    def __init__(self, issuer: _Optional[_Union[Claims, _Mapping]] = ..., event_id: _Optional[str] = ..., players: _Optional[_Iterable[_Union[Player, _Mapping]]] = ...) -> None: ...

class IssueLinksResponse(_message.Message):
    __slots__ = ("tokens",)
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tokens: _Optional[_Iterable[str]] = ...) -> None: ...

class RenewRequest(_message.Message):
    __slots__ = ("claims",)
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    claims: Claims
    def __init__(self, claims: _Optional[_Union[Claims, _Mapping]] = ...) -> None: ...

class RenewResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: _identity_pb2.Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[_identity_pb2.Grant, _Mapping]] = ...) -> None: ...

class NoteTokensRequest(_message.Message):
    __slots__ = ("tokens",)
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    tokens: _containers.RepeatedCompositeFieldContainer[Claims]
    def __init__(self, tokens: _Optional[_Iterable[_Union[Claims, _Mapping]]] = ...) -> None: ...

class NoteTokensResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class WithdrawCodeRequest(_message.Message):
    __slots__ = ("event_id", "number")
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    number: int
    def __init__(self, event_id: _Optional[str] = ..., number: _Optional[int] = ...) -> None: ...

class WithdrawCodeResponse(_message.Message):
    __slots__ = ("revocation",)
    REVOCATION_FIELD_NUMBER: _ClassVar[int]
    revocation: Revocation
    def __init__(self, revocation: _Optional[_Union[Revocation, _Mapping]] = ...) -> None: ...

class RegisterPlayerRequest(_message.Message):
    __slots__ = ("player",)
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    player: Player
    def __init__(self, player: _Optional[_Union[Player, _Mapping]] = ...) -> None: ...

class RegisterPlayerResponse(_message.Message):
    __slots__ = ("token", "grant")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    GRANT_FIELD_NUMBER: _ClassVar[int]
    token: str
    grant: _identity_pb2.Grant
    def __init__(self, token: _Optional[str] = ..., grant: _Optional[_Union[_identity_pb2.Grant, _Mapping]] = ...) -> None: ...

class ListPlayersRequest(_message.Message):
    __slots__ = ("event_id", "page_size", "page_token")
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    page_size: int
    page_token: str
    def __init__(self, event_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPlayersResponse(_message.Message):
    __slots__ = ("players", "next_page_token")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[Player]
    next_page_token: str
    def __init__(self, players: _Optional[_Iterable[_Union[Player, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Revocation(_message.Message):
    __slots__ = ("token_id", "player_id", "untraced", "codes", "expired_ms", "event_id", "before_ms", "until_ms", "made_ms", "outside_before_ms", "links_before_ms", "others_before_ms", "successor_id")
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    UNTRACED_FIELD_NUMBER: _ClassVar[int]
    CODES_FIELD_NUMBER: _ClassVar[int]
    EXPIRED_MS_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    BEFORE_MS_FIELD_NUMBER: _ClassVar[int]
    UNTIL_MS_FIELD_NUMBER: _ClassVar[int]
    MADE_MS_FIELD_NUMBER: _ClassVar[int]
    OUTSIDE_BEFORE_MS_FIELD_NUMBER: _ClassVar[int]
    LINKS_BEFORE_MS_FIELD_NUMBER: _ClassVar[int]
    OTHERS_BEFORE_MS_FIELD_NUMBER: _ClassVar[int]
    SUCCESSOR_ID_FIELD_NUMBER: _ClassVar[int]
    token_id: str
    player_id: str
    untraced: bool
    codes: int
    expired_ms: int
    event_id: str
    before_ms: int
    until_ms: int
    made_ms: int
    outside_before_ms: int
    links_before_ms: int
    others_before_ms: int
    successor_id: str
    def __init__(self, token_id: _Optional[str] = ..., player_id: _Optional[str] = ..., untraced: _Optional[bool] = ..., codes: _Optional[int] = ..., expired_ms: _Optional[int] = ..., event_id: _Optional[str] = ..., before_ms: _Optional[int] = ..., until_ms: _Optional[int] = ..., made_ms: _Optional[int] = ..., outside_before_ms: _Optional[int] = ..., links_before_ms: _Optional[int] = ..., others_before_ms: _Optional[int] = ..., successor_id: _Optional[str] = ...) -> None: ...

class RevokeRequest(_message.Message):
    __slots__ = ("token_id", "player_id", "token", "untraced", "event_id", "remaining_ms", "successor", "dry_run", "only_if_on_record")
    TOKEN_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    UNTRACED_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    REMAINING_MS_FIELD_NUMBER: _ClassVar[int]
    SUCCESSOR_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    ONLY_IF_ON_RECORD_FIELD_NUMBER: _ClassVar[int]
    token_id: str
    player_id: str
    token: Claims
    untraced: bool
    event_id: str
    remaining_ms: int
    successor: Claims
    dry_run: bool
    only_if_on_record: bool
    def __init__(self, token_id: _Optional[str] = ..., player_id: _Optional[str] = ..., token: _Optional[_Union[Claims, _Mapping]] = ..., untraced: _Optional[bool] = ..., event_id: _Optional[str] = ..., remaining_ms: _Optional[int] = ..., successor: _Optional[_Union[Claims, _Mapping]] = ..., dry_run: _Optional[bool] = ..., only_if_on_record: _Optional[bool] = ...) -> None: ...

class RevokeResponse(_message.Message):
    __slots__ = ("revocation", "report")
    REVOCATION_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    revocation: Revocation
    report: _identity_pb2.RevocationReport
    def __init__(self, revocation: _Optional[_Union[Revocation, _Mapping]] = ..., report: _Optional[_Union[_identity_pb2.RevocationReport, _Mapping]] = ...) -> None: ...

class ListRevocationsRequest(_message.Message):
    __slots__ = ("after_ms", "wait")
    AFTER_MS_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    after_ms: int
    wait: bool
    def __init__(self, after_ms: _Optional[int] = ..., wait: _Optional[bool] = ...) -> None: ...

class ListRevocationsResponse(_message.Message):
    __slots__ = ("revocations", "more", "now_ms")
    REVOCATIONS_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    NOW_MS_FIELD_NUMBER: _ClassVar[int]
    revocations: _containers.RepeatedCompositeFieldContainer[Revocation]
    more: bool
    now_ms: int
    def __init__(self, revocations: _Optional[_Iterable[_Union[Revocation, _Mapping]]] = ..., more: _Optional[bool] = ..., now_ms: _Optional[int] = ...) -> None: ...

class EraseRequest(_message.Message):
    __slots__ = ("player_id", "event_id", "only_if_on_record")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    ONLY_IF_ON_RECORD_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    event_id: str
    only_if_on_record: bool
    def __init__(self, player_id: _Optional[str] = ..., event_id: _Optional[str] = ..., only_if_on_record: _Optional[bool] = ...) -> None: ...

class EraseResponse(_message.Message):
    __slots__ = ("revocation", "had_account", "event_id")
    REVOCATION_FIELD_NUMBER: _ClassVar[int]
    HAD_ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    revocation: Revocation
    had_account: bool
    event_id: str
    def __init__(self, revocation: _Optional[_Union[Revocation, _Mapping]] = ..., had_account: _Optional[bool] = ..., event_id: _Optional[str] = ...) -> None: ...

class SaveWebhookRequest(_message.Message):
    __slots__ = ("webhook", "maker")
    WEBHOOK_FIELD_NUMBER: _ClassVar[int]
    MAKER_FIELD_NUMBER: _ClassVar[int]
    webhook: _webhook_pb2.Webhook
    maker: Claims
    def __init__(self, webhook: _Optional[_Union[_webhook_pb2.Webhook, _Mapping]] = ..., maker: _Optional[_Union[Claims, _Mapping]] = ...) -> None: ...

class SaveWebhookResponse(_message.Message):
    __slots__ = ("webhook",)
    WEBHOOK_FIELD_NUMBER: _ClassVar[int]
    webhook: _webhook_pb2.Webhook
    def __init__(self, webhook: _Optional[_Union[_webhook_pb2.Webhook, _Mapping]] = ...) -> None: ...

class FindWebhooksRequest(_message.Message):
    __slots__ = ("owner",)
    OWNER_FIELD_NUMBER: _ClassVar[int]
    owner: str
    def __init__(self, owner: _Optional[str] = ...) -> None: ...

class FindWebhooksResponse(_message.Message):
    __slots__ = ("webhooks",)
    WEBHOOKS_FIELD_NUMBER: _ClassVar[int]
    webhooks: _containers.RepeatedCompositeFieldContainer[_webhook_pb2.Webhook]
    def __init__(self, webhooks: _Optional[_Iterable[_Union[_webhook_pb2.Webhook, _Mapping]]] = ...) -> None: ...

class DropWebhookRequest(_message.Message):
    __slots__ = ("webhook_id",)
    WEBHOOK_ID_FIELD_NUMBER: _ClassVar[int]
    webhook_id: str
    def __init__(self, webhook_id: _Optional[str] = ...) -> None: ...

class DropWebhookResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class AccountRecord(_message.Message):
    __slots__ = ("webhook", "player", "revocation", "swept_ms", "issuance", "earliest_ms", "sweeps")
    WEBHOOK_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    REVOCATION_FIELD_NUMBER: _ClassVar[int]
    SWEPT_MS_FIELD_NUMBER: _ClassVar[int]
    ISSUANCE_FIELD_NUMBER: _ClassVar[int]
    EARLIEST_MS_FIELD_NUMBER: _ClassVar[int]
    SWEEPS_FIELD_NUMBER: _ClassVar[int]
    webhook: _webhook_pb2.Webhook
    player: Player
    revocation: Revocation
    swept_ms: int
    issuance: Issuance
    earliest_ms: int
    sweeps: int
    def __init__(self, webhook: _Optional[_Union[_webhook_pb2.Webhook, _Mapping]] = ..., player: _Optional[_Union[Player, _Mapping]] = ..., revocation: _Optional[_Union[Revocation, _Mapping]] = ..., swept_ms: _Optional[int] = ..., issuance: _Optional[_Union[Issuance, _Mapping]] = ..., earliest_ms: _Optional[int] = ..., sweeps: _Optional[int] = ...) -> None: ...
