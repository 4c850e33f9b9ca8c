"""Scores each pair of players from their surprising choices, and flags those worth a look."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp

from rentier.reports.fairplay.summary import KIND_OF, Field, Finding, Kind, Measure
from rentier.reports.fairplay.surprise import Surprise, surprises
from rentier.text.words import counted

FLAGGED_FROM = 3.5
# Each of a pair's tests is allowed this much surprise, so that many weak signs do not add up to a flag.
_ALLOWANCE = 1.0
# In choosing whom a choice served: how much the fit counts, and the gain in typical prices that everybody starts with.
_WEIGHT_OF_FIT = 12.0
_TOKEN_GAIN = 0.5
# The next likeliest rival is named too, if they are this likely beside the first.
_CLOSE_SECOND = 0.3

_WHAT: dict[Kind, str] = {
    "trade": "gave up more in trades with {taker} than with other rivals",
    "auction": "held back more in auctions that concerned {taker} than in others",
    "overbid": "overbid more in auctions that concerned {taker} than in others",
    "resignation": "resigned with something to play for, and {taker} stood to gain",
    "sacrifice": "mortgaged and sold without need more where {taker} stood to gain than elsewhere",
}


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Kind
    giver: str
    taker: str
    score: float
    sentence: str


@dataclass(frozen=True, slots=True)
class Pair:
    """`players` has the one who seems to give first. `score` orders the pairs, and is no chance of guilt."""

    event: str
    players: tuple[str, str]
    games: int
    score: float
    reasons: tuple[Reason, ...]
    findings: tuple[Finding, ...]


def flagged_pairs(event: str, field: Field) -> Iterator[Pair]:
    best: defaultdict[tuple[str, Measure], dict[str, Surprise]] = defaultdict(dict)
    for surprise in surprises(field):
        giver, taker, measure, _ = surprise.toward
        known = best[giver, measure].get(taker)
        if surprise.size > (known.size if known else _ALLOWANCE):
            best[giver, measure][taker] = surprise
    support: defaultdict[tuple[str, str], float] = defaultdict(float)
    for rivals in best.values():
        for surprise in rivals.values():
            support[_pair_of(surprise)] += surprise.size - _ALLOWANCE
    evidence: defaultdict[tuple[str, str], list[Surprise]] = defaultdict(list)
    for (_, measure), rivals in best.items():
        found = list(rivals.values())
        # A trade names its taker. Other choices serve a whole table, and are laid to the likeliest rival at it.
        for surprise in found if measure == "trade" else _likeliest(field, found, support):
            evidence[_pair_of(surprise)].append(surprise)
    for players, found in evidence.items():
        if sum(surprise.size - _ALLOWANCE for surprise in found) >= FLAGGED_FROM:
            yield _pair(event, field, field.meetings[players], found)


def _pair_of(surprise: Surprise) -> tuple[str, str]:
    giver, taker = surprise.toward[:2]
    return min(giver, taker), max(giver, taker)


def _likeliest(field: Field, found: list[Surprise], support: dict[tuple[str, str], float]) -> list[Surprise]:
    """The rival who fits best and gained most, and a close second. Neither is named if a third is just as likely."""
    if not found:
        return []
    most = max(support[_pair_of(surprise)] for surprise in found)
    weights = []
    for surprise in found:
        gain = sum(finding.value for finding in _findings(field, surprise)) / field.typical_price
        weights.append((gain + _TOKEN_GAIN) * exp(_WEIGHT_OF_FIT * support[_pair_of(surprise)] / most))
    ranked = sorted(zip(weights, found, strict=True), key=lambda each: -each[0])
    left_out = ranked[2][0] if len(ranked) > 2 else 0.0
    named = [surprise for weight, surprise in ranked[:2] if weight > max(left_out, ranked[0][0] * _CLOSE_SECOND)]
    if len(named) < 2:
        return named
    return [replace(one, or_else=other.toward.taker) for one, other in (named, named[::-1])]


def _findings(field: Field, surprise: Surprise) -> list[Finding]:
    giver, taker, measure, _ = surprise.toward
    return [finding for finding in field.findings.get((giver, taker), ()) if finding.kind == KIND_OF[measure]]


def _pair(event: str, field: Field, games: int, found: list[Surprise]) -> Pair:
    alike: defaultdict[tuple[str, Kind], list[Surprise]] = defaultdict(list)
    for surprise in found:
        alike[surprise.toward.giver, KIND_OF[surprise.toward.measure]].append(surprise)
    groups = sorted(alike.values(), key=lambda group: -sum(surprise.size - _ALLOWANCE for surprise in group))
    reasons = tuple(_reason(field, group) for group in groups)
    findings = [each for group in groups for each in sorted(_findings(field, group[0]), key=lambda x: -x.value)]
    score = round(sum(surprise.size - _ALLOWANCE for surprise in found), 1)
    return Pair(event, (reasons[0].giver, reasons[0].taker), games, score, reasons, tuple(findings))


def _reason(field: Field, alike: list[Surprise]) -> Reason:
    giver, taker, measure, _ = alike[0].toward
    kind = KIND_OF[measure]
    sentence = f"{giver} {_WHAT[kind].format(taker=taker)}"
    if kind != "resignation":
        cost = sum(surprise.cost for surprise in alike) * field.typical_price
        usual = sum(surprise.usual for surprise in alike) * field.typical_price
        games = counted(field.games[giver], "game")
        sentence += f": at least {field.money.rough(cost)}, against a usual {field.money.rough(usual)} (from {games})"
    if alike[0].or_else:
        sentence += f". The same choices could have served {alike[0].or_else} instead"
    return Reason(kind, giver, taker, round(sum(surprise.size - _ALLOWANCE for surprise in alike), 1), sentence + ".")
