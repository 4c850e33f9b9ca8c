import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.figures import Figure, report
from benchmarks.remote import cost, latency, memory, peer
from benchmarks.remote.servers import Embedded, OnKafka, on_kafka
from rentier.server.open_files import allow_many_connections

_PARTS = ("cost", "latency", "memory")


def _figures(options: Namespace) -> Iterator[Figure]:
    parts, seconds = options.only or _PARTS, options.seconds
    least_times, most_ms = (0.7, 150) if options.kafka else (1.5, 50)
    if "cost" in parts and not options.alone:
        peer.install()
    with ExitStack() as stack:
        host: Embedded | OnKafka = stack.enter_context(on_kafka()) if options.kafka else Embedded()
        if "cost" in parts and options.alone:
            yield from cost.alone(host, options.games, seconds)
        elif "cost" in parts:
            yield from cost.against_the_peer(host, 50, seconds, least_times)
        if "latency" in parts:
            yield from latency.at_a_set_rate(host, 1000, seconds, most_ms)
        if "memory" in parts and isinstance(host, Embedded):
            yield from memory.of_live_games(host, options.rounds)


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.remote")
    parser.add_argument("--kafka", action="store_true", help="on a cluster, and without the part on memory")
    parser.add_argument("--only", nargs="+", choices=_PARTS, help="only these parts")
    parser.add_argument("--alone", action="store_true", help="without the peer")
    parser.add_argument("--games", type=int, default=50, help="at once, where the cost is measured without the peer")
    parser.add_argument("--seconds", type=float, default=20, help="of each measurement, after half as long to warm up")
    parser.add_argument("--rounds", type=int, default=30, help="that a game has played when its memory is measured")
    allow_many_connections()
    sys.exit(report(_figures(parser.parse_args())))
