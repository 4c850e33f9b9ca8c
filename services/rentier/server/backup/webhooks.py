"""Translates how far each webhook had been delivered into the places of the restored log.

A notice's place follows from its record's offset. A restore copies one old partition after another, so what a webhook
had been sent from an old partition lies in one range of each new partition.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from rentier.errors import InputError
from rentier.notification.cursors import TOPICS, Cursors, source_of, topic_of
from rentier.notification.notices import place_of
from rentier.platform.log import Partition
from rentier.records.chain import parse_or_empty
from rentier.server.backup.copier import Copier
from rentier.v1.account_service_pb2 import AccountRecord
from rentier.v1.backup_pb2 import LogCut
from rentier.v1.notification_service_pb2 import DeliveryRecord, NoticeRange
from rentier.v1.webhook_pb2 import Webhook

_Range = tuple[int, int, int]
"""A source, the first place in it, and the place after the last."""
_PLACES_OF_AN_ENTRY = place_of(1)


class WebhookProgress:
    """Give it the accounts and the deliveries first. Then tell it of each entry before that is added to the copier."""

    def __init__(self, cut: LogCut, copier: Copier, identity: str) -> None:
        self._copier = copier
        self._old = Cursors(cut.identity, cut.partition_count * len(TOPICS))
        self._new = Cursors(identity, copier.partition_count * len(TOPICS))
        self._webhooks: dict[str, Webhook] = {}
        self._records: dict[str, DeliveryRecord] = {}
        self._wanted: defaultdict[int, list[int]] | None = None  # by old source: the places to translate, last first
        # By old source and place: the place in each new partition, as it would be if its offsets had no gaps.
        self._translated: dict[tuple[int, int], list[int]] = {}

    def keeps_account(self, key: str, value: bytes) -> bool:
        """Whether it is a webhook, which is then given back by `accounts`."""
        if (record := parse_or_empty(AccountRecord, value)).HasField("webhook"):
            self._webhooks[key] = record.webhook
        return key in self._webhooks

    def keep_delivery(self, webhook_id: str, value: bytes) -> None:
        self._records[webhook_id] = parse_or_empty(DeliveryRecord, value)

    def note_entry(self, old: Partition, offset: int, new: Partition) -> None:
        source = source_of(old)
        wanted = self._wanted_in(source)
        while wanted and wanted[-1] < place_of(offset + 1):
            places = self._translated[source, wanted[-1]] = self._next_places(old.topic)
            places[new.number] += max(0, wanted.pop() - place_of(offset))

    def note_end(self, old: Partition) -> None:
        """A webhook may have been sent more than the backup holds."""
        wanted = self._wanted_in(source := source_of(old))
        while wanted:
            self._translated[source, wanted.pop()] = self._next_places(old.topic)

    def accounts(self) -> Iterator[tuple[str, bytes]]:
        """Call it once the copier has stored everything."""
        for key, webhook in self._webhooks.items():
            record = AccountRecord(webhook=webhook)
            with suppress(InputError):
                places, _ = self._in_the_new_log(self._ranges(DeliveryRecord(cursor=webhook.cursor)))
                # Clients read from this cursor, and one beyond the last notice is refused. One inside an entry is not.
                record.webhook.cursor = self._new.write([x if x % _PLACES_OF_AN_ENTRY else 0 for x in places])
            yield key, record.SerializeToString()

    def deliveries(self) -> Iterator[tuple[str, bytes]]:
        """Likewise. A cursor that cannot be read stays as it is, and so does its webhook stay stopped."""
        for webhook in self._webhooks.values():
            record = DeliveryRecord.FromString(self._record_of(webhook).SerializeToString())
            with suppress(InputError):
                places, beyond = self._in_the_new_log(self._ranges(record))
                record.cursor = self._new.write(places)
                del record.done[:]
                record.done.extend(NoticeRange(source=source, start=start, stop=stop) for source, start, stop in beyond)
            yield webhook.webhook_id, record.SerializeToString()

    def _record_of(self, webhook: Webhook) -> DeliveryRecord:
        record = self._records.get(webhook.webhook_id)
        if record and record.created_ms == webhook.created_ms:
            return record
        return DeliveryRecord(created_ms=webhook.created_ms, cursor=webhook.cursor)

    def _ranges(self, record: DeliveryRecord) -> list[_Range]:
        places = self._old.read(record.cursor)
        beyond = [(done.source, done.start, done.stop) for done in record.done if done.source < len(places)]
        return [(source, 0, place) for source, place in enumerate(places)] + beyond

    def _wanted_in(self, source: int) -> list[int]:
        if self._wanted is None:
            found: defaultdict[int, set[int]] = defaultdict(set)
            for webhook in self._webhooks.values():
                for record in (self._record_of(webhook), DeliveryRecord(cursor=webhook.cursor)):
                    with suppress(InputError):
                        for each, start, stop in self._ranges(record):
                            found[each] |= {start, stop}
            self._wanted = defaultdict(list, {each: sorted(places, reverse=True) for each, places in found.items()})
        return self._wanted[source]

    def _next_places(self, topic: str) -> list[int]:
        return [place_of(self._copier.next_index(Partition(topic, n))) for n in range(self._copier.partition_count)]

    def _in_the_new_log(self, ranges: list[_Range]) -> tuple[list[int], list[_Range]]:
        """The places of a cursor, and the ranges beyond it."""
        parts: defaultdict[Partition, list[tuple[int, int]]] = defaultdict(list)
        for source, start, stop in ranges:
            for number, part in enumerate(
                zip(self._translated[source, start], self._translated[source, stop], strict=True)
            ):
                parts[Partition(topic_of(source), number)].append(part)
        places, beyond = list(self._new.beginning), []
        for partition, found in parts.items():
            for start, stop in _joined(found):
                if start:
                    beyond.append((source_of(partition), self._place(partition, start), self._place(partition, stop)))
                else:
                    places[source_of(partition)] = self._place(partition, stop)
        return places, beyond

    def _place(self, partition: Partition, without_gaps: int) -> int:
        index, number = divmod(without_gaps, _PLACES_OF_AN_ENTRY)
        return place_of(self._copier.offset_at(partition, index)) + number


def _joined(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, stop in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        elif start < stop:
            joined.append((start, stop))
    return joined
