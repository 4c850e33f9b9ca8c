"""Passes over the notices that a webhook had been sent before its log was restored."""

from rentier.notification.cursors import Places
from rentier.notification.queries import NoticeBatch
from rentier.v1.notification_service_pb2 import DeliveryRecord


def without_done(batch: NoticeBatch, after: Places, record: DeliveryRecord) -> NoticeBatch:
    """For a batch that was read from `after`. It drops the ranges that lie before that from `record`."""
    for index in reversed(range(len(record.done))):
        if record.done[index].stop <= after[record.done[index].source]:
            del record.done[index]
    found, places = batch.found, list(batch.places)
    for done in record.done:
        found = [each for each in found if not (each.source == done.source and done.start <= each.place < done.stop)]
        if done.start <= places[done.source] < done.stop:
            places[done.source] = done.stop
    return batch._replace(found=found, places=places)
