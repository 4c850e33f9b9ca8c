"""Collects and prints the reports of `rentier audit`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import asdict, replace

from rentier.audit import Intervention, LadderReport, Report, TournamentReport
from rentier.audit.forks import STORED
from rentier.cli.auditing.coverage import Coverage
from rentier.domain.tournament.wording import time_in_words
from rentier.platform.console import say, say_json
from rentier.records.chain import Fault
from rentier.records.ids import event_of, ladder_of
from rentier.text.words import counted, some_of

_MOST_FAILURES = 20
_MOST_NOTES_ON_LADDERS = 10


class AuditOutput:
    """Reports by what was named. Iterating gives that of every game."""

    def __init__(self, files: Set[str]) -> None:
        self.files = files
        self.games: dict[str, Report] = {}
        self.tournaments: dict[str, TournamentReport] = {}  # and ladders
        self.unfinished: list[str] = []
        self.coverage = Coverage()
        self.reruns: list[str] = []

    def __iter__(self) -> Iterator[Report]:
        return (report for _, report in self._every_game())

    @property
    def ok(self) -> bool:
        return all(report.ok for report in self.games.values()) and all(x.ok for x in self.tournaments.values())

    def source_of(self, target: str) -> str:
        return target if target in self.files else STORED

    def fail(self, faults: Mapping[tuple[str, str], Fault]) -> None:
        """Takes those that only a comparison of logs has shown, by source and id."""

        def judged(target: str, game: Report) -> Report:
            fault = faults.get((self.source_of(target), game.game_id))
            return replace(game, seq=fault.seq, reason=fault.reason) if fault and game.ok else game

        self.games = {target: judged(target, game) for target, game in self.games.items()}
        for target, report in self.tournaments.items():
            self.tournaments[target] = replace(report, games=tuple(judged(target, game) for game in report.games))
            if (fault := _fork_of(report, self.source_of(target), faults)) and not report.reason:
                self.tournaments[target] = replace(self.tournaments[target], seq=fault.seq, reason=fault.reason)

    def say(self, as_json: bool, key_given: bool) -> None:
        if as_json:
            games = [self._of_a_game(*each) for each in self._every_game()]
            events = self.tournaments.items()
            tournaments = [self._of_a_tournament(id_, each) for id_, each in events if _kind(each) == "tournament"]
            ladders = [self._of_a_ladder(id_, each) for id_, each in events if isinstance(each, LadderReport)]
            extent = {"unfinished": self.unfinished, "coverage": self.coverage.as_json(), "reruns": self.reruns}
            say_json({"ok": self.ok, "games": games, "tournaments": tournaments, "ladders": ladders, **extent})
            return
        for target, tournament in self.tournaments.items():
            _say_tournament(_label(target, _kind(tournament), tournament.tournament_id), tournament)
        for target, report in self.games.items():
            _say_game(_label(target, "game", report.game_id), report)
        self._say_remarks(list(self), key_given)

    def _every_game(self) -> Iterator[tuple[str, Report]]:
        yield from self.games.items()
        yield from ((target, game) for target, tournament in self.tournaments.items() for game in tournament.games)

    def _of_a_game(self, target: str, report: Report) -> dict[str, object]:
        return {"id": report.game_id, **self._of_either(target, report), "receipts": report.receipts}

    def _of_a_tournament(self, target: str, report: TournamentReport) -> dict[str, object]:
        leaders = [{"name": name, "points": points} for name, points in report.leaders]
        more: dict[str, object] = {"final_hash": report.final_hash or None, "terms": report.terms, "leaders": leaders}
        more |= {"rounds": report.rounds, "games": len(report.games)}
        acts = list(map(asdict, report.interventions))
        return {"id": report.tournament_id, **self._of_either(target, report), **more, "interventions": acts}

    def _of_a_ladder(self, target: str, report: LadderReport) -> dict[str, object]:
        common = {key: value for key, value in self._of_a_tournament(target, report).items() if key != "rounds"}
        leaders = [{"name": name, "rating": rating} for name, rating in report.leaders]
        void = [{"reason": reason, "matches": times} for reason, times in report.void]
        return common | {"leaders": leaders, "matches": report.matches, "void": void}

    def _of_either(self, target: str, report: Report | TournamentReport) -> dict[str, object]:
        return {
            "ok": report.ok,
            "fault": None if report.reason is None else {"seq": report.seq, "reason": report.reason},
            "file": target if target in self.files else None,
            "host_key": report.host_key or None,
            "notes": report.notes,
            "finished": report.finished,
        }

    def _say_remarks(self, games: list[Report], key_given: bool) -> None:
        passed = [report for report in games if report.ok]
        logs: list[Report | TournamentReport] = [*games, *self.tournaments.values()]
        keys = Counter(report.host_key for report in logs if report.ok and report.finished)
        trust = (
            "as given" if key_given else "which comes from the log itself; --key pins the one that the host published"
        )
        remarks = defaultdict(list)
        for report in passed:
            for note in report.notes:
                remarks[note].append(report.game_id)
        if keys or remarks:
            say()
        for key, sealed in keys.items():
            some = f"{sealed:,} of the {len(logs):,} logs passed with a seal,"
            say(f"{'Sealed' if keys.total() == len(logs) else some} by the host key {key}, {trust}.")
        self._say_notes(remarks, len(games))
        if receipts := sum(report.receipts for report in passed):
            say(f"The log bears out {counted(receipts, 'receipt')}.")
        for id_ in self.reruns:
            say(
                f"Tournament {id_} was played more than once from its seed, and the runs agree as far as they are here."
            )
        self._say_the_count(len(passed), len(games))

    def _say_notes(self, remarks: Mapping[str, list[str]], games: int) -> None:
        # A program that keeps failing gets another note in each of a ladder's thousands of games.
        of_ladders = [remark for remark, ids in remarks.items() if all(map(ladder_of, ids))]
        rare = set(sorted(of_ladders, key=lambda remark: -len(remarks[remark]))[_MOST_NOTES_ON_LADDERS:])
        for remark, ids in (each for each in remarks.items() if each[0] not in rare):
            distinct = list(dict.fromkeys(ids))  # two files may hold the same game
            some = f"In {counted(len(distinct), 'game')} ({some_of(distinct, 3)}): "
            say(remark if len(ids) == games else some + remark)
        if rare:
            say(f"--json lists {counted(len(rare), 'more note')} on the games of ladders.")

    def _say_the_count(self, passed: int, games: int) -> None:
        if games > 1:
            seen = "" if self.coverage.is_complete else " that the token sees"
            failed = Counter(_kind(report) for report in self.tournaments.values() if report.reason)
            but = "".join(f", and {counted(times, kind)} failed" for kind, times in failed.items())
            say(f"{passed:,} of {counted(games, 'game')}{seen} passed{but}.")
        if self.unfinished:
            say(f"This leaves out {counted(len(self.unfinished), 'game')} still in play; --partial takes them too.")
        for sentence in self.coverage.sentences():
            say(sentence)


def _fork_of(report: TournamentReport, source: str, faults: Mapping[tuple[str, str], Fault]) -> Fault | None:
    """A match has no report of its own, so its ladder fails for it."""
    if own := faults.get((source, report.tournament_id)):
        return own
    for (where, id_), fault in faults.items():
        if (where, ladder_of(id_)) == (source, report.tournament_id) and id_ == event_of(id_):
            return Fault(report.records, f"its match {id_} fails at its own record {fault.seq}: {fault.reason}")
    return None


def _kind(report: TournamentReport) -> str:
    return "ladder" if isinstance(report, LadderReport) else "tournament"


def _label(target: str, kind: str, id_: str) -> str:
    return target if target == id_ else f"{target} ({kind} {id_})"


def _say_game(label: str, report: Report) -> None:
    if report.ok:
        checked = "chain, seal, dice, rules and books" if report.finished else "chain, rules and books"
        say(f"ok    {label}: {checked} hold in {counted(report.records, 'record')}")
    else:
        say(f"FAIL  {label} at record {report.seq}: {report.reason}")


def _say_tournament(label: str, report: TournamentReport) -> None:
    failed = [game for game in report.games if not game.ok]
    if report.reason:
        say(f"FAIL  {label} at record {report.seq}: {report.reason}")
    elif failed:
        say(f"FAIL  {label}: its own log holds, but not {len(failed):,} of its {counted(len(report.games), 'game')}")
    elif isinstance(report, LadderReport):
        checked = f"chain, {'seal, ' * report.finished}submissions, results and ratings"
        extent = f"{counted(report.matches, 'match', 'matches')} and {counted(len(report.games), 'game')}"
        say(f"ok    {label}: {checked} hold in {extent}")
    else:
        sealed = "chain, seal, lots, pairings and standings" if report.leaders else "chain, seal, lots and pairings"
        checked = sealed if report.finished else "chain and pairings"
        extent = f"{counted(report.rounds, 'round')} and {counted(len(report.games), 'game')}"
        say(f"ok    {label}: {checked} hold in {extent}")
    others = [game for game in failed if game.reason != report.reason]
    for game in others[:_MOST_FAILURES]:
        _say_game(f"game {game.game_id}", game)
    if others[_MOST_FAILURES:]:
        say(f"FAIL  {counted(len(others) - _MOST_FAILURES, 'more game')}, which --json lists")
    if report.terms:
        say(f"      Its terms: {report.terms}.")
    if report.ok and report.leaders:
        say(f"      Its first places: {', '.join(f'{name} ({points})' for name, points in report.leaders[:3])}.")
    if report.final_hash:
        say(f"      Its final hash: {report.final_hash}")
    for note in report.notes:
        say(f"      {note}")
    if report.interventions:
        say(f"      {counted(len(report.interventions), 'intervention')}:")
    elif report.records:
        say("      Nobody intervened." if report.ok and report.finished else "      This log has no intervention.")
    for act in report.interventions:
        say(f"      record {act.seq}, {_in_words(act)}")


def _in_words(act: Intervention) -> str:
    who = (act.by or "somebody") + " (a player)" * act.own
    return f"{time_in_words(act.time_ms)}: {who} {act.text}" + (f' ("{act.why}")' if act.why else "")
