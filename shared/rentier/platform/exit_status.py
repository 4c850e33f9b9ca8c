"""Runs a command, and turns its failure into one sentence and an exit status."""

import errno
import gc
import io
import os
import sys
from collections.abc import Callable

from rentier.errors import InputError, RentierError, first_cause
from rentier.platform.console import warn

_INTERRUPTED = 130
# With the usual 700, a short command spends a good part of its time looking for garbage among its imports.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def run_reporting(work: Callable[[], None]) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name in another alphabet must not stop a narrow terminal
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its own lines would break into the JSON logs
    try:
        try:
            work()
        finally:
            gc.freeze()  # spares a last collection, as the process ends
            sys.stdout.flush()
    except (RentierError, OSError, UnicodeEncodeError, KeyboardInterrupt, BaseExceptionGroup) as failure:
        sys.exit(_report(first_cause(failure)))


def _report(failure: BaseException) -> int:
    if isinstance(failure, KeyboardInterrupt):
        return _INTERRUPTED
    if isinstance(failure, RentierError):
        warn(str(failure))
        return 2 if isinstance(failure, InputError) else 1
    if isinstance(failure, UnicodeEncodeError):
        warn(f"The argument {failure.object!r} holds bytes that are not text.")
        return 2
    if not isinstance(failure, OSError):
        raise failure
    # Whatever is still buffered would fail again as Python exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(failure, BrokenPipeError):
        return 1
    if failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        warn(f"{failure.filename or 'The output'} cannot be written, as the disk is full; nothing stored is lost.")
        return 1
    warn(f"{failure.filename or 'A file'} cannot be used: {failure.strerror or failure}.")
    return 2
