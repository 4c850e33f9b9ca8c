"""`rentier status`."""

from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.server.location import Location
from rentier.server.service_registry import FOR_HOSTING, OPTIONAL, SERVICES
from rentier.text.words import listed
from rentier.v1.operator_service_pb2 import GetStatusRequest


def run(where: Location, as_json: bool) -> int:
    if not where.server:
        raise InputError("Name the cluster with --server HOST:PORT.")
    status = where.backend().ask(lambda services: services.operator.get_status(GetStatusRequest()))
    # A cluster that only hosts bots needs no service that is only for outside players.
    needed = FOR_HOSTING if all(each.service in FOR_HOSTING for each in status.copies) else SERVICES
    running = {each.service for each in status.copies}
    short = [
        service
        for service in needed
        if service != OPTIONAL or service in running
        if sum(len(each.partitions) for each in status.copies if each.service == service) < status.partition_count
    ]
    version = status.version or "0.1.0"  # the only one that does not say
    if as_json:
        copies = [{"service": c.service, "address": c.address, "partitions": list(c.partitions)} for c in status.copies]
        say_json({"ok": not short, "version": version, "partition_count": status.partition_count, "copies": copies})
    else:
        rows = [[each.service, each.address, " ".join(map(str, each.partitions))] for each in status.copies]
        say_table(["Service", "Address", "Partitions"], rows)
        say(f"The server runs rentier {version}.")
    if short:
        warn(f"Partitions of {listed(short)} have no owner just now.")
    return 1 if short else 0
