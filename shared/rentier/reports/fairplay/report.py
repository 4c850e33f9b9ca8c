"""Builds the fair-play report from the summaries of any number of games."""

from collections.abc import Iterable
from dataclasses import dataclass

from rentier.reports.fairplay.pairs import Pair, flagged_pairs
from rentier.reports.fairplay.summary import Field, Finding, Summary

# In typical prices. What gave a rival less is listed only under a flagged pair.
_NOTABLE = 2.0
# These say too little by themselves: players overbid and mortgage for many reasons of their own.
_ONLY_UNDER_A_PAIR = ("overbid", "sacrifice")


@dataclass(frozen=True, slots=True)
class FairPlayReport:
    """`lopsided` has the large findings that are not part of a flagged pair. Both lists have the weightiest first."""

    games: int
    unfinished: int
    players: tuple[str, ...]
    pairs_met: int
    pairs: tuple[Pair, ...]
    lopsided: tuple[Finding, ...]


def report_on(summaries: Iterable[Summary]) -> FairPlayReport:
    """Each event is judged by itself, and a game that is given twice counts once."""
    fields: dict[str, Field] = {}
    finished: dict[str, bool] = {}
    for summary in summaries:
        if summary.game not in finished:
            finished[summary.game] = summary.finished
            if summary.event not in fields:
                fields[summary.event] = Field(summary.typical_price, summary.money)
            fields[summary.event].add(summary)
    pairs = [pair for event, field in fields.items() for pair in flagged_pairs(event, field)]
    told = {finding for pair in pairs for finding in pair.findings}
    lopsided = [finding for field in fields.values() for finding in _notable(field) if finding not in told]
    return FairPlayReport(
        games=len(finished),
        unfinished=len(finished) - sum(finished.values()),
        players=tuple(sorted(name for field in fields.values() for name in field.games)),
        pairs_met=sum(len(field.meetings) for field in fields.values()),
        pairs=tuple(sorted(pairs, key=lambda pair: (-pair.score, pair.event, pair.players))),
        lopsided=tuple(sorted(lopsided, key=lambda finding: (-finding.value, finding.game, finding.seqs))),
    )


def _notable(field: Field) -> list[Finding]:
    """A resignation is listed once, with the rival who gained most."""
    kept: dict[tuple[str, ...], Finding] = {}
    for findings in field.findings.values():
        for each in findings:
            if each.kind not in _ONLY_UNDER_A_PAIR and each.value >= _NOTABLE * field.typical_price:
                key = (each.game, each.kind, each.giver, "" if each.kind == "resignation" else each.taker)
                kept[key] = max(kept.get(key, each), each, key=lambda finding: finding.value)
    return list(kept.values())
