"""Checks the start times that an organiser gives to rounds."""

from collections.abc import Mapping

from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.stages import MOST_ROUNDS
from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.wording import time_in_words
from rentier.errors import InputError
from rentier.text.words import counted
from rentier.tournament.entry_checks import MOST_ENTRANTS

_TIMES_MS = range(10**12, 10**13)


def check_time(time_ms: int) -> None:
    if time_ms and time_ms not in _TIMES_MS:
        raise InputError("A time is in milliseconds since 1970 UTC, and lies between the years 2001 and 2286.")


def require_ahead(round_: int, time_ms: int, now_ms: int) -> None:
    """A round with a time that has passed would start at once, even in a tournament that is run by hand."""
    if 0 < time_ms < now_ms:
        raise InputError(
            f"Round {round_} is set for {time_in_words(time_ms)}, which is in the past; give it a later time, or none.",
            "TIME_PASSED",
        )


def most_rounds(plan: Plan, entrants: int) -> int:
    """With fewer than two `entrants`, the field counts as unknown, and so as the largest that there can be."""
    return min(plan.rounds_from(0, entrants if entrants > 1 else MOST_ENTRANTS), MOST_ROUNDS)


def last_round_of(state: TournamentState) -> int:
    """The last that it can be expected to have. Players who have withdrawn, or not checked in, may yet come."""
    if state.rounds:
        return max(state.competition.expected_rounds, state.rounds[-1].rounds)
    return most_rounds(state.plan, state.opening.admission.seats or (0 if state.registering else len(state.entries)))


def check_start(round_: int, time_ms: int, starts_ms: Mapping[int, int], last_round: int) -> None:
    """`starts_ms` has the times of the rounds that have not begun. Zero is no time, which any round may have."""
    if not time_ms:
        return
    if round_ > last_round:
        raise InputError(
            f"Round {round_} cannot have a time, as the tournament has at most {counted(last_round, 'round')}.",
            "NO_SUCH_ROUND",
        )
    for other, other_ms in starts_ms.items():
        is_out_of_order = other_ms > time_ms if other < round_ else 0 < other_ms < time_ms
        if is_out_of_order and other != round_ and other <= last_round:
            raise InputError(
                f"Round {round_} cannot start at {time_in_words(time_ms)}, {'before' if other < round_ else 'after'} "
                f"round {other} at {time_in_words(other_ms)}; change the time of round {other} first.",
                "TIMES_OUT_OF_ORDER",
            )
