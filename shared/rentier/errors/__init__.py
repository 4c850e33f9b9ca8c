"""Failures that a person can act on. Each message is a whole sentence that names the cause. Private."""


class RentierError(Exception):
    """A failure that is shown as its message, without a traceback."""


class InputError(RentierError):
    """The call, or a file that it names, is wrong."""


class NotFoundError(InputError):
    """There is no such game, tournament or player."""


class StorageError(RentierError):
    """The disk or a database cannot be used just now. What was stored before is intact."""


class UnavailableError(StorageError):
    """The broker, the database or a service does not answer. The call may have been done, and can be repeated."""


class NotOwnerError(UnavailableError):
    """The partition with this number is not served here, or no longer."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Partition {number} is changing hands.")
        self.number = number


class DamagedLogError(RentierError):
    """Stored bytes are not what was written."""


class DamagedProjectionError(StorageError):
    """The tables that are derived from the log cannot be read. Rebuilding them loses nothing."""


def first_cause(failure: BaseException) -> BaseException:
    """One cause often fails several tasks. The first to fail is the one that says why."""
    return first_cause(failure.exceptions[0]) if isinstance(failure, BaseExceptionGroup) else failure
