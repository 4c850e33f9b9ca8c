"""Fits the weights to recorded games, as a softmax regression of who won on each player's features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rentier.bots.expert.evaluation import FEATURES
from training.expert.games import MOST_SEATS, STYLES, Record

Array = NDArray[np.float64]

# As in TD(lambda), a position's target mixes the result with the later estimates, which hold less luck.
_LAMBDA = 0.8
_PASSES = 5
_NEWTON_STEPS = 5
_RIDGE = 2.0
# The long games that nobody can win would otherwise outweigh those in which decisions matter.
_FULL_WEIGHT_POSITIONS = 25


def fit(records: Sequence[Record]) -> dict[str, float]:
    """Each style of play has a weight too, which is dropped: it keeps skill from being credited to the features."""
    records = [record for record in records if record.positions]
    rows, is_in = _arrays(records)
    lengths = [len(record.positions) for record in records]
    counts = np.concatenate(
        [np.minimum(1, _FULL_WEIGHT_POSITIONS / np.arange(1, length + 1)) ** 2 for length in lengths]
    )
    results = np.eye(MOST_SEATS)[[record.winner for record in records]]
    weights, targets = np.zeros(rows.shape[2]), np.repeat(results, lengths, axis=0)
    for _ in range(_PASSES):
        for _ in range(_NEWTON_STEPS):
            weights = _improved(weights, rows, _chances(weights, rows, is_in), targets, counts)
        targets = _targets(_chances(weights, rows, is_in), results, lengths)
    return {name: round(float(weight), 3) for name, weight in zip(FEATURES, weights, strict=False)}


def _arrays(records: Sequence[Record]) -> tuple[Array, Array]:
    """By position and seat: the features followed by the style, and whether the seat is still in."""
    positions = [(record.styles, position) for record in records for position in record.positions]
    rows = np.zeros((len(positions), MOST_SEATS, len(FEATURES) + len(STYLES)))
    is_in = np.zeros(rows.shape[:2])
    for number, (styles, position) in enumerate(positions):
        for seat, features in position.items():
            rows[number, seat, : len(FEATURES)] = features
            rows[number, seat, len(FEATURES) + styles[seat]] = is_in[number, seat] = 1
    return rows, is_in


def _chances(weights: Array, rows: Array, is_in: Array) -> Array:
    scores = np.where(is_in, rows @ weights, -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _improved(weights: Array, rows: Array, chances: Array, targets: Array, counts: Array) -> Array:
    """One step of Newton's method, taken a weight at a time so that those of the features stay at or above zero."""
    centred = (rows - np.einsum("ps,psf->pf", chances, rows)[:, None]).reshape(-1, len(weights))
    slope = centred.T @ (targets * counts[:, None]).ravel() - _RIDGE * weights
    curvature = centred.T @ (centred * (chances * counts[:, None]).reshape(-1, 1)) + _RIDGE * np.eye(len(weights))
    step = np.zeros(len(weights))
    for _ in range(500):
        for n in range(len(weights)):
            step[n] += (slope[n] - curvature[n] @ step) / curvature[n, n]
            if n < len(FEATURES):
                step[n] = max(step[n], -weights[n])
    return weights + step


def _targets(chances: Array, results: Array, lengths: list[int]) -> Array:
    targets, end = np.empty_like(chances), 0
    for result, length in zip(results, lengths, strict=True):
        end, target = end + length, result
        for number in range(end - 1, end - length - 1, -1):
            targets[number] = target
            target = _LAMBDA * target + (1 - _LAMBDA) * chances[number]
    return targets
