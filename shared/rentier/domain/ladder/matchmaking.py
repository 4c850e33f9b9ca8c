"""Chooses the next table of a ladder, so that most games go to new versions and to uncertain places."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from random import Random

from rentier.domain.ladder.ratings import interval_of
from rentier.domain.ladder.state import LadderState

# An opponent this many points away is half as likely as an equal. A game between unequals says little of either.
_NEAR_POINTS = 150
_SETTLED_GAP_MS = 5 * 60_000


def next_table(state: LadderState, now_ms: int, left_out: Collection[int], seed: bytes) -> list[int]:
    """Empty if nothing is to be played just now. The neediest version plays, against others who are near and needy."""
    size, playing = state.settings.table_size, [each for each in state.playing if each not in left_out]
    games = Counter({version: state.ladder.games[version] for version in (*playing, *state.house)})
    for match in state.in_play.values():
        games.update(dict.fromkeys(match.versions, size))
    is_settled = all(games[version] >= state.settings.enough_games for version in playing)
    if not playing or (is_settled and 0 <= now_ms - state.last_drawn_ms < _SETTLED_GAP_MS):
        return []
    ratings = {line.version: line.rating for line in state.ladder.rated.ratings}
    need = _needs(state, [*playing, *state.house], games)
    table = [max(playing, key=lambda version: (need[version], -games[version]))]
    own = ratings.get(table[0])
    weights = {
        version: need[version] / (1 + (0 if own is None else (ratings.get(version, own) - own) / _NEAR_POINTS) ** 2)
        for version in need
        if version != table[0]
    }
    random = Random(seed)
    while len(table) < size:
        table += random.choices(list(weights), list(weights.values()))
        del weights[table[-1]]
    return table


def _needs(state: LadderState, versions: list[int], games: Mapping[int, int]) -> dict[int, float]:
    """The places that a version's interval spans, times the share by which one more match narrows it."""
    lines = {line.version: line for line in state.ladder.rated.ratings}
    ratings, needs = sorted(line.rating for line in lines.values()), {}
    for version in versions:
        places = len(versions)
        if line := lines.get(version):
            low, high = interval_of(line)
            places = max(1, bisect_right(ratings, high) - bisect_left(ratings, low))
        needs[version] = places / (games[version] + state.settings.table_size)
    return needs
