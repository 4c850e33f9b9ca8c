"""`rentier log`: tells a game's story in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rentier.cli.auditing.result import counted_for
from rentier.cli.auditing.targets import reading
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.platform.console import say, say_json, warn
from rentier.records.replay import Replay
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import KINDS, Line, lines_of, seat_called
from rentier.v1.game_pb2 import GameRecord


@dataclass(frozen=True)
class StoryFilter:
    players: Sequence[str]
    rounds: str
    kinds: Sequence[str]
    why: bool


def run(target: str, wanted: StoryFilter, access: DirectorAccess) -> None:
    first, last = _rounds(wanted.rounds)
    kinds = _kinds(wanted.kinds)
    with reading(target, access) as records:
        seats = {seat_called(player, records[0]) for player in wanted.players}
        lines = [
            line
            for line in (_with_reasons(records) if wanted.why else lines_of(records))
            if first <= line.round <= last
            and (not seats or seats.intersection(line.seats))
            and (not kinds or kinds.intersection(line.kinds))
        ]
    counted = counted_for(target, records, access)
    if access.as_json:
        told = [{"seq": x.seq, "round": x.round, "text": x.text, "kinds": x.kinds, "seats": x.seats} for x in lines]
        say_json({"game": records[0].game_id, "lines": told, **counted.for_json()})
        return
    for line in lines:
        say(f"{line.seq:>5}  {line.text}")
    if not lines:
        warn("Nothing in the game matches.")
    counted.say()


def _with_reasons(records: Sequence[GameRecord]) -> Iterator[Line]:
    replay = Replay(records[0].opening)
    grounds = Explainer(replay.state)
    for record in records:
        replay.apply(record)
    for line in lines_of(records):
        yield line._replace(text=str(grounds.of(line.seq, line.event))) if line.event else line


def _rounds(text: str) -> tuple[int, float]:
    found = re.fullmatch(r"(\d{0,9})(-?)(\d{0,9})", "".join(text.split()))
    if found is None or (found[2] and found[3] and int(found[1] or 0) > int(found[3])):
        raise InputError(f"--round takes a round or a span of them, such as 7, 7-9 or 7-, not {text!r}.")
    last = found[3] if found[2] else found[1]
    return int(found[1] or 0), int(last) if last else float("inf")


def _kinds(given: Sequence[str]) -> set[str]:
    kinds = {kind.strip().lower() for each in given for kind in each.split(",")} - {""}
    for kind in kinds.difference(KINDS):
        raise InputError(f"There is no kind {kind!r}; the kinds are {', '.join(KINDS)}.")
    return kinds
