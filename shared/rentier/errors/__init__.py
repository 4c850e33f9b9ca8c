"""Failures that a person can act on. Each message is a whole sentence that names the cause. Private."""

UNKNOWN_CALL = "UNKNOWN_CALL"
"""The reason when a server lacks the call, as a lone gateway lacks every internal one."""


class RentierError(Exception):
    """A failure that is shown as its message, without a traceback. `reason` is for programs, and never changes."""

    reason = "INTERNAL"

    def __init__(self, sentence: str, reason: str = "") -> None:
        super().__init__(sentence)
        self.reason = reason or self.reason


class InputError(RentierError):
    """The call, or a file that it names, is wrong."""

    reason = "INVALID_REQUEST"


class NotFoundError(InputError):
    """There is no such game, tournament or player."""

    reason = "NOT_FOUND"


class UnauthenticatedError(InputError):
    """The caller has no token that works."""

    reason = "TOKEN_INVALID"


class ForbiddenError(InputError):
    """The caller's token is not good for this."""

    reason = "WRONG_ROLE"


class ConflictError(InputError):
    """The call is valid, but not in the present state: a name is taken, or an event has begun."""

    reason = "CONFLICT"


class LimitError(InputError):
    """The call is over a stated limit. The sentence gives the figure, and `reason` names the limit."""

    reason = "LIMIT"


class StorageError(RentierError):
    """The disk or a database cannot be used just now. What was stored before is intact."""

    reason = "UNAVAILABLE"


class UnavailableError(StorageError):
    """The broker, the database or a service does not answer. The call may have been done, and can be repeated."""


class NotOwnerError(UnavailableError):
    """The partition with this number is not served here, or no longer."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Partition {number} is moving to another instance.")
        self.number = number


class DamagedLogError(RentierError):
    """Stored bytes are not what was written."""

    reason = "DAMAGED_LOG"


class DamagedProjectionError(StorageError):
    """The tables that are derived from the log cannot be read. Rebuilding them loses nothing."""


def first_cause(failure: BaseException) -> BaseException:
    """One cause often fails several tasks. The first to fail is the one that says why."""
    return first_cause(failure.exceptions[0]) if isinstance(failure, BaseExceptionGroup) else failure
