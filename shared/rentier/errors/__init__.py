"""Failures that a person can act on. Each message is a whole sentence that names the cause. Private."""


class RentierError(Exception):
    """A failure that is shown as its message, without a traceback."""


class InputError(RentierError):
    """The call, or a file that it names, is wrong."""


class NotFoundError(InputError):
    """There is no such game, tournament or player."""


class StorageError(RentierError):
    """The disk or a database cannot be used just now. What was stored before is intact."""


class DamagedLogError(RentierError):
    """Stored bytes are not what was written."""


class DamagedProjectionError(StorageError):
    """The tables that are derived from the log cannot be read. Rebuilding them loses nothing."""
