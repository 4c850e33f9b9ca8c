"""`rentier explain`: says what happened in one record, and why."""

from rentier.cli.auditing.result import counted_for
from rentier.cli.auditing.targets import reading, record_at
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json
from rentier.reports.explain.moment import Default, Moment, clock_time, moment_of


def run(target: str, at: int | None, access: DirectorAccess) -> None:
    with reading(target, access) as records:
        moment = moment_of(records, record_at(at, records, target))
    counted = counted_for(target, records, access)
    if access.as_json:
        say_json({"game": records[0].game_id, **_as_json(moment), **counted.for_json()})
        return
    say(f"Game {records[0].game_id}, record {moment.seq}, round {moment.round}, {clock_time(moment.time_ms)}")
    say()
    for default in moment.defaults:
        _say_default(default)
    say(moment.move)
    for clause in (*moment.remarks, *moment.grounds):
        say(f"  {clause}")
    say(moment.then)
    counted.say()


def _say_default(default: Default) -> None:
    say(f"{default.text}.")
    if default.deadline_ms:
        span_s = (default.deadline_ms - default.asked_ms) / 1000
        say(f"  The wait began at {clock_time(default.asked_ms)}.")
        say(f"  The deadline was {clock_time(default.deadline_ms)}, {span_s:,.1f} s later.")
        say("  The journal holds:" if default.journal else "  The journal holds nothing from them about it.")
        for seq, time_ms, text in default.journal:
            say(f"    {clock_time(time_ms)}  {text} (record {seq})")
    say()


def _as_json(moment: Moment) -> dict[str, object]:
    defaults = [
        {
            "seat": each.seat,
            "text": each.text,
            "asked_ms": each.asked_ms or None,
            "deadline_ms": each.deadline_ms or None,
            "journal": [{"seq": seq, "time_ms": time_ms, "text": text} for seq, time_ms, text in each.journal],
        }
        for each in moment.defaults
    ]
    events = [{"text": str(each), "what": each.what, "why": each.why, "ruling": each.ruling} for each in moment.grounds]
    where = {"seq": moment.seq, "round": moment.round, "time_ms": moment.time_ms}
    told = {"move": moment.move, "defaults": defaults, "remarks": moment.remarks, "events": events}
    return where | told | {"then": moment.then}
