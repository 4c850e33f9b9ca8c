"""`rentier audit`."""

from collections import Counter
from collections.abc import Sequence

from rentier.audit import Report, audit_file
from rentier.cli.directing.access import Access
from rentier.cli.inquiry.targets import is_file
from rentier.cli.terminal import say, say_json, warn
from rentier.errors import InputError
from rentier.story import counted


def run(targets: Sequence[str], everything: bool, access: Access, as_json: bool) -> int:
    if not targets and not everything:
        raise InputError("Name the files or games to audit, or give --all.")
    files = {target for target in targets if is_file(target, access)}
    game_ids = [target for target in targets if target not in files]
    found = {target: audit_file(target) for target in files}
    unfinished: list[str] = []
    if game_ids or everything:
        from rentier.cli.inquiry.stored_audit import audit_stored

        stored, unfinished = audit_stored(game_ids, everything, access)
        found |= stored
    reports = {target: found[target] for target in (*targets, *found)}

    if unfinished:
        warn(f"Left out {counted(len(unfinished), 'game')} still in play, which cannot be audited yet.")
    ok = all(report.ok for report in reports.values())
    if as_json:
        games = [_as_json(report, target if target in files else None) for target, report in reports.items()]
        say_json({"ok": ok, "games": games, "unfinished": unfinished})
    else:
        _say_reports(reports)
    return 0 if ok else 1


def _as_json(report: Report, file: str | None) -> dict[str, object]:
    fault = None if report.ok else {"seq": report.seq, "reason": report.reason}
    more = {"file": file, "host_key": report.host_key or None, "notes": report.notes}
    return {"id": report.game_id, "ok": report.ok, "fault": fault, **more}


def _say_reports(reports: dict[str, Report]) -> None:
    for target, report in reports.items():
        label = target if target == report.game_id else f"{target} (game {report.game_id})"
        if report.ok:
            say(f"ok    {label}: chain, seal, dice, rules and books hold in {counted(report.records, 'record')}")
        else:
            say(f"FAIL  {label} at record {report.seq}: {report.reason}")
    passed = [report for report in reports.values() if report.ok]
    remarks = Counter(f"Sealed by the host key {report.host_key}." for report in passed)
    remarks.update(note for report in passed for note in report.notes)
    if remarks:
        say()
    for remark, times in remarks.items():
        say(remark if times == len(reports) else f"In {counted(times, 'game')}: {remark}")
    if len(reports) > 1:
        say(f"{len(passed):,} of {counted(len(reports), 'game')} passed.")
