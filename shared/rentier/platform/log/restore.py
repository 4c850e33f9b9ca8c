"""What a log that services share must do, so that a backup can be restored into it while they run."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol, runtime_checkable

from rentier.errors import RentierError
from rentier.platform.log import Appender, Partition

WATCH_S = 1.0
"""How often a process looks whether its log has been restored."""


class Restore(NamedTuple):
    backup_id: str
    identity: str  # that the log will have
    time_ms: int


class LogRestoredError(RentierError):
    """A backup has been restored into the log, so all that this process knows of it is out of date."""


@runtime_checkable
class RestorableLog(Protocol):
    async def begin_restore(self, wanted: Restore) -> tuple[Restore, Mapping[Partition, Appender]]:
        """Claims every partition. Nobody else can claim one until the restore is finished, whatever is killed.

        If a restore of the same backup is unfinished, it returns that one. Any other log that is not empty is refused.
        """

    async def finish_restore(self, backup_id: str) -> None: ...

    async def watch_for_a_restore(self) -> None:
        """Raises `LogRestoredError` when one has been finished, by any process."""
