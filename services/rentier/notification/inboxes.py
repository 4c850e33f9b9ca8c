"""Reading notices from a cursor, and waiting for more."""

from functools import partial

from sqlalchemy import Connection

from rentier.notification.cursors import Cursors, Places, reaches
from rentier.notification.queries import NoticeBatch, NoticeChanges, batch_after, changes_after, front_of
from rentier.platform.clock import steady_clock
from rentier.platform.log import Log
from rentier.platform.runtime.projector import Projector
from rentier.platform.slices import give_way
from rentier.platform.waits import wait_at_most
from rentier.v1.notification_service_pb2 import NoticeFilter

# What this process stores wakes it at once. Only what another instance stores has to be polled for.
_POLL_S = 0.2
_SEARCH_MS = 500


class Inboxes:
    def __init__(self, log: Log, projector: Projector) -> None:
        self.cursors = Cursors(log.identity, len(projector.inputs))
        self._projector = projector
        self._front_of = partial(front_of, sources=len(projector.inputs))

    async def present(self) -> Places:
        """The places after every notice that the log holds now."""
        return await self._projector.query(self._front_of)

    async def read(self, wanted: NoticeFilter, after: Places, most: int, as_of: Places | None) -> NoticeBatch:
        """The answer is at least as new as `as_of`. Without that it asks the log, and is as new as the log.

        The batch ends before `after` only if the log has lost its end. After a long search it may be short, with more
        to come.
        """
        until_ms, batch = steady_clock() + _SEARCH_MS, await self._read(wanted, after, most, as_of)
        while batch.more:
            await give_way()
            if len(batch.found) == most or steady_clock() > until_ms:
                break
            rest = await self._read(wanted, batch.places, most - len(batch.found), batch.places)
            batch = rest._replace(found=batch.found + rest.found, imported={*batch.imported, *rest.imported})
        return batch

    async def _read(self, wanted: NoticeFilter, after: Places, most: int, as_of: Places | None) -> NoticeBatch:
        def unless_being_rebuilt(connection: Connection) -> NoticeBatch | None:
            front = self._front_of(connection)
            whole = as_of is not None and reaches(front, as_of) and reaches(front, after)
            return batch_after(connection, after, front, wanted, most) if whole else None

        if as_of is not None and (batch := await self._projector.peek(unless_being_rebuilt)):
            return batch
        return await self._projector.query(lambda db: batch_after(db, after, self._front_of(db), wanted, most))

    async def next_changes(self, after: Places) -> NoticeChanges:
        """Waits for notices after these places."""
        while True:
            changed = self._projector.changed
            changes = await self._projector.peek(partial(changes_after, after=after))
            if changes is None or not reaches(changes.front, after):
                return NoticeChanges(await self.present(), None)
            if changes.front != after:
                return changes
            await wait_at_most(_POLL_S, changed.wait())
