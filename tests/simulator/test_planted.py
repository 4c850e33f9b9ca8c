import pytest

from tests.simulator import planted, unloading
from tests.simulator.run import simulate


@pytest.mark.long
@pytest.mark.parametrize(
    ("bug", "check", "first_seed"),
    [
        (planted.no_fencing, "forked", 1),
        (planted.no_check_of_command_ids, "repeats", 1),
        (planted.offsets_apart_from_rows, "projections", 1),
        (planted.playing_orders_that_were_withdrawn, "orders", 1),
        # Fewer seeds catch these, so to save time the search begins at one that has.
        (planted.acknowledging_before_the_append, "lost", 82),
        (planted.rates_on_the_wall_clock, "rate", 31),
        (planted.deadlines_on_the_wall_clock, "ends", 119),
        (planted.charging_for_a_step_forward, "timeouts", 23),
        (planted.protest_time_on_the_wall_clock, "protests", 92),
        (planted.revocations_forgotten_by_the_wall_clock, "revoked", 7),
        (unloading.overlooking_entries_after_an_unloading, "forked", 19),
    ],
)
def test_a_planted_bug_is_caught_by_a_seed_that_repeats_it(bug, check, first_seed):
    seeds = range(first_seed, first_seed + 200)
    with bug():
        failures = (result for result in map(simulate, seeds) if check in dict(result.findings))
        assert (caught := next(failures, None)), "No seed catches it."
        assert simulate(caught.seed).digest == caught.digest
    assert str(caught).endswith(f"python -m tests.simulator --seed {caught.seed}")
    assert not simulate(caught.seed).findings
