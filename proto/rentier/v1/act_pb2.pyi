from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Act(_message.Message):
    __slots__ = ("by", "why", "request_id", "own", "create", "open_registration", "close_registration", "enter", "check_in", "withdraw", "disqualify", "advance", "schedule", "announce", "pause", "resume", "add_time", "rule", "replay", "correct", "cancel", "protest", "answer_protest", "export_links", "reissue_link", "fine")
    class Create(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class OpenRegistration(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class CloseRegistration(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class Enter(_message.Message):
        __slots__ = ("signups", "entered", "updated")
        SIGNUPS_FIELD_NUMBER: _ClassVar[int]
        ENTERED_FIELD_NUMBER: _ClassVar[int]
        UPDATED_FIELD_NUMBER: _ClassVar[int]
        signups: _containers.RepeatedCompositeFieldContainer[Signup]
        entered: int
        updated: int
        def __init__(self, signups: _Optional[_Iterable[_Union[Signup, _Mapping]]] = ..., entered: _Optional[int] = ..., updated: _Optional[int] = ...) -> None: ...
    class CheckIn(_message.Message):
        __slots__ = ("player",)
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        player: str
        def __init__(self, player: _Optional[str] = ...) -> None: ...
    class Withdraw(_message.Message):
        __slots__ = ("player", "game_id")
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        player: str
        game_id: str
        def __init__(self, player: _Optional[str] = ..., game_id: _Optional[str] = ...) -> None: ...
    class Disqualify(_message.Message):
        __slots__ = ("player", "game_id")
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        player: str
        game_id: str
        def __init__(self, player: _Optional[str] = ..., game_id: _Optional[str] = ...) -> None: ...
    class Advance(_message.Message):
        __slots__ = ("end_early",)
        END_EARLY_FIELD_NUMBER: _ClassVar[int]
        end_early: bool
        def __init__(self, end_early: _Optional[bool] = ...) -> None: ...
    class Schedule(_message.Message):
        __slots__ = ("round", "time_ms")
        ROUND_FIELD_NUMBER: _ClassVar[int]
        TIME_MS_FIELD_NUMBER: _ClassVar[int]
        round: int
        time_ms: int
        def __init__(self, round: _Optional[int] = ..., time_ms: _Optional[int] = ...) -> None: ...
    class Announce(_message.Message):
        __slots__ = ("text",)
        TEXT_FIELD_NUMBER: _ClassVar[int]
        text: str
        def __init__(self, text: _Optional[str] = ...) -> None: ...
    class Pause(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class Resume(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class AddTime(_message.Message):
        __slots__ = ("game_id", "player", "span_ms")
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        SPAN_MS_FIELD_NUMBER: _ClassVar[int]
        game_id: str
        player: str
        span_ms: int
        def __init__(self, game_id: _Optional[str] = ..., player: _Optional[str] = ..., span_ms: _Optional[int] = ...) -> None: ...
    class Fine(_message.Message):
        __slots__ = ("player", "game_id")
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        player: str
        game_id: str
        def __init__(self, player: _Optional[str] = ..., game_id: _Optional[str] = ...) -> None: ...
    class Rule(_message.Message):
        __slots__ = ("game_id", "ranking")
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        RANKING_FIELD_NUMBER: _ClassVar[int]
        game_id: str
        ranking: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, game_id: _Optional[str] = ..., ranking: _Optional[_Iterable[str]] = ...) -> None: ...
    class Replay(_message.Message):
        __slots__ = ("game_id",)
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        game_id: str
        def __init__(self, game_id: _Optional[str] = ...) -> None: ...
    class Correct(_message.Message):
        __slots__ = ("game_id", "ranking")
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        RANKING_FIELD_NUMBER: _ClassVar[int]
        game_id: str
        ranking: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, game_id: _Optional[str] = ..., ranking: _Optional[_Iterable[str]] = ...) -> None: ...
    class Cancel(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class Protest(_message.Message):
        __slots__ = ("player", "game_id", "seq")
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        GAME_ID_FIELD_NUMBER: _ClassVar[int]
        SEQ_FIELD_NUMBER: _ClassVar[int]
        player: str
        game_id: str
        seq: int
        def __init__(self, player: _Optional[str] = ..., game_id: _Optional[str] = ..., seq: _Optional[int] = ...) -> None: ...
    class AnswerProtest(_message.Message):
        __slots__ = ("protest", "upheld")
        PROTEST_FIELD_NUMBER: _ClassVar[int]
        UPHELD_FIELD_NUMBER: _ClassVar[int]
        protest: int
        upheld: bool
        def __init__(self, protest: _Optional[int] = ..., upheld: _Optional[bool] = ...) -> None: ...
    class ExportLinks(_message.Message):
        __slots__ = ()
        def __init__(self) -> None: ...
    class ReissueLink(_message.Message):
        __slots__ = ("player",)
        PLAYER_FIELD_NUMBER: _ClassVar[int]
        player: str
        def __init__(self, player: _Optional[str] = ...) -> None: ...
    BY_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    CREATE_FIELD_NUMBER: _ClassVar[int]
    OPEN_REGISTRATION_FIELD_NUMBER: _ClassVar[int]
    CLOSE_REGISTRATION_FIELD_NUMBER: _ClassVar[int]
    ENTER_FIELD_NUMBER: _ClassVar[int]
    CHECK_IN_FIELD_NUMBER: _ClassVar[int]
    WITHDRAW_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFY_FIELD_NUMBER: _ClassVar[int]
    ADVANCE_FIELD_NUMBER: _ClassVar[int]
    SCHEDULE_FIELD_NUMBER: _ClassVar[int]
    ANNOUNCE_FIELD_NUMBER: _ClassVar[int]
    PAUSE_FIELD_NUMBER: _ClassVar[int]
    RESUME_FIELD_NUMBER: _ClassVar[int]
    ADD_TIME_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    CANCEL_FIELD_NUMBER: _ClassVar[int]
    PROTEST_FIELD_NUMBER: _ClassVar[int]
    ANSWER_PROTEST_FIELD_NUMBER: _ClassVar[int]
    EXPORT_LINKS_FIELD_NUMBER: _ClassVar[int]
    REISSUE_LINK_FIELD_NUMBER: _ClassVar[int]
    FINE_FIELD_NUMBER: _ClassVar[int]
    by: str
    why: str
    request_id: str
    own: bool
    create: Act.Create
    open_registration: Act.OpenRegistration
    close_registration: Act.CloseRegistration
    enter: Act.Enter
    check_in: Act.CheckIn
    withdraw: Act.Withdraw
    disqualify: Act.Disqualify
    advance: Act.Advance
    schedule: Act.Schedule
    announce: Act.Announce
    pause: Act.Pause
    resume: Act.Resume
    add_time: Act.AddTime
    rule: Act.Rule
    replay: Act.Replay
    correct: Act.Correct
    cancel: Act.Cancel
    protest: Act.Protest
    answer_protest: Act.AnswerProtest
    export_links: Act.ExportLinks
    reissue_link: Act.ReissueLink
    fine: Act.Fine
    def __init__(self, by: _Optional[str] = ..., why: _Optional[str] = ..., request_id: _Optional[str] = ..., own: _Optional[bool] = ..., create: _Optional[_Union[Act.Create, _Mapping]] = ..., open_registration: _Optional[_Union[Act.OpenRegistration, _Mapping]] = ..., close_registration: _Optional[_Union[Act.CloseRegistration, _Mapping]] = ..., enter: _Optional[_Union[Act.Enter, _Mapping]] = ..., check_in: _Optional[_Union[Act.CheckIn, _Mapping]] = ..., withdraw: _Optional[_Union[Act.Withdraw, _Mapping]] = ..., disqualify: _Optional[_Union[Act.Disqualify, _Mapping]] = ..., advance: _Optional[_Union[Act.Advance, _Mapping]] = ..., schedule: _Optional[_Union[Act.Schedule, _Mapping]] = ..., announce: _Optional[_Union[Act.Announce, _Mapping]] = ..., pause: _Optional[_Union[Act.Pause, _Mapping]] = ..., resume: _Optional[_Union[Act.Resume, _Mapping]] = ..., add_time: _Optional[_Union[Act.AddTime, _Mapping]] = ..., rule: _Optional[_Union[Act.Rule, _Mapping]] = ..., replay: _Optional[_Union[Act.Replay, _Mapping]] = ..., correct: _Optional[_Union[Act.Correct, _Mapping]] = ..., cancel: _Optional[_Union[Act.Cancel, _Mapping]] = ..., protest: _Optional[_Union[Act.Protest, _Mapping]] = ..., answer_protest: _Optional[_Union[Act.AnswerProtest, _Mapping]] = ..., export_links: _Optional[_Union[Act.ExportLinks, _Mapping]] = ..., reissue_link: _Optional[_Union[Act.ReissueLink, _Mapping]] = ..., fine: _Optional[_Union[Act.Fine, _Mapping]] = ...) -> None: ...

class Signup(_message.Message):
    __slots__ = ("name", "bot", "club", "rating", "program", "bot_hash", "house", "address_digest", "id_digest", "id_is_serial")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    CLUB_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    PROGRAM_FIELD_NUMBER: _ClassVar[int]
    BOT_HASH_FIELD_NUMBER: _ClassVar[int]
    HOUSE_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_DIGEST_FIELD_NUMBER: _ClassVar[int]
    ID_DIGEST_FIELD_NUMBER: _ClassVar[int]
    ID_IS_SERIAL_FIELD_NUMBER: _ClassVar[int]
    name: str
    bot: str
    club: str
    rating: float
    program: str
    bot_hash: bytes
    house: bool
    address_digest: bytes
    id_digest: bytes
    id_is_serial: bool
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ..., club: _Optional[str] = ..., rating: _Optional[float] = ..., program: _Optional[str] = ..., bot_hash: _Optional[bytes] = ..., house: _Optional[bool] = ..., address_digest: _Optional[bytes] = ..., id_digest: _Optional[bytes] = ..., id_is_serial: _Optional[bool] = ...) -> None: ...
