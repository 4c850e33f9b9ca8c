"""`rentier journal`: lists a game's timeouts, refused commands and lost connections."""

from datetime import datetime

from rentier.cli.auditing.targets import reading
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json, say_table
from rentier.reports.story.journal import journal_of
from rentier.v1.game_pb2 import Cause, RemarkKind
from rentier.v1.watch_pb2 import JournalLine


def run(target: str, access: DirectorAccess) -> None:
    with reading(target, access) as records:
        lines = list(journal_of(records))
    if access.as_json:
        say_json({"game": records[0].game_id, "lines": list(map(_as_json, lines))})
    elif lines:
        say_table(["Record", "When", "What"], [[line.seq, _local_time(line.time_ms), line.text] for line in lines])
    elif records[0].opening.HasField("clock"):
        say("The journal is empty.")
    else:
        say("This game has no clock, and no journal.")


def _local_time(time_ms: int) -> str:
    try:
        return datetime.fromtimestamp(time_ms / 1000).isoformat(" ", "milliseconds")
    except (ValueError, OverflowError, OSError):
        return f"{time_ms} ms"  # a file from another host can hold anything


def _as_json(line: JournalLine) -> dict[str, object]:
    lapsed = line.HasField("lapse")
    names, number = (Cause, line.lapse.cause) if lapsed else (RemarkKind, line.remark.kind)
    kind = names.Name(number).removeprefix("CAUSE_").removeprefix("REMARK_KIND_") if number in names.values() else ""
    seat = line.lapse.seat if lapsed else line.remark.seat
    return {"seq": line.seq, "time_ms": line.time_ms, "kind": kind.lower(), "seat": seat, "text": line.text}
