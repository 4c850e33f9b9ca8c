"""Bots of known order of strength, and a check of that order that uses no part of a ladder."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import correlation, fmean

from benchmarks.figures import Figure
from benchmarks.ladder import careless
from rentier.bots.playout import play_out
from rentier.bots.table import BotTable
from rentier.rules import RandomChance, load_edition
from rentier.rules.assembly import new_state
from rentier.rules.presets import hosted_preset

# Beyond this a bot owns so little that more lapses do it no more harm.
_MOST_LAPSES = 0.75
_SEATS = 4


def lapse_chances(bots: int) -> list[float]:
    """The strongest comes first."""
    return [round(_MOST_LAPSES * number / (bots - 1), 4) for number in range(bots)]


def source_of(chance: float) -> bytes:
    return Path(careless.__file__).read_bytes().replace(b"lapse_chance = 0.0", f"lapse_chance = {chance}".encode())


def spearman(strengths: Sequence[float]) -> float:
    """Between these estimates and the known order. Equal estimates share the mean of their places."""
    place_of = {}
    for value, equals in groupby(enumerate(sorted(strengths, reverse=True)), key=lambda each: each[1]):
        place_of[value] = fmean(place for place, _ in equals)
    return correlation(range(len(strengths)), [place_of[each] for each in strengths]) if len(place_of) > 1 else 0.0


def order(bots: int, games: int, seed: int) -> Iterator[Figure]:
    """Plays games at random tables in this process. A bot scores the share of its rivals that it finishes ahead of."""
    chances, edition, random = lapse_chances(bots), load_edition(), Random(seed)
    kinds = [type("Careless", (careless.Careless,), {"lapse_chance": chance}) for chance in chances]
    scores: list[list[float]] = [[] for _ in kinds]
    for number in range(games):
        seated = random.sample(range(bots), _SEATS)
        state = new_state(list(map(str, seated)), edition, hosted_preset("arena", edition))
        table, luck = BotTable(state, [kinds[each] for each in seated], str(number)), RandomChance(f"{seed}/{number}")
        for place, seat in enumerate(play_out(state, table, luck, [0] * (len(edition.squares) + 1), None).ranking):
            scores[seated[seat]].append(1 - place / (_SEATS - 1))
        if table.lapses:
            raise SystemExit(f"A bot failed: {table.lapses[0]}")
    if not all(scores):
        raise SystemExit("Some bots played no game; give more --simulated.")
    means, step = list(map(fmean, scores)), -(-bots // 10)
    for first in range(0, bots, step):
        last = min(first + step, bots)
        yield Figure(f"simulated, bots {first + 1} to {last}: rivals beaten, %", 100 * fmean(means[first:last]))
    yield Figure(f"simulated, {games:,} games: correlation with the known order", spearman(means), least=0.95)
