"""Keeps one webhook's failed notices and its pause in its record, and says when each wait is over."""

from rentier.notification import backoff
from rentier.platform.clock import Clock, steady_clock
from rentier.v1.notification_service_pb2 import DeliveryRecord, Notice, NoticeRetry

# They are stored in one record, which is written whole. Further notices wait in the tables.
MOST_RETRIES = 32


class Retries:
    """The record has wall-clock times, for a restart. Until then the waits run on the steady clock."""

    def __init__(self, record: DeliveryRecord, seed: str, clock: Clock) -> None:
        self._record, self._seed, self._clock = record, seed, clock
        self._due_ms = {
            each.notice.notice_id: self._resumed(each.last_try_ms, each.next_try_ms) for each in record.retries
        }
        self._pause_ends_ms = self._resumed(record.deliveries.last_try_ms, record.paused_until_ms)

    def _resumed(self, from_ms: int, until_ms: int) -> int:
        """No longer than the whole wait, even if the clock has been set back."""
        return steady_clock() + min(until_ms - self._clock(), until_ms - from_ms)

    @property
    def room(self) -> int:
        return MOST_RETRIES - len(self._due_ms)

    @property
    def pause_left_s(self) -> float:
        return (self._pause_ends_ms - steady_clock()) / 1000

    @property
    def next_due_in_s(self) -> float | None:
        return (min(self._due_ms.values()) - steady_clock()) / 1000 if self._due_ms else None

    def due(self) -> list[Notice]:
        """In the order of their last tries."""
        now_ms = steady_clock()
        return [each.notice for each in self._record.retries if self._due_ms[each.notice.notice_id] <= now_ms]

    def least_recently_tried(self) -> Notice:
        return self._record.retries[0].notice

    def make_all_due(self) -> None:
        self._due_ms = dict.fromkeys(self._due_ms, steady_clock())
        for each in self._record.retries:
            each.next_try_ms = self._clock()

    def remove(self, notice: Notice) -> int:
        """Returns how long the notice has waited in all."""
        if self._due_ms.pop(notice.notice_id, None) is None:
            return 0
        retry = next(each for each in self._record.retries if each.notice.notice_id == notice.notice_id)
        # It may be tried before it is due. Time in which the server was down is not held against the receiver.
        waited_ms = retry.waited_ms + max(0, min(self._clock(), retry.next_try_ms) - retry.last_try_ms)
        self._record.retries.remove(retry)
        return waited_ms

    def schedule(self, notice: Notice, asked_ms: int | None) -> bool:
        """For a notice that has just failed. False if it has waited long enough, and is given up."""
        retry, now_ms = NoticeRetry(notice=notice), self._clock()
        retry.waited_ms = self.remove(notice)
        if retry.waited_ms >= backoff.RETRY_SPAN_MS:
            return False
        seed = f"{self._seed}/{notice.notice_id}/{now_ms}"
        wait_ms = backoff.with_jitter(backoff.retry_wait_ms(retry.waited_ms, asked_ms), seed)
        retry.last_try_ms, retry.next_try_ms = now_ms, now_ms + wait_ms
        self._record.retries.append(retry)
        self._due_ms[notice.notice_id] = steady_clock() + wait_ms
        return True

    def pause(self, failures: int, asked_ms: int | None) -> None:
        now_ms = self._clock()
        wait_ms = backoff.with_jitter(backoff.pause_ms(failures, asked_ms), f"{self._seed}/{now_ms}")
        self._record.paused_until_ms, self._pause_ends_ms = now_ms + wait_ms, steady_clock() + wait_ms

    @property
    def next_try_ms(self) -> int:
        """By the wall clock. Zero if no notice is to be tried again."""
        times = [each.next_try_ms for each in self._record.retries]
        return max(min(times), self._record.paused_until_ms) if times else 0
