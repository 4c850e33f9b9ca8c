"""Prints each figure as it is measured, and then the table. The status is 1 if anything must be better."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.figures import Figure, report
from benchmarks.remote import bare, cost, latency, memory, peer
from benchmarks.remote.servers import Embedded, OnKafka, on_kafka
from benchmarks.remote.table import Row, print_table
from rentier.server.open_files import allow_many_connections
from rentier.tools.load.plan import Shape

_PARTS = ("cost", "orders", "latency", "memory")
_GAMES, _SEATS, _ROUNDS = 50, 4, 100
_PLAYERS = """
Each player buys and builds whenever it can, leaves jail at once, bids in half of its chances, and never trades.
With standing orders it decides just the same: the server plays only the defaults that it would have sent."""


class _Targets(NamedTuple):
    """Each pair is what must be reached, and the aim."""

    moves: tuple[float, float]
    turns: tuple[float, float]
    latency_ms: tuple[float, float]
    games_with_orders: int


_TARGETS = {
    Embedded.name: _Targets((0.8, 1.5), (1.5, 3), (50, 20), _GAMES),
    OnKafka.name: _Targets((0.2, 0.7), (0.7, 1.5), (150, 50), 1000),
}
_MEMORY_KB = (50, 20)


def _measure(host: Embedded | OnKafka, options: Namespace) -> Iterator[Figure | Row]:
    parts, seconds, targets, with_peer = options.only or _PARTS, options.seconds, _TARGETS[host.name], not options.alone
    if "cost" in parts:
        shape = _shape(options.games or _GAMES)
        theirs = peer.speed(shape, seconds).moves if with_peer else None
        if theirs and isinstance(host, Embedded):
            most = asyncio.run(bare.moves_per_cpu_second(shape, seconds / 3))
            yield Figure("grpc.aio with no game behind it: times boardgame.io", most / theirs)
        yield from (ours := cost.flat_out(host, shape, seconds, orders=False)).figures()
        yield Row(f"Moves per CPU-second: {ours.name}", ours.moves / ours.cpu_s, theirs, *targets.moves)
    if "orders" in parts:
        shape = _shape(options.games or targets.games_with_orders)
        theirs = peer.speed(shape, seconds).turns if with_peer else None
        yield from (ours := cost.flat_out(host, shape, seconds, orders=True)).figures()
        yield Row(f"Turns per CPU-second: {ours.name}", ours.turns / ours.cpu_s, theirs, *targets.turns)
    if "latency" in parts:
        theirs = peer.slowest_percent_ms(latency.SHAPE, latency.RATE, seconds) if with_peer else None
        yield from (figures := latency.at_a_set_rate(host, seconds))
        name = f"99th percentile to acknowledgement at {latency.RATE:,} moves a second: {host.name}"
        yield Row(name, figures[-1].value, theirs, *targets.latency_ms, "ms")
    if "memory" in parts and isinstance(host, Embedded):
        theirs = peer.kb_for_a_game(_SEATS, options.rounds) if with_peer else None
        yield from (figures := memory.of_live_games(host, options.rounds))
        yield Row(f"Memory for a lone game after {options.rounds} rounds", figures[-1].value, theirs, *_MEMORY_KB, "kB")


def _shape(games: int) -> Shape:
    """A connection for each seat, since boardgame.io can have no fewer."""
    return Shape(games, _SEATS, _SEATS * games, _ROUNDS)


def _results(options: Namespace) -> Iterator[Figure | Row]:
    if not options.alone:
        peer.install()
    if not options.kafka:
        yield from _measure(Embedded(), options)
    if options.kafka or options.both:
        with on_kafka() as host:
            yield from _measure(host, options)


def _main(options: Namespace) -> int:
    rows, missed = [], False
    for result in _results(options):
        if isinstance(result, Row):
            rows.append(result)
        else:
            missed |= bool(report([result]))
    print_table(sorted(rows, key=lambda row: (row.unit == "kB", row.unit, row.measure.partition(":")[0])))
    print(_PLAYERS)
    return int(missed or any(row.is_missed for row in rows))


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.remote")
    logs = parser.add_mutually_exclusive_group()
    logs.add_argument("--kafka", action="store_true", help="on a cluster, and without the part on memory")
    logs.add_argument("--both", action="store_true", help="on the embedded log, and then on a cluster")
    parser.add_argument("--only", nargs="+", choices=_PARTS, help="only these parts")
    parser.add_argument("--alone", action="store_true", help="without the peer")
    parser.add_argument("--games", type=int, help="at once, in the parts cost and orders")
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement, after half as long to warm up")
    parser.add_argument("--rounds", type=int, default=30, help="that a game has played when its memory is measured")
    allow_many_connections()
    sys.exit(_main(parser.parse_args()))
